package eval

import (
	"errors"

	"github.com/sprague/sprague/grundy"
)

// A hastyTaker is a [grundy.Moves] that may want only to know who wins.
type hastyTaker interface {
	// Hasty reports whether one losing option will do.
	Hasty() bool
	// Satisfied reports whether it has been given one.
	Satisfied() bool
}

// hastyOf is nil if all options are wanted.
func hastyOf(to grundy.Moves) hastyTaker {
	taker, ok := to.(hastyTaker)
	if !ok || !taker.Hasty() {
		return nil
	}
	return taker
}

// satisfied stands in for a fault until the end of a line, as a fault ends every loop.
type satisfied struct{}

func (satisfied) Error() string { return "no further option is wanted" }

func (m *Machine) isSatisfied() bool { return m.out.hasty != nil && m.out.hasty.Satisfied() }

// gave notes that the current line has given options, and ends it if those are enough.
func (m *Machine) gave() {
	m.out.moved = true
	if m.isSatisfied() {
		m.Stop(satisfied{})
	}
}

// resume goes on after a line that gave may have ended.
func (m *Machine) resume() {
	if m.Err != nil && errors.Is(m.Err, satisfied{}) {
		m.Err = nil
	}
}

// Package law holds the laws that the entries of a table may follow: a period,
// a recurrence on digits, a pair of Beatty sequences, and so on.
//
// Each form is a type of plain data, in a file of its own. A detector fills one
// in from a table, and a theorem from the moves. It keeps its structure until
// it is asked for a formula or for words, so code that can do more with one
// form, such as counting through a period, switches on the type.
//
// A law does not know why it is believed, nor what its coordinates are called.
package law

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// A Law gives the entry of every position: a value, or else an outcome, which
// is 0 for a loss and 1 for a win.
type Law interface {
	Kind() Kind
	// Length is about how many numbers it takes to state the law. Of two laws
	// that both hold, the shorter is preferred.
	Length() int
	// Func is the entry as a function of the coordinates.
	Func() formula.Func
	// Sentence says in words what form the law has.
	Sentence(of Subject) string
	// Symbols states the law itself, for people to read.
	Symbols(of Subject) string
}

// A Kind names a form of law in machine-readable output.
type Kind string

// The kinds.
const (
	KindPeriod     Kind = "period"
	KindFinite     Kind = "finite"
	KindRecurrence Kind = "recurrence"
	KindDigits     Kind = "digits"
	KindBeatty     Kind = "beatty"
	KindCone       Kind = "cone"
	KindFormula    Kind = "formula"
	KindSum        Kind = "sum"
	KindCases      Kind = "cases"
	KindPolynomial Kind = "polynomial"
	KindPairs      Kind = "pairs"
)

// Outside stands in a list of entries for a position that is not in the game.
// A law may give any value there.
const Outside = -1

// Draws stands for a Value, to speak of the drawn positions of a loopy game.
const Draws = -1

// A Subject is what a law speaks of.
type Subject struct {
	// Coordinates has a name for each argument of the law.
	Coordinates []string
	// AnyLength says that the law also reads a list of heaps.
	AnyLength bool
	// Outcomes says that the entries are 0 for the positions of Value, and 1 for all others.
	Outcomes bool
	// Value may be Draws.
	Value int64
	// Loopy says that a position which does not lose need not win.
	Loopy bool
	// Function is what the values are called, if not g.
	Function string

	// call, if set, is what Call gives: a law within another speaks of the outer one's entry.
	call string
}

// Call writes the entry of the general position, such as "g(a, b)".
func (s Subject) Call() string {
	if s.AnyLength {
		return s.callAt(append([]string{"heaps"}, s.Coordinates...)...)
	}
	return cmp.Or(s.call, s.callAt(s.Coordinates...))
}

// within is the subject of a law within this one's, which has other coordinates.
func (s Subject) within(coordinates ...string) Subject {
	s.call = s.Call()
	s.Coordinates = coordinates
	s.AnyLength = false
	return s
}

// unused gives a short name that no coordinate has.
func (s Subject) unused(name string) string {
	for slices.Contains(s.Coordinates, name) {
		name += "′"
	}
	return name
}

// member says of a position that its entry among outcomes is 0, and other that it is not.
func (s Subject) member() string {
	switch s.Value {
	case 0:
		return "losing"
	case Draws:
		return "drawn"
	}
	return fmt.Sprint("g = ", s.Value)
}

func (s Subject) other() string {
	switch {
	case s.Value > 0:
		return fmt.Sprint("g ≠ ", s.Value)
	case s.Loopy:
		return "not " + s.member()
	}
	return "winning"
}

// isWinOrLoss reports whether the entries among outcomes tell the winner.
func (s Subject) isWinOrLoss() bool { return s.Value == 0 && !s.Loopy }

// Members names the positions whose entry among outcomes is 0, without an article.
func (s Subject) Members() string {
	if s.Value <= 0 {
		return s.member() + " positions"
	}
	return fmt.Sprint("positions of value ", s.Value)
}

func (s Subject) callAt(args ...string) string {
	return s.function() + "(" + strings.Join(args, ", ") + ")"
}

func (s Subject) function() string {
	if s.Outcomes && !s.isWinOrLoss() {
		return "differs"
	}
	if s.Outcomes {
		return "wins"
	}
	return cmp.Or(s.Function, "g")
}

// entries opens a sentence about all the entries.
func (s Subject) entries() string {
	if s.Outcomes && !s.isWinOrLoss() {
		return "The " + s.Members()
	}
	if s.Outcomes {
		return "The outcomes"
	}
	return "The values"
}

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
)

// Outside stands in a list of entries for a position that is not in the game.
// A law may give any value there.
const Outside = -1

// A Subject is what a law speaks of.
type Subject struct {
	// Coordinates has a name for each argument of the law.
	Coordinates []string
	// Outcomes says that the entries are outcomes and not values.
	Outcomes bool
	// Function is what the values are called, if not g.
	Function string
}

// Call writes the entry of the general position, such as "g(a, b)".
func (s Subject) Call() string { return s.callAt(s.Coordinates...) }

func (s Subject) callAt(args ...string) string {
	return s.function() + "(" + strings.Join(args, ", ") + ")"
}

func (s Subject) function() string {
	if s.Outcomes {
		return "wins"
	}
	return cmp.Or(s.Function, "g")
}

// entries opens a sentence about all the entries.
func (s Subject) entries() string {
	if s.Outcomes {
		return "The outcomes"
	}
	return "The values"
}

package law

import (
	"fmt"

	"github.com/sprague/sprague/grundy/formula"
)

// termsShown is how many terms are listed beyond those that start a recurrence:
// enough to look the sequence up.
const termsShown = 12

// A Step gives a term of a sequence from two earlier ones:
//
//	a(i) = ⌊(Near·a(i−1) + Far·a(i−Lag) + Constant) / Divisor⌋.
//
// Where Divisor is not 1, Near is 0 and Lag is 1.
type Step struct {
	Near, Far, Constant, Divisor int64
	Lag                          int
}

// Next is the term that follows terms, of which there are at least Lag.
func (s Step) Next(terms []int64) int64 {
	near := terms[len(terms)-1]
	far := terms[len(terms)-s.Lag]
	// The far term is divided before it is multiplied, so that nothing overflows.
	whole, rest := far/s.Divisor, far%s.Divisor
	return s.Near*near + s.Far*whole + (s.Far*rest+s.Constant)/s.Divisor
}

// String writes the right side of the recurrence.
func (s Step) String() string {
	text := plusTimesText("", s.Near, "a(i−1)")
	text = plusTimesText(text, s.Far, fmt.Sprintf("a(i−%d)", s.Lag))
	text = plusText(text, s.Constant)
	if s.Divisor > 1 {
		return fmt.Sprintf("⌊(%s)/%d⌋", text, s.Divisor)
	}
	return text
}

// A Listing says which heaps the terms of a Recurrence are.
type Listing int

// The listings, from the simplest to read.
const (
	Losses  Listing = iota
	Wins            // the heaps that do not lose
	Changes         // the heaps whose outcome differs from the one before; the first is a win
)

// Recurrence gives the outcomes of one heap by a sequence that grows so fast
// that all its terms can be listed, such as the Fibonacci numbers.
type Recurrence struct {
	Lists Listing
	// Step gives all the terms from some point on.
	Step Step
	// Terms ascend, and include all up to formula.Reach.
	Terms []int64
}

// Kind is KindRecurrence.
func (r Recurrence) Kind() Kind { return KindRecurrence }

// Length counts three coefficients and the starting terms, and a little more
// for a listing that is harder to read.
func (r Recurrence) Length() int { return 3 + r.Step.Lag + int(r.Lists) }

// Func is a function of one coordinate.
func (r Recurrence) Func() formula.Func {
	termsUpTo := func(x *formula.Expr) *formula.Expr {
		return &formula.Expr{Op: "rank", Args: []*formula.Expr{x}, Table: r.Terms}
	}
	n := argument(0)
	unlisted := apply("==", termsUpTo(n), termsUpTo(plus(n, -1)))
	switch r.Lists {
	case Losses:
		return formula.Func{{If: unlisted, Then: number(1)}, {Then: number(0)}}
	case Wins:
		return formula.Func{{If: unlisted, Then: number(0)}, {Then: number(1)}}
	}
	return formula.Func{{Then: remainder(termsUpTo(n), 2)}}
}

// Sentence says what the terms are.
func (r Recurrence) Sentence(of Subject) string {
	switch {
	case r.Lists == Losses:
		return "The " + of.Members() + " follow a recurrence."
	case r.Lists == Wins && of.Loopy && of.Value <= 0:
		return "The positions that are " + of.other() + " follow a recurrence."
	case r.Lists == Wins && of.Value > 0:
		return fmt.Sprintf("The positions of any value but %d follow a recurrence.", of.Value)
	case r.Lists == Wins:
		return "The winning positions follow a recurrence."
	case !of.isWinOrLoss():
		return "The " + of.Members() + " lie in runs from 0 on, whose ends follow a recurrence."
	}
	return "The outcome starts as a loss, and changes at positions that follow a recurrence."
}

// Symbols gives the first terms and the step.
func (r Recurrence) Symbols(of Subject) string {
	terms := fmt.Sprintf("%s, where in the end a(i) = %v", ListText(r.Terms, termsShown+r.Step.Lag), r.Step)
	x := of.Coordinates[0]
	switch r.Lists {
	case Losses:
		return fmt.Sprintf("%s ⇔ %s is one of %s", of.member(), x, terms)
	case Wins:
		return fmt.Sprintf("%s ⇔ %s is one of %s", of.other(), x, terms)
	}
	return fmt.Sprintf("%s ⇔ %s has reached an even number of %s", of.member(), x, terms)
}

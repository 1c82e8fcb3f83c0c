package law

import (
	"fmt"

	"github.com/sprague/sprague/grundy/formula"
)

// VectorPeriod says that g(x + Step[0], y + Step[1]) = g(x, y) wherever (x, y) is at least From. So
// every position leads back to a strip along one of the axes, and each strip has a period of its own.
type VectorPeriod struct {
	Step, From [2]int64
	// Strips has the entries at which the first coordinate is below From + Step, and those at which the second is.
	Strips [2]DoublyPeriodic
}

// Kind is KindPeriod.
func (v VectorPeriod) Kind() Kind { return KindPeriod }

// Length counts the entries of the strips.
func (v VectorPeriod) Length() int { return len(v.Step) + v.Strips[0].Length() + v.Strips[1].Length() }

// Func is a function of two coordinates.
func (v VectorPeriod) Func() formula.Func {
	var f formula.Func
	var steps []*formula.Expr
	for c, strip := range v.Strips {
		inStrip := apply("<", argument(c), number(v.From[c]+v.Step[c]))
		f = append(f, formula.Case{If: inStrip, Then: strip.Func()[0].Then})
		steps = append(steps, quotient(plus(argument(c), -v.From[c]), v.Step[c]))
	}
	back := fold("min", steps)
	earlier := apply("self", plusTimes(argument(0), -v.Step[0], back), plusTimes(argument(1), -v.Step[1], back))
	return append(f, formula.Case{Then: earlier})
}

// Sentence gives the vector.
func (v VectorPeriod) Sentence(of Subject) string {
	return fmt.Sprintf("%s have a period along the vector (%d, %d).", of.entries(), v.Step[0], v.Step[1])
}

// Symbols gives the equation, and then the strips.
func (v VectorPeriod) Symbols(of Subject) string {
	x, y := of.Coordinates[0], of.Coordinates[1]
	text := of.callAt(plusText(x, v.Step[0]), plusText(y, v.Step[1])) + " = " + of.callAt(x, y)
	if v.From != [2]int64{} {
		text += fmt.Sprintf(" for %s ≥ %d and %s ≥ %d", x, v.From[0], y, v.From[1])
	}
	repeats := []string{v.Strips[0].Second.text(y), v.Strips[1].First.text(x)}
	for c, strip := range v.Strips {
		text += fmt.Sprintf("; for %s < %d it has %s, with the rows %s",
			of.Coordinates[c], v.From[c]+v.Step[c], repeats[c], rowsText(strip.Table, int(strip.Second.Span())))
	}
	return text
}

package law

import (
	"fmt"

	"github.com/sprague/sprague/grundy/formula"
)

// Blocks says that the value of heap n is ⌊(n mod Period) / Width⌋. It is a Periodic
// whose terms need no list, so its period may be of any length.
type Blocks struct {
	// Period is 0 if the values rise for ever.
	Period, Width int64
	// Swapped says that the values 0 and 1 change places, as in misère play.
	Swapped bool
	// Outcomes says that the law gives just who wins.
	Outcomes bool
}

// Kind is KindPeriod.
func (b Blocks) Kind() Kind { return KindPeriod }

// Length counts the period and the width.
func (b Blocks) Length() int { return 2 }

// Func is a function of one coordinate.
func (b Blocks) Func() formula.Func {
	within := argument(0)
	if b.Period > 0 {
		within = remainder(within, b.Period)
	}
	block := quotient(within, b.Width)
	var losingBlock int64
	if b.Swapped {
		losingBlock = 1
	}
	loses := formula.Case{If: apply("==", block, number(losingBlock)), Then: number(0)}
	switch {
	case b.Outcomes:
		return formula.Func{loses, {Then: number(1)}}
	case b.Swapped:
		return formula.Func{loses, {If: apply("==", block, number(0)), Then: number(1)}, {Then: block}}
	}
	return formula.Func{{Then: block}}
}

// Sentence gives the period, if there is one.
func (b Blocks) Sentence(of Subject) string {
	switch {
	case b.Period > 0:
		return fmt.Sprintf("%s have period %d from %s = 0.", of.entries(), b.Period, of.Coordinates[0])
	case b.Outcomes:
		return "The losing positions are one block of heaps."
	}
	return fmt.Sprintf("The values rise by 1 with every %d heaps.", b.Width)
}

// Symbols gives the formula.
func (b Blocks) Symbols(of Subject) string {
	within := of.Coordinates[0]
	if b.Period > 0 {
		within = fmt.Sprintf("%s mod %d", within, b.Period)
	}
	switch {
	case b.Outcomes && b.Swapped:
		return fmt.Sprintf("losing ⇔ %d ≤ %s ≤ %d", b.Width, within, 2*uint64(b.Width)-1)
	case b.Outcomes:
		return fmt.Sprintf("losing ⇔ %s < %d", within, b.Width)
	}
	value := within
	if b.Width > 1 {
		value = fmt.Sprintf("⌊(%s)/%d⌋", within, b.Width)
	}
	if b.Swapped {
		value += ", with the values 0 and 1 swapped"
	}
	return of.Call() + " = " + value
}

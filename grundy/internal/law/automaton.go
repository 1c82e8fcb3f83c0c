package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// KindAutomaton is that of a law that only a proof gives.
const KindAutomaton Kind = "automaton"

// weightsShown is enough to tell the numerations apart.
const weightsShown = 6

// An Automaton reads the digits of the coordinates side by side, the most significant first, from the state 0.
// It accepts the losing positions, or else each position with the digits of its value beside it.
type Automaton struct {
	Coordinates int
	HasValues   bool
	// Numeration names it within a sentence. Weights has those of the places that are read, from 1 up.
	Numeration string
	Weights    []int64
	// Next has a row for each state, with the next one for each letter, or −1 if nothing is accepted then.
	// The digit of the first coordinate is the lowest of a letter.
	Next   []int64
	Accept []bool
}

// Kind is KindAutomaton.
func (a Automaton) Kind() Kind { return KindAutomaton }

// Length counts the transitions.
func (a Automaton) Length() int { return len(a.Next) }

// Func calls a function of the coordinates, a state and a place, which reads one digit of each.
//
// For the values it also has the value so far, and tries each digit of that. No two ways lead to
// one state, or some position would have two values, so there are few.
func (a Automaton) Func() formula.Func {
	state := argument(a.Coordinates)
	place := argument(a.Coordinates + 1)
	weight := &formula.Expr{Op: "at", Args: []*formula.Expr{place}, Table: a.Weights}
	radix := a.Weights[1]
	index := times(int64(len(a.Next)/len(a.Accept)), state)
	var start, rest []*formula.Expr
	unit := int64(1)
	for c := range a.Coordinates {
		index = plusTimes(index, unit, apply("/", argument(c), weight))
		unit *= radix
		start = append(start, argument(c))
		rest = append(rest, apply("%", argument(c), weight))
	}
	start = append(start, number(0), number(int64(len(a.Weights)-1)))
	step := func(digit int64, more ...*formula.Expr) *formula.Expr {
		next := &formula.Expr{Op: "at", Args: []*formula.Expr{plus(index, digit*unit)}, Table: a.Next}
		args := append([]*formula.Expr{}, rest...)
		args = append(args, next, plus(place, -1))
		return apply("self", append(args, more...)...)
	}
	rejects := make([]int64, len(a.Accept))
	for i, accepts := range a.Accept {
		if !accepts {
			rejects[i] = 1
		}
	}
	isDead := apply("<", state, number(0))
	isOver := apply("<", place, number(0))
	if !a.HasValues {
		read := formula.Func{{If: isDead, Then: number(1)}, {If: isOver, Then: lookUp(rejects, state)}, {Then: step(0)}}
		return formula.Func{{Then: &formula.Expr{Op: "call", Args: start, Func: read}}}
	}

	value := argument(a.Coordinates + 2)
	found := step(0, value)
	for digit := int64(1); digit < radix; digit++ {
		found = apply("max", found, step(digit, plusTimes(value, digit, weight)))
	}
	read := formula.Func{
		{If: isDead, Then: number(Outside)},
		{If: apply("and", isOver, apply("==", lookUp(rejects, state), number(1))), Then: number(Outside)},
		{If: isOver, Then: value},
		{Then: found},
	}
	return formula.Func{{Then: &formula.Expr{Op: "call", Args: append(start, number(0)), Func: read}}}
}

// Sentence gives the size and the numeration.
func (a Automaton) Sentence(of Subject) string {
	size := fmt.Sprintf("%d states", len(a.Accept))
	if len(a.Accept) == 1 {
		size = "1 state"
	}
	text := fmt.Sprintf("The %s are recognised by an automaton of %s in %s", of.Members(), size, a.Numeration)
	if a.HasValues {
		text = fmt.Sprintf("The values are given by an automaton of %s in %s", size, a.Numeration)
	}
	if strings.HasSuffix(text, "…") {
		return text
	}
	return text + "."
}

// Symbols says what it reads.
func (a Automaton) Symbols(of Subject) string {
	read := strings.Join(of.Coordinates, ", ")
	statement := of.member()
	if a.HasValues {
		statement = of.Call() + " = value"
		read += ", value"
	}
	weights := ListText(a.Weights, weightsShown)
	return fmt.Sprintf("%s ⇔ it accepts the digits of (%s), for the weights %s", statement, read, weights)
}

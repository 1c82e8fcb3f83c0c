package prove

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/express"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// define says what the terms of some forms are. As each has one value, it may be bound like a variable.
func (c *clause) define(forms ...relation.Form) {
	for _, f := range forms {
		for u := range f.Unknowns() {
			if u >= relation.FirstTerm && u < firstTrack && !slices.Contains(c.defined, u) {
				c.defined = append(c.defined, u)
				c.defineTerm(relation.Unknown(u), &c.layer.Terms[u-relation.FirstTerm])
			}
		}
	}
}

func (c *clause) defineTerm(own relation.Form, term *relation.Term) {
	switch term.Operation {
	case relation.Quotient:
		c.demand(relation.QuotientIs(own, term.Dividend, term.Divisor)...)
	case relation.IsPower, relation.IsFibonacci:
		above, below := c.signed(term.Operands[0])
		c.call(logic.Or(logic.Zero(relation.Unknown(above)), logic.Zero(relation.Unknown(below))))
		c.defineTruth(own, c.members(term).Of(above))
	case relation.Xor, relation.And, relation.Or:
		c.call(c.bitwise(term.Operation).Of(c.natural(term.Operands[0]), c.natural(term.Operands[1]), c.track(own)))
	case relation.DigitSum, relation.Length, relation.Valuation:
		c.call(c.digitCount(term).Of(c.natural(term.Operands[0]), c.track(own)))
	case relation.Choice:
		above, below := c.signed(own)
		c.call(c.choice(term).Of(append(slices.Clip(c.Position), above, below)...))
	case relation.ClaimedValue, relation.ClaimedLoss:
		c.defineClaimed(own, term)
	case relation.Root:
		above, below := c.signed(term.Operands[0])
		c.call(logic.Or(logic.Zero(relation.Unknown(above)), logic.Zero(relation.Unknown(below))))
		size := c.track(relation.Unknown(above).Plus(1, relation.Unknown(below)))
		c.call(c.root(term.Divisor).Of(size, c.track(own)))
	default:
		c.refuse(fmt.Sprint("no operation has the number ", term.Operation))
	}
}

// signed gives two natural numbers whose difference is a form.
func (c *clause) signed(f relation.Form) (above, below int) {
	above, below = c.fresh(), c.fresh()
	c.equate(relation.Unknown(above).Minus(relation.Unknown(below)), f)
	return above, below
}

// natural is the track of an operand that must be shown not to be negative.
func (c *clause) natural(operand relation.Form) int {
	facts := slices.Concat(c.layer.Facts(c.width), c.region)
	for i, term := range c.layer.Terms {
		// The others are not negative, once their own operands have passed this test.
		isSigned := term.Operation == relation.Quotient || term.Operation == relation.Choice
		if !isSigned && operand.Coefficient(relation.FirstTerm+i) != 0 {
			facts = facts.And(relation.Unknown(relation.FirstTerm + i))
		}
	}
	if !facts.Implies(operand) {
		c.refuse("a number whose digits are read may be negative")
	}
	return c.track(operand)
}

// defineTruth makes a term 1 if a formula holds, and else 0.
func (c *clause) defineTruth(own relation.Form, f logic.Formula) {
	c.track(own)
	c.call(logic.Or(logic.And(f, logic.Zero(own.Shift(-1))), logic.And(logic.Not(f), logic.Zero(own))))
}

// bitwise holds of two numbers and the result of an operation on them.
func (t *Theory) bitwise(operation relation.Operation) *logic.Predicate {
	t.needsBase(2)
	name, onDigits := "bitxor", func(x, y int) int { return x ^ y }
	switch operation {
	case relation.And:
		name, onDigits = "bitand", func(x, y int) int { return x & y }
	case relation.Or:
		name, onDigits = "bitor", func(x, y int) int { return x | y }
	}
	return t.once(name, func() *logic.Predicate { return logic.Given(name, t.Digitwise(onDigits)) })
}

func (t *Theory) needsBase(base int64) {
	if !t.IsBase() || t.P != base {
		t.refuse(fmt.Sprintf("digits in base %d cannot be read in %s", base, t.Phrase()))
	}
}

// members holds of the powers of a number, or of the Fibonacci numbers. Those are some of the weights.
func (t *Theory) members(term *relation.Term) *logic.Predicate {
	name := fmt.Sprint("power", term.Divisor)
	zeros := slices.Index(t.Weights, term.Divisor)
	switch {
	case term.Operation == relation.IsFibonacci:
		name, zeros = "fibonaccinumber", 1
		if t.P != 1 {
			t.refuse("the Fibonacci numbers cannot be read in " + t.Phrase())
		}
	case zeros < 1 || !t.IsBase():
		t.refuse(fmt.Sprintf("the powers of %d are not those of the base", term.Divisor))
	}
	return t.once(name, func() *logic.Predicate { return logic.Given(name, t.Powers(max(zeros, 1))) })
}

// digitCount holds of a number and the residue of a count of its digits.
func (t *Theory) digitCount(term *relation.Term) *logic.Predicate {
	t.needsBase(term.Divisor)
	modulus := int32(term.Operands[1].Constant)
	name := fmt.Sprintf("count%dbase%dmod%d", term.Operation, term.Divisor, modulus)
	return t.once(name, func() *logic.Predicate {
		var each []logic.Formula
		for residue := range modulus {
			// The state is the count so far, and is empty among the zeros in front.
			m := automaton.Machine{Tracks: []int{0}}
			m.Step = func(state []int32, digit int, next []int32) ([]int32, bool) {
				if len(state) == 0 && digit == 0 {
					return next, true
				}
				return append(next, countAfter(term.Operation, countOf(state), int32(digit))%modulus), true
			}
			m.Accept = func(state []int32) bool { return countOf(state) == residue }
			has := logic.Given(fmt.Sprint(name, "is", residue), t.Build(m))
			each = append(each, logic.And(has.Of(0), logic.Zero(relation.Unknown(1).Shift(int64(-residue)))))
		}
		return logic.Define(name, []int{0, 1}, logic.Or(each...))
	})
}

func countOf(state []int32) int32 {
	if len(state) == 0 {
		return 0
	}
	return state[0]
}

func countAfter(operation relation.Operation, count, digit int32) int32 {
	switch {
	case operation == relation.DigitSum:
		return count + digit
	case operation == relation.Valuation && digit != 0:
		return 0
	}
	return count + 1
}

// root holds of k and ⌊k·√d⌋.
func (t *Theory) root(d int64) *logic.Predicate {
	floor, err := express.FloorOfRoot(t.Algebra, d)
	if err != nil {
		t.refuse(fmt.Sprintf("√%d cannot be read in %s", d, t.Phrase()))
	}
	return floor
}

// choice holds of a position, and of the value of a term's case as a difference, with one side 0.
func (c *clause) choice(term *relation.Term) *logic.Predicate {
	if c.choices[term] != nil {
		return c.choices[term]
	}
	above, below := relation.Unknown(Value), relation.Unknown(smaller)
	f := &relation.Function{Terms: c.layer.Terms, Cases: term.Cases}
	chosen := c.inCase(f, func(c *clause, value relation.Form) {
		c.equate(above.Minus(below), value)
		c.call(logic.Or(logic.Zero(above), logic.Zero(below)))
	}, Value, smaller)
	c.choices[term] = logic.Define(fmt.Sprint("choice", len(c.choices)), append(c.withValue(), smaller), chosen)
	return c.choices[term]
}

// defineClaimed takes a claim to be right where a claim calls it.
func (c *clause) defineClaimed(own relation.Form, term *relation.Term) {
	law := c.assumed
	if law == nil || law.Graph == nil && term.Operation == relation.ClaimedValue {
		c.refuse("a claim calls a claim that no law is known for")
		return
	}
	position := slices.Clone(term.Operands)
	for _, start := range c.game.Start[len(position)-c.game.Heaps:] {
		position = append(position, relation.Constant(start))
	}
	c.demand(position...)
	tracks := c.tracks(position)
	c.call(c.Domain.Of(tracks...))
	if term.Operation == relation.ClaimedValue {
		c.call(law.Graph.Of(append(tracks, c.track(own))...))
		return
	}
	losing := c.once("losing", func() *logic.Predicate { return logic.Define("losing", c.Position, law.Positions(0)) })
	c.defineTruth(own, losing.Of(tracks...))
}

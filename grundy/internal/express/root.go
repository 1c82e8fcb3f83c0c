package express

import (
	"cmp"
	"math"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/guess"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

// This file compares multiples of θ, the larger root of the numeration's x² = Px + Q, with integers.

const (
	// The automaton for ⌊kθ⌋ is guessed from words of so many digits, and of at most so many states.
	leastRootLength = 5
	mostRootLength  = 12
	mostRootStates  = 200
	// largestRootTable keeps floats exact enough for a guess.
	largestRootTable = 1 << 21
	// largestRadicand keeps its product with the discriminant exact in a float.
	largestRadicand = 1 << 20
)

// side says that sign is that of x − y·√d.
func (t *translator) side(x, y, d, sign relation.Form) logic.Formula {
	if !d.IsConstant() || d.Constant < 0 || d.Constant > largestRadicand {
		return t.refuse("a root is not that of a small constant")
	}
	var isZero, isPositive logic.Formula
	discriminant := t.P*t.P + 4*t.Q
	root, isRational := squareRoot(d.Constant)
	factor, isInField := squareRoot(d.Constant * discriminant)
	switch {
	case isRational || y.Equal(relation.Form{}):
		isZero = equal(x, y.Times(root))
		isPositive = less(y.Times(root), x)
	case isInField && (t.Q == 1 || t.Q == -1):
		// √d = factor·(2θ − P)/discriminant, so the sign is that of whole − roots·θ.
		whole, roots := reduced(x.Times(discriminant).Plus(factor*t.P, y), y.Times(2*factor))
		above := t.aboveRoot()
		isOppositeAbove := t.call(above, whole.Times(-1), roots.Times(-1))
		isZero = logic.And(logic.Zero(whole), logic.Zero(roots))
		isPositive = choice(logic.AtLeastZero(roots), t.call(above, whole, roots), logic.Not(isOppositeAbove))
	default:
		return t.refuse("a slope is not in the field of the numeration's root")
	}
	return choice(isPositive, logic.Zero(sign.Shift(-1)), choice(isZero, logic.Zero(sign), logic.Zero(sign.Shift(1))))
}

func squareRoot(x int64) (root int64, isExact bool) {
	root = int64(math.Round(math.Sqrt(float64(x))))
	return root, root*root == x
}

// reduced divides two forms by their common factor, as small coefficients make small automata.
func reduced(f, g relation.Form) (relation.Form, relation.Form) {
	common := integer.GCD(f.Constant, g.Constant)
	for _, form := range []relation.Form{f, g} {
		for _, coefficient := range form.Unknowns() {
			common = integer.GCD(common, coefficient)
		}
	}
	if common < 2 || !f.IsModest() || !g.IsModest() {
		return f, g
	}
	divided := func(form relation.Form) relation.Form {
		quotient := relation.Constant(form.Constant / common)
		for variable, coefficient := range form.Unknowns() {
			quotient = quotient.Plus(coefficient/common, relation.Unknown(variable))
		}
		return quotient
	}
	return divided(f), divided(g)
}

// aboveRoot holds of natural numbers x and y if x > yθ. It is guessed, and trusted only once it passes isAbove.
func (t *translator) aboveRoot() *logic.Predicate {
	for length := leastRootLength; t.above == nil && t.Err == nil; length++ {
		if length > mostRootLength || t.Weights[length] > largestRootTable {
			return logic.Define("", variablesBelow(2), t.refuse("no automaton multiplies by the numeration's root"))
		}
		if candidate := t.guessAbove(t.Weights[length]); candidate != nil && t.isAbove(candidate) {
			t.above = candidate
		}
	}
	if t.above == nil { // the algebra has failed
		return logic.Define("", variablesBelow(2), logic.Or())
	}
	return t.above
}

// guessAbove is nil unless the pairs (k, ⌊kθ⌋) below a side suggest an automaton.
func (t *translator) guessAbove(side int64) *logic.Predicate {
	root := (float64(t.P) + math.Sqrt(float64(t.P*t.P+4*t.Q))) / 2
	table := &guess.Table{Width: 2, Most: []int64{side - 1, side - 1}, Side: side}
	for k := 0.0; k*root < float64(side); k++ {
		table.Tuples = append(table.Tuples, int64(k), int64(k*root))
	}
	pairs, _ := table.Guess(t.Algebra, variablesBelow(2), mostRootStates)
	if pairs == nil {
		return nil
	}
	const x, y, floor = 0, 1, 2
	isFloor := logic.Given("", pairs).Of(y, floor)
	exceeds := less(relation.Unknown(floor), relation.Unknown(x))
	return logic.Define("", []int{x, y}, logic.Exists([]int{floor}, isFloor, exceeds))
}

// isAbove decides whether a relation is x > yθ, for Q = ±1. That is so if it follows Euclid's algorithm.
//
// For x ≤ y it is false, as θ > 1. Otherwise, as θ = P + Q/θ, it says that θ·(x − Py) > Qy. With Q = 1 that
// is x − Py > 0 and not y > (x − Py)·θ, since θ is irrational. With Q = −1 it is Py − x < 0, or else
// y > (Py − x)·θ. Either way the first of the pair falls from x to y, so only one relation does this.
func (t *translator) isAbove(above *logic.Predicate) bool {
	x := relation.Unknown(0)
	y := relation.Unknown(1)
	own := newTranslator(t.Algebra, 2)
	rest := x.Plus(-t.P, y)
	restIsPositive := less(relation.Form{}, rest)
	next := own.call(above, y, rest.Times(t.Q))
	step := logic.Or(restIsPositive, next)
	if t.Q == 1 {
		step = logic.And(restIsPositive, logic.Not(next))
	}
	follows := logic.Evaluate(t.Algebra, logic.And(less(y, x), step))
	return follows.Equal(above.Automaton(t.Algebra)) && t.Err == nil
}

// FloorOfRoot holds of natural numbers k and ⌊k·√d⌋.
func FloorOfRoot(a *automaton.Algebra, d int64) (*logic.Predicate, error) {
	t := newTranslator(a, 2)
	k := relation.Unknown(0)
	floor := relation.Unknown(1)
	exceeds := func(x relation.Form) logic.Formula { return t.side(x, k, relation.Constant(d), relation.Constant(1)) }
	body := logic.And(logic.Not(exceeds(floor)), exceeds(floor.Shift(1)))
	return logic.Define("root", variablesBelow(2), body), cmp.Or(a.Err, t.refusal)
}

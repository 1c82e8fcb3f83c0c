package express

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// largestEntry keeps the difference of two entries of a table within 64 bits.
	largestEntry = 1 << 60
	// mostCounts bounds the preperiod and the period in a count of digits together.
	mostCounts = 64
)

// definition says that an expression, whose operands are x, has the value own + least.
func (t *translator) definition(
	e *formula.Expr, x []relation.Form, own relation.Form,
) (definition logic.Formula, least int64) {
	switch e.Op {
	case "min":
		return choice(less(x[0], x[1]), equal(own, x[0]), equal(own, x[1])), 0
	case "max":
		return choice(less(x[0], x[1]), equal(own, x[1]), equal(own, x[0])), 0
	case "abs":
		return logic.Or(equal(own, x[0]), equal(own, x[0].Times(-1))), 0
	case "/", "%":
		return t.division(e.Op, x[0], x[1], own), 0
	case "xor", "&", "|":
		return t.bitwise(e.Op, x[0], x[1], own), 0
	case "popcount", "bitlen":
		return t.count(e.Op, x[0], relation.Constant(2), own), 0
	case "valuation", "digitsum":
		return t.count(e.Op, x[0], x[1], own), 0
	case "at":
		return t.lookUp(e.Table, x[0], own)
	case "rank":
		return t.rank(e.Table, x[0], own), 0
	case "side":
		return t.side(x[0], x[1], x[2], own.Shift(-1)), -1
	case "self":
		return t.self(x, own), 0
	case "call":
		return t.called(e.Func, x, own), 0
	}
	return t.refuse("it has the operator " + e.Op), 0
}

func choice(condition, then, otherwise logic.Formula) logic.Formula {
	return logic.Or(logic.And(condition, then), logic.And(logic.Not(condition), otherwise))
}

// division has no value for a negative dividend, which the languages round differently.
func (t *translator) division(op string, dividend, divisor, own relation.Form) logic.Formula {
	if !divisor.IsConstant() || divisor.Constant < 1 {
		return t.refuse("a divisor is not a positive constant")
	}
	if op == "/" {
		remainder := dividend.Plus(-divisor.Constant, own)
		return logic.And(logic.AtLeastZero(remainder), less(remainder, divisor))
	}
	quotient := t.fresh()
	isRemainder := equal(own, dividend.Plus(-divisor.Constant, relation.Unknown(quotient)))
	return logic.Exists([]int{quotient}, isRemainder, less(own, divisor))
}

func (t *translator) hasBase(base int64) bool { return t.IsBase() && t.P == base }

func (t *translator) bitwise(op string, x, y, own relation.Form) logic.Formula {
	if !t.hasBase(2) {
		return t.refuse(op + " needs base 2")
	}
	onDigits := map[string]func(x, y int) int{
		"xor": func(x, y int) int { return x ^ y },
		"&":   func(x, y int) int { return x & y },
		"|":   func(x, y int) int { return x | y },
	}
	operation := logic.Given("", t.Digitwise(onDigits[op]))
	if op == "&" && y.Equal(x.Times(-1)) { // the lowest bit of x, which is what x & (x − 1) lacks
		return choice(logic.Zero(x), logic.Zero(own), t.call(operation, x, x.Shift(-1), x.Minus(own)))
	}
	return t.call(operation, x, y, own)
}

func (t *translator) lookUp(table []int64, index, own relation.Form) (definition logic.Formula, least int64) {
	least = slices.Min(table)
	if least < -largestEntry || slices.Max(table) > largestEntry {
		return t.refuse("an entry of a table is too large"), 0
	}
	var pairs [][]int64
	for i, entry := range table {
		pairs = append(pairs, []int64{int64(i), entry - least})
	}
	return t.call(logic.Given("", t.Tuples(2, pairs)), index, own), least
}

func (t *translator) self(x []relation.Form, own relation.Form) logic.Formula {
	if t.truth == nil || len(x) != len(t.arguments) {
		return t.refuse("it calls itself")
	}
	var fall relation.Form
	for i, argument := range x {
		fall = fall.Plus(1, relation.Unknown(i)).Minus(argument)
	}
	return logic.And(logic.AtLeastZero(fall.Shift(-1)), t.call(t.truth, append(slices.Clip(x), own)...))
}

// called reads a function of its own, which for a proof must not call itself.
func (t *translator) called(f formula.Func, x []relation.Form, own relation.Form) logic.Formula {
	if t.isBounded {
		graph, err := BoundedGraph(t.Algebra, f, len(x))
		if err != nil {
			t.refusal = cmp.Or(t.refusal, err)
			return logic.Or()
		}
		return t.call(graph, append(slices.Clip(x), own)...)
	}
	inner := newTranslator(t.Algebra, len(x))
	inner.above = t.above
	graph := logic.Define("", variablesBelow(len(x)+1), inner.cases(f))
	t.refusal = cmp.Or(t.refusal, inner.refusal)
	return t.call(graph, append(slices.Clip(x), own)...)
}

// count gives not a count of digits itself, which no automaton can, but the least for which the law says the same.
func (t *translator) count(op string, x, base, own relation.Form) logic.Formula {
	isPeriodic := t.counts.Period > 0 && t.counts.Span() <= mostCounts
	if !base.IsConstant() || !t.hasBase(base.Constant) || !isPeriodic && !t.isBounded {
		return t.refuse(op + " needs its own base, and a law that is periodic in it")
	}
	counts := t.counts
	if t.isBounded {
		counts = allCounts(op, base.Constant)
	}
	// A state says whether a digit other than 0 was read, and has the count so far.
	m := automaton.Machine{Tracks: []int{0}, Start: []int32{0, 0}}
	m.Step = func(state []int32, digit int, next []int32) ([]int32, bool) {
		if state[0] == 0 && digit == 0 {
			return append(next, state...), true
		}
		count := int64(state[1])
		switch {
		case op == "popcount", op == "digitsum":
			count += int64(digit)
		case op == "valuation" && digit > 0:
			count = 0
		default:
			count++
		}
		for count >= counts.Span() {
			count -= counts.Period
		}
		return append(next, 1, int32(count)), true
	}
	var each []logic.Formula
	for count := range counts.Span() {
		m.Accept = func(state []int32) bool { return int64(state[1]) == count }
		hasCount := t.call(logic.Given("", t.Build(m)), x)
		each = append(each, logic.And(hasCount, equal(own, relation.Constant(count))))
	}
	return logic.Or(each...)
}

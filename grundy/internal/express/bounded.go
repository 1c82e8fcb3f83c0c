package express

import (
	"cmp"
	"math"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// This file says more than can be said of all numbers, and serves for counting. No proof uses it.

// mostDigits exceeds those of any number within 64 bits, and so the depth of a recurrence on them.
const mostDigits = 66

// BoundedGraph holds of so many arguments and the entry that a function gives them, where they are within
// formula.Reach. It may have no entry for some, which the caller must rule out.
func BoundedGraph(a *automaton.Algebra, f formula.Func, arguments int) (*logic.Predicate, error) {
	if _, err := f.Compile(); err != nil {
		return nil, err
	}
	all := variablesBelow(arguments + 1)
	// Each round has the entries that need one more call of the function by itself.
	graph := logic.Define("", all, logic.Or())
	for range mostDigits {
		t := newTranslator(a, arguments)
		t.isBounded = true
		t.truth = graph
		next := logic.Define("", all, t.cases(f))
		if t.refusal != nil || !law.Uses(f, "self") {
			return next, cmp.Or(a.Err, t.refusal)
		}
		d := next.Automaton(a)
		if a.Err != nil || d.Equal(graph.Automaton(a)) {
			break
		}
		graph = logic.Given("", d)
	}
	return graph, a.Err
}

// allCounts is a period that starts beyond any count of digits.
func allCounts(op string, base int64) law.Repeat {
	counts := law.Repeat{Period: 1, Preperiod: mostDigits}
	if op == "digitsum" {
		counts.Preperiod = (base - 1) * int64(math.Ceil(mostDigits/math.Log2(float64(base))))
	}
	return counts
}

// rank says that own members of an ascending table are at most x, for x from −1 on.
func (t *translator) rank(table []int64, x, own relation.Form) logic.Formula {
	if !t.isBounded {
		return t.refuse("it lists its terms only as far as 64 bits reach")
	}
	// Each rank holds from one bound up to the next. All are one more, so that none is negative.
	var ranges [][]int64
	var from int64
	for rank, member := range table {
		ranges = append(ranges, []int64{int64(rank), from, member + 1})
		from = member + 1
	}
	ranges = append(ranges, []int64{int64(len(table)), from, math.MaxInt64})
	low, high := t.fresh(), t.fresh()
	isRange := t.call(logic.Given("", t.Tuples(3, ranges)), own, relation.Unknown(low), relation.Unknown(high))
	isFromLow := less(relation.Unknown(low), x.Shift(2))
	isBelowHigh := less(x.Shift(1), relation.Unknown(high))
	return logic.Exists([]int{low, high}, isRange, isFromLow, isBelowHigh)
}

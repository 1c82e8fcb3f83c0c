package express

import (
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Compare reports whether a law gives every entry that a graph of arguments and their entry has. If it is not
// shown to, suspect may be the first arguments at which it is wrong, or else has no entry that can be said.
func Compare(a *automaton.Algebra, l law.Law, truth *logic.Predicate) (isSame bool, suspect []int64, err error) {
	if r, ok := l.(law.Recurrence); ok {
		return compareRecurrence(a, r, truth)
	}
	if c, ok := l.(law.Composed); ok && c.Kind() == law.KindDigits && len(c.Features) == len(truth.Parameters)-1 {
		return compareShifted(a, c, truth)
	}
	graph, err := Graph(a, l, len(truth.Parameters)-1, truth)
	if err != nil {
		return false, nil, err
	}
	return CompareGraphs(a, graph, truth)
}

// compareShifted compares a law that calls itself on shifted coordinates with the truth, shifted likewise.
func compareShifted(a *automaton.Algebra, c law.Composed, truth *logic.Predicate) (bool, []int64, error) {
	t := newTranslator(a, len(c.Features))
	var originals, inner []relation.Form
	for i, feature := range c.Features {
		form := t.term(feature).form
		if !form.IsParallel(relation.Unknown(i)) {
			t.refuse("it calls itself on more than a shift of the coordinates")
			return false, nil, t.refusal
		}
		originals = append(originals, relation.Unknown(i).Shift(-form.Constant))
		inner = append(inner, form)
	}
	all := variablesBelow(len(c.Features) + 1)
	entry := relation.Unknown(len(c.Features))
	shifted := logic.Define("", all, t.call(truth, append(originals, entry)...))
	if isSame, _, err := Compare(a, c.Inner, shifted); !isSame {
		return false, nil, err
	}
	// No position of the game may be lost in the shift.
	return CompareGraphs(a, logic.Define("", all, t.call(shifted, append(inner, entry)...)), truth)
}

// CompareGraphs is Compare for a law that has been through Graph.
func CompareGraphs(a *automaton.Algebra, graph, truth *logic.Predicate) (isSame bool, suspect []int64, err error) {
	arguments := len(truth.Parameters) - 1
	all := variablesBelow(arguments + 1)
	isWrong := logic.Exists([]int{arguments}, truth.Of(all...), logic.Not(graph.Of(all...)))
	wrong := logic.Define("", all[:arguments], isWrong).Automaton(a)
	if a.Err != nil || wrong.IsEmpty() {
		return a.Err == nil, nil, a.Err
	}
	a.Each(wrong, slices.Repeat([]int64{automaton.Free}, arguments), automaton.Ascending, func(tuple []int64) bool {
		suspect = slices.Clone(tuple)
		return false
	})
	return false, suspect, a.Err
}

// compareRecurrence cannot go by the formula, which lists the terms only as far as it reaches. The heaps that
// the graph lists must start with those terms, have no last one, and follow the step from where the terms do.
func compareRecurrence(a *automaton.Algebra, r law.Recurrence, truth *logic.Predicate) (bool, []int64, error) {
	t := newTranslator(a, 1)
	start := len(r.Terms)
	for start > r.Step.Lag && r.Step.Next(r.Terms[:start-1]) == r.Terms[start-1] {
		start--
	}
	if start == len(r.Terms) {
		t.refuse("no term follows the step")
		return false, nil, t.refusal
	}
	listed := t.listed(r.Lists, truth)
	suspect := t.firstDifference(listed, r.Terms)
	if suspect != nil || a.Err != nil {
		return false, suspect, a.Err
	}
	isSame := logic.Evaluate(a, t.strays(listed, r.Step, r.Terms[start-r.Step.Lag])).IsEmpty()
	return isSame && a.Err == nil, nil, a.Err
}

// listed holds of the heaps that a listing has, by a graph of outcomes.
func (t *translator) listed(listing law.Listing, truth *logic.Predicate) *logic.Predicate {
	heap := relation.Unknown(0)
	loses := func(heap relation.Form) logic.Formula { return t.call(truth, heap, relation.Constant(0)) }
	wins := func(heap relation.Form) logic.Formula { return t.call(truth, heap, relation.Constant(1)) }
	switch listing {
	case law.Losses:
		return logic.Define("", t.arguments, loses(heap))
	case law.Wins:
		return logic.Define("", t.arguments, wins(heap))
	}
	return logic.Define("", t.arguments, choice(wins(heap.Shift(-1)), logic.Not(wins(heap)), wins(heap)))
}

// firstDifference is nil if a set has just some terms, as far as they and formulas reach.
func (t *translator) firstDifference(set *logic.Predicate, terms []int64) []int64 {
	members := set.Automaton(t.Algebra)
	if t.Err != nil {
		return nil
	}
	var extra []int64
	t.Each(members, []int64{automaton.Free}, automaton.Ascending, func(member []int64) bool {
		switch {
		case len(terms) > 0 && member[0] == terms[0]:
			terms = terms[1:]
			return true
		case len(terms) > 0 && member[0] < terms[0], len(terms) == 0 && member[0] <= formula.Reach:
			extra = slices.Clone(member)
		}
		return false
	})
	if extra == nil && len(terms) > 0 {
		return terms[:1]
	}
	return extra
}

// strays says that a set has a last member, or that some members in a row, from a least one on, break a step.
func (t *translator) strays(set *logic.Predicate, step law.Step, least int64) logic.Formula {
	const lower, upper, between = 0, 1, 2
	ascend := func(x, y int) logic.Formula { return less(relation.Unknown(x), relation.Unknown(y)) }
	hasGap := logic.Not(logic.Exists([]int{between}, set.Of(between), ascend(lower, between), ascend(between, upper)))
	areNext := logic.And(set.Of(lower), set.Of(upper), ascend(lower, upper), hasGap)
	next := logic.Define("", []int{lower, upper}, areNext)
	ends := logic.Exists([]int{lower}, set.Of(lower), logic.Not(logic.Exists([]int{upper}, next.Of(lower, upper))))

	far := relation.Unknown(0)
	near := relation.Unknown(step.Lag - 1)
	dividend := relation.Constant(step.Constant).Plus(step.Near, near).Plus(step.Far, far)
	follows := t.division("/", dividend, relation.Constant(step.Divisor), relation.Unknown(step.Lag))
	parts := []logic.Formula{logic.AtLeastZero(far.Shift(-least)), logic.Not(follows)}
	for member := range step.Lag {
		parts = append(parts, next.Of(member, member+1))
	}
	return logic.Or(ends, logic.Exists(variablesBelow(step.Lag+1), parts...))
}

package loopy

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

// A Value is a generalized value, or as much of one as is known. The zero Value is 0.
type Value struct {
	// Entry is a finite value, or what a table of values has in place of one.
	Entry int64
	// Finite lists the finite values among the options of an infinite value, ascending.
	Finite []int64
}

// infinite is ∞(K). It takes over the list.
func infinite(finite []int64) Value {
	slices.Sort(finite)
	if len(finite) > 0 && finite[0] == 0 {
		return Value{Entry: game.InfiniteWin, Finite: slices.Compact(finite)}
	}
	return Value{Entry: game.InfiniteDraw, Finite: slices.Compact(finite)}
}

// IsKnown reports whether more is known than the outcome.
func (v Value) IsKnown() bool { return v.Entry >= 0 || game.IsInfinite(v.Entry) }

// Outcome is that of the value.
func (v Value) Outcome() game.Outcome { return game.OutcomeOf(v.Entry) }

// Plus is Smith's rule for a sum: finite values add by xor; ∞(K) + a is ∞ of each k xor a; and two infinite
// values give ∞(). A draw is always infinite.
func (v Value) Plus(w Value) Value {
	if v.Entry < w.Entry { // so that a finite value comes first
		v, w = w, v
	}
	isEndless := func(v Value) bool { return v.Entry == game.Drawn || game.IsInfinite(v.Entry) }
	switch {
	case v.Entry == 0:
		return w
	case w.Entry >= 0:
		return Value{Entry: v.Entry ^ w.Entry}
	case isEndless(v) && isEndless(w), w.Entry == game.InfiniteDraw && len(w.Finite) == 0:
		return infinite(nil)
	case v.Entry < 0 || !w.IsKnown():
		return Value{Entry: game.Undecided}
	}
	finite := make([]int64, len(w.Finite))
	for i, k := range w.Finite {
		finite[i] = k ^ v.Entry
	}
	return infinite(finite)
}

// A partialSum keeps the finite values apart, since they may yet cancel.
type partialSum struct{ finite, others Value }

func (s partialSum) with(v Value) partialSum {
	if v.Entry >= 0 {
		s.finite = s.finite.Plus(v)
	} else {
		s.others = s.others.Plus(v)
	}
	return s
}

// Sum adds values.
func Sum(values []Value) Value {
	var sum partialSum
	for _, v := range values {
		sum = sum.with(v)
	}
	return sum.finite.Plus(sum.others)
}

// Rests gives for each value the sum of the others.
func Rests(values []Value) []Value {
	before := make([]partialSum, len(values))
	for i := 1; i < len(values); i++ {
		before[i] = before[i-1].with(values[i-1])
	}
	rests := make([]Value, len(values))
	var after partialSum
	for i, v := range slices.Backward(values) {
		rests[i] = Sum([]Value{before[i].finite, before[i].others, after.finite, after.others})
		after = after.with(v)
	}
	return rests
}

func (g *Graph) valueOf(n node) Value {
	r := &g.records[n]
	switch {
	case r.state == split:
		var parts []Value
		for _, part := range g.optionsOf(n) {
			parts = append(parts, g.valueOf(part))
		}
		return Sum(parts)
	case r.value >= 0:
		return Value{Entry: int64(r.value)}
	case r.value == unknownValue:
		return Value{Entry: entryOfOutcome(r.outcome, 0)}
	}
	var finite []int64
	for _, option := range g.optionsOf(n) {
		value := int64(g.records[option].value)
		if g.records[option].state == split {
			value = g.valueOf(option).Entry
		}
		if value >= 0 {
			finite = append(finite, value)
		}
	}
	return infinite(finite)
}

// entryOfOutcome is the entry of a position of which no more is known.
func entryOfOutcome(outcome game.Outcome, ofLoss int64) int64 {
	switch outcome {
	case game.Loss:
		return ofLoss
	case game.Win:
		return game.Won
	case game.Draw:
		return game.Drawn
	}
	return game.Undecided
}

func (g *Graph) entryOf(n node, content game.Content) int64 {
	if n == outside {
		return game.Outside
	}
	r := &g.records[n]
	outcome := r.outcome
	switch {
	case content == game.Values:
		return g.valueOf(n).Entry
	case outcome == game.Unsettled:
		outcome = g.valueOf(n).Outcome()
	}
	switch {
	case content == game.Outcomes && outcome == game.Win:
		return 1
	case content == game.Outcomes:
		return entryOfOutcome(outcome, 0)
	case !r.isExact || outcome == game.Draw:
		return entryOfOutcome(outcome, game.Lost)
	case g.game.Misere: // less the move that was added
		return int64(r.distance) - 1
	}
	return int64(r.distance)
}

package interp

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// partNumbers is about what a part of a split takes up in memory, in numbers.
const partNumbers = 8

// An option is the parts that are being put together, and where they are to go.
type option struct {
	to      grundy.Moves
	parts   []grundy.Position
	numbers []int64 // the coordinates of all parts, so that each needs no allocation
}

// newPart adds the present position, past its first move, to the option.
func (g *Game) newPart() grundy.Position {
	o := &g.option
	start := len(o.numbers)
	o.numbers = append(o.numbers, g.mover.vars[:g.rule.Length]...)
	part := o.numbers[start:]
	clear(part[g.rule.Width:])
	o.parts = append(o.parts, part)
	return part
}

// give hands on the option if it is a move, and starts the next.
func (g *Game) give(move *ir.Move, meetsDemand bool) {
	o := &g.option
	parts := o.parts
	o.parts = o.parts[:0]
	o.numbers = o.numbers[:0]
	outside := func(part grundy.Position) bool { return !ir.Inside(slices.Min(part)) }
	if !meetsDemand || slices.ContainsFunc(parts, outside) || g.mover.Err != nil {
		return
	}
	g.used[move.Line.Index] = true
	if len(parts) == 1 && move.Verb != syntax.Split {
		o.to.To(parts[0])
	} else {
		o.to.Split(parts...)
	}
}

func (g *Game) list(move *ir.Move) {
	w := g.mover
	switch move.Verb {
	case syntax.Take:
		w.each(&move.Item, leastEntry(move), func() { g.take(move) })
	case syntax.Move:
		w.each(&move.Item, leastEntry(move), func() {
			g.addPart(move.Entries)
			g.give(move, true)
		})
	case syntax.Split:
		w.each(&move.Item, math.MinInt64, func() { g.split(move) })
	case syntax.Octal:
		g.octal(move)
	}
}

// leastEntry is a bound below which an entry gives no move, so that a span such
// as n-1e18..n-1 need not be walked from its start.
func leastEntry(move *ir.Move) int64 {
	switch move.Demand {
	case ir.Anything:
		return ir.LeastCoordinate
	case ir.Positive:
		return ir.LeastAmount
	}
	return math.MinInt64
}

func (g *Game) take(move *ir.Move) {
	w := g.mover
	part := g.newPart()
	meetsDemand := false
	for c, entry := range move.Entries {
		amount := w.number(entry)
		meetsDemand = meetsDemand || move.Demand.MetBy(amount)
		if amount < 0 && part[c] > math.MaxInt64+amount {
			w.Overflow(move.At)
		}
		part[c] -= amount
		if c == 0 && g.rule.HasLast {
			part[g.rule.Width] = amount
		}
	}
	g.give(move, meetsDemand)
}

func (g *Game) addPart(entries []*ir.Node) {
	part := g.newPart()
	for c, entry := range entries {
		part[c] = g.mover.number(entry)
	}
}

func (g *Game) split(move *ir.Move) {
	for _, summand := range move.Summands {
		g.mover.each(&summand, math.MinInt64, func() {
			g.addPart(summand.Entries)
			g.mover.Room(summand.At, partNumbers*len(g.option.parts))
		})
	}
	g.give(move, true)
}

func (g *Game) octal(move *ir.Move) {
	w := g.mover
	leave := func(heaps ...int64) {
		for _, heap := range heaps {
			g.newPart()[0] = heap
		}
		g.give(move, true)
	}
	code := g.codes[move.Line.Index]
	heap := w.vars[0]
	for amount := int64(0); amount <= ir.MostTaken(code, heap) && w.Step(loopSteps); amount++ {
		digit := ir.Digit(code, amount)
		rest := heap - amount
		if digit&ir.LeavesNone != 0 && rest == 0 || digit&ir.LeavesOne != 0 && rest > 0 {
			leave(rest)
		}
		if digit&ir.LeavesTwo != 0 {
			for a := int64(1); a <= rest-a && w.Step(loopSteps); a++ {
				leave(rest-a, a)
			}
		}
		if digit&ir.LeavesThree != 0 {
			for a := int64(1); a <= rest/3 && w.Step(loopSteps); a++ {
				for b := a; b <= rest-a-b && w.Step(loopSteps); b++ {
					leave(rest-a-b, b, a)
				}
			}
		}
	}
}

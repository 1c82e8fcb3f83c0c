package eval

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
)

// trySteps bounds the listing of one position for the sake of a warning.
const trySteps = 200_000

// Used says for each line whether it has given a move.
func (g *Game) Used() []bool { return g.used }

// TryLines lists the moves at a box's corner and at its first positions, up to
// the largest heap that a code can single out, so that Used says something where
// a kernel did the work. It reports whether that could be done quickly.
func (g *Game) TryLines(box grundy.Box) bool {
	spend := g.account.Spend
	g.account.Spend = nil
	defer func() { g.account.Spend = spend }()

	heaps := make([]int64, g.Heaps)
	for c := range heaps {
		heaps[c] = box[c].Max
	}
	if !g.tryHeaps(heaps) {
		return false
	}
	for heaps[0] = 0; heaps[0] < min(box[0].Max, ir.MaxCodeDigits); heaps[0]++ {
		if !g.tryHeaps(heaps) {
			return false
		}
	}
	return true
}

// tryHeaps lists the moves from some heaps, at the opening and later, unless all lines are in use.
func (g *Game) tryHeaps(heaps []int64) bool {
	if !slices.Contains(g.used, false) {
		return true
	}
	p := g.Game.Position(heaps...)
	if !g.try(p) {
		return false
	}
	if g.HasLast {
		p[g.Width] = max(p[0], 1)
	}
	if g.HasFirst {
		p[len(p)-1] = 0
	}
	return g.try(p)
}

func (g *Game) try(p grundy.Position) bool {
	m := g.mover
	m.Begin(p)
	return m.Probe(trySteps, func() {
		if !m.Stopped() {
			m.listAll(p, discard{})
		}
	})
}

// discard is a [grundy.Moves] that ignores what it is given.
type discard struct{}

func (discard) To(grundy.Position)                              {}
func (discard) Split(...grundy.Position)                        {}
func (discard) Run(int64, []grundy.Position, []grundy.Position) {}

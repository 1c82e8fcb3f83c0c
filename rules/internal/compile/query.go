package compile

import (
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

// Query evaluates the program's query exactly, at p or at no position.
func (g *Game) Query(p grundy.Position) (*big.Int, error) {
	m := g.exactly(p)
	x := g.query.number.get(m)
	return m.unbox(x), m.end()
}

// Idle lists, as warnings, the move lines that give no move anywhere in a box.
// What has been computed shows most lines to be in use; where a kernel did the
// work, the lines are tried on the box's corner and on its first positions.
func (g *Game) Idle(box grundy.Box) (warnings []error) {
	spend := g.spend
	defer func() { g.spend = spend }()
	g.spend = nil
	if _, rows := g.Game.Shape.(shape.Rows); g.Game.Shape != nil && !rows && !g.tryLines(box) {
		return nil
	}
	for i, l := range g.lines {
		if !g.used[i] {
			warnings = append(warnings, g.src.Errorf(l.Pos, "warning: this line gives no move for %v", box))
		}
	}
	return warnings
}

// tryLines reports whether it could tell which lines are in use.
func (g *Game) tryLines(box grundy.Box) bool {
	m, p := g.mover, g.Game.Position(make([]int64, g.heaps)...)
	m.to = &recorder{m: m, blind: true}
	try := func() bool {
		m.begin(p)
		return m.probe(200_000, func() {
			if !m.stopped() {
				m.list(p)
			}
		})
	}
	for n := int64(-1); n < min(box[0].Max, maxCodeDigits) && slices.Contains(g.used, false); n++ {
		for c := range g.heaps {
			p[c] = box[c].Max
		}
		if n >= 0 {
			p[0] = n
		}
		for c := g.heaps; c < len(p); c++ {
			p[c] = g.coordinates[c].Start
		}
		if !try() {
			return false
		}
		if g.hasLast {
			p[g.width] = max(p[0], 1)
		}
		if g.hasFirst() {
			p[len(p)-1] = 0
		}
		if !try() {
			return false
		}
	}
	// A shape's lines do all that they can on small heaps or at the corner,
	// except a range, which may do anything in between.
	return box[0].Max <= maxCodeDigits || !g.ranged
}

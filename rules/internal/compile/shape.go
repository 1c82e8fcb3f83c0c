package compile

import (
	"errors"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

// shape sees what the moves after the first look like, or returns nil.
func (g *Game) shape() shape.Shape {
	if g.requires != nil || g.width > g.heaps {
		return nil
	}
	m := g.shaper
	m.begin(nil)
	var opening, later []*move
	for _, l := range g.lines {
		if l.First {
			opening = append(opening, l.moves...)
		} else {
			later = append(later, l.moves...)
		}
	}
	if g.hasLast {
		return g.lastTake(opening, later)
	}
	if g.stops == nil && !slices.ContainsFunc(later, func(mv *move) bool { return !m.invariant(mv) }) {
		return g.vectors(later)
	}
	if g.heaps > 1 {
		return nil
	}
	if code, ok := g.takeAndBreak(); ok && g.stops == nil {
		return code
	}
	if len(later) == 1 && m.spans(later[0]) {
		g.ranged = true
		return shape.HeapRange{Heaps: func(n int64) (int64, int64, error) { return m.heapRange(later[0], n, 0) }}
	}
	return nil
}

// spans reports whether a move of one heap leads to a range of heaps.
func (m *machine) spans(mv *move) bool {
	if !mv.run || len(mv.parts) != 1 || mv.verb == "split" || mv.except != nil {
		return false
	}
	last, a := mv.clauses[len(mv.clauses)-1], &algebra{m: m}
	step := a.form(mv.slope)
	return !a.failed && step.fixed() && step.constant*step.constant == 1 && last.set.plain().op == ".." &&
		!slices.ContainsFunc(mv.clauses[:len(mv.clauses)-1], func(cl clause) bool { return cl.set != nil })
}

// heapRange gives the ends of the options of such a move.
func (m *machine) heapRange(mv *move, n, last int64) (lo, hi int64, err error) {
	m.ends = ends{lo: 1}
	m.to = &m.ends
	position := [3]int64{n, last}
	if m.begin(position[:len(m.start)]); !m.stopped() {
		mv.fast(m)
	}
	return m.ends.lo, m.ends.hi, m.end()
}

// ends receives one run of heaps.
type ends struct{ lo, hi int64 }

func (e *ends) To(grundy.Position)       {}
func (e *ends) Split(...grundy.Position) {}
func (e *ends) Run(count int64, first, step []grundy.Position) {
	a := first[0][0]
	b := a + (count-1)*step[0][0]
	e.lo, e.hi = min(a, b), max(a, b)
}

// lastTake recognises "take 1..f(last)", perhaps after "first take 1..g(n)".
func (g *Game) lastTake(opening, later []*move) shape.Shape {
	m := g.shaper
	// most is the end of a move that takes from 1 up to it, or nil.
	most := func(mv *move) *node {
		if len(mv.clauses) != 1 || !m.spans(mv) || mv.entries[0].op != "var" {
			return nil
		}
		span, a := mv.clauses[0].set.plain(), &algebra{m: m}
		if lo := a.form(span.args[0]); a.failed || !lo.fixed() || lo.constant != 1 {
			return nil
		} else if len(span.args) == 1 {
			return &node{op: "coordinate", number: &operand{}}
		}
		return span.args[1]
	}
	if opening == nil {
		opening = later
	}
	if len(later) != 1 || len(opening) != 1 || g.stops != nil || most(later[0]) == nil || most(opening[0]) == nil {
		return nil
	}
	limit := most(later[0]).plain()
	if limit.op == "min" && len(limit.args) == 2 { // a bound of n says nothing
		if i := slices.IndexFunc(limit.args, func(n *node) bool { return n.op == "coordinate" && n.slot == 0 }); i >= 0 {
			limit = limit.args[1-i]
		}
	}
	if limit.mentions(0, map[*function]bool{}) {
		return nil
	}
	at := func(bound *node, n, last int64) (int64, error) {
		position := [3]int64{n, last}
		m.begin(position[:len(m.start)])
		return bound.number.get(m), m.end()
	}
	first := most(opening[0])
	s := shape.LastTake{
		Opening: func(n int64) (int64, error) { return at(first, n, 0) },
		Limit:   func(last int64) (int64, error) { return at(limit, 0, last) },
	}
	a := &algebra{m: m}
	if f := a.form(limit); !a.failed && !f.opaque && f.constant == 0 {
		s.Times = max(f.terms[g.width], 0)
	}
	return s
}

// mentions reports whether a node or a function that it calls reads a coordinate.
func (n *node) mentions(slot int, visited map[*function]bool) bool {
	if n.fn != nil && !visited[n.fn] {
		if visited[n.fn] = true; n.fn.body.mentions(slot, visited) {
			return true
		}
	}
	return n.op == "coordinate" && n.slot == slot ||
		slices.ContainsFunc(n.children(), func(child *node) bool { return child.mentions(slot, visited) })
}

// vectors gives the shape of invariant moves.
func (g *Game) vectors(moves []*move) shape.Shape {
	r, ok := g.record(moves)
	switch {
	case !ok && g.heaps == 1 && !slices.ContainsFunc(moves, func(mv *move) bool { return !g.shaper.shrinks(mv) }):
		return g.endless(moves)
	case !ok && g.heaps > 1:
		return shape.Vectors{Within: func(corner []int64) ([][]int64, error) { return g.within(moves, corner) }}
	case !ok:
		return nil
	case g.heaps == 1:
		return r.amounts(func() shape.Shape { return g.endless(moves) })
	}
	var s shape.Rays
	for _, run := range r.runs {
		if run.count == noEnd {
			s.Rays = append(s.Rays, shape.Ray{First: run.first, Step: run.step})
		} else if run.count > maxJumps {
			return nil
		} else {
			s.Jumps = run.expand(s.Jumps)
		}
	}
	s.Jumps = g.arrange(slices.AppendSeq(s.Jumps, slices.Chunk(r.singles, g.heaps)))
	var pairs [][]int64
	for _, ray := range s.Rays {
		pairs = append(pairs, slices.Concat(ray.First, ray.Step))
	}
	s.Rays = nil
	for _, pair := range g.arrange(pairs) {
		s.Rays = append(s.Rays, shape.Ray{First: pair[:g.heaps], Step: pair[g.heaps:]})
	}
	return s
}

// arrange sorts lists of vectors, and drops repeats. If the heaps are
// unordered it first adds every arrangement, applied to a list's vectors alike.
func (g *Game) arrange(lists [][]int64) [][]int64 {
	order := make([]int, g.heaps)
	for c := range order {
		order[c] = c
	}
	for written := lists; g.Game.Unordered && nextArrangement(order); {
		for _, list := range written {
			arranged := make([]int64, len(list))
			for i := range list {
				arranged[i] = list[i-i%g.heaps+order[i%g.heaps]]
			}
			lists = append(lists, arranged)
		}
	}
	slices.SortFunc(lists, slices.Compare)
	return slices.CompactFunc(lists, slices.Equal)
}

// record lists what invariant moves take from the largest position there is,
// if that is a few runs and single vectors, each a real step down.
func (g *Game) record(moves []*move) (*recorder, bool) {
	m, budget := g.shaper, int64(20_000_000)
	for _, mv := range moves {
		if mv.run && slices.ContainsFunc(mv.except, func(n *node) bool { return n.kind().endless }) {
			return nil, false
		}
		for i, cl := range mv.clauses {
			inRun := mv.run && i == len(mv.clauses)-1 && cl.set.plain().op == ".."
			if cl.set != nil && cl.set.kind().endless && !inRun {
				return nil, false
			} else if cl.set != nil && cl.set.depends().coordinates && !inRun {
				budget = 50_000
			}
		}
	}
	r := g.recorder(slices.Repeat([]int64{math.MaxInt64}, g.heaps))
	ok := m.probe(budget, func() { r.list(moves) })
	m.begin(nil)
	return r, ok && !r.grows
}

func (g *Game) recorder(corner []int64) *recorder {
	r := &recorder{m: g.shaper, corner: corner}
	p := make([]int64, len(g.start))
	copy(p, corner)
	g.shaper.to = r
	g.shaper.begin(p)
	return r
}

func (g *Game) within(moves []*move, corner []int64) (vectors [][]int64, err error) {
	if g.Game.Unordered {
		corner = slices.Repeat([]int64{slices.Max(corner)}, g.heaps)
	}
	r := g.recorder(corner)
	r.expand = true
	r.list(moves)
	if g.shaper.room(moves[0].at, 4*len(r.singles)); g.shaper.end() != nil {
		return nil, g.shaper.err
	}
	return g.arrange(slices.Collect(slices.Chunk(r.singles, g.heaps))), nil
}

func (g *Game) endless(moves []*move) shape.Shape {
	return shape.Endless{UpTo: func(limit int64) ([]int64, error) {
		r := g.recorder([]int64{limit})
		r.expand = true
		if r.list(moves); r.grows {
			g.shaper.stop(errors.New("a move does not make the heap smaller"))
		}
		return g.shaper.distinct(r.singles, 1), g.shaper.end()
	}}
}

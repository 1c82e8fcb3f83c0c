package compile

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// maxRuns is how many runs a position may have before rows no longer pay.
const maxRuns = 64

// A rowMove is a move compiled for a row of positions at once. Its fors are the
// same for all of them, but for a last one whose options step evenly.
type rowMove struct {
	take       bool
	conditions []column
	from, to   column // of that last for, if it has one; to is nil if it has no end
	entries    []column
	slopes     []column
}

// rows is a program compiled for rows.
type rows struct {
	stopped column // may be nil
	lines   [][]stmt
	// The first of the buffers for the options' coordinates, and for their steps.
	firsts, steps int
}

// compileRows returns nil unless columns can do every move.
func (c *compiler) compileRows() *rows {
	if c.file.Unordered != nil || len(c.coordinates) > c.width || c.err != nil {
		return nil
	}
	w, r := &widener{compiler: c, row: true, bound: map[int]column{}}, &rows{}
	for _, stop := range w.all(c.stops) {
		if r.stopped != nil {
			stop = w.pair("or", r.stopped, stop, w.newBuffer())
		}
		r.stopped = stop
	}
	r.firsts, r.steps = c.columns, c.columns+c.width
	for range 2 * c.width {
		w.newBuffer()
	}
	for _, l := range c.lines {
		var moves []stmt
		for _, mv := range l.moves {
			if w.failed || len(mv.parts) != 1 {
				return nil
			}
			moves = append(moves, w.rowMove(mv))
		}
		r.lines = append(r.lines, moves)
	}
	if w.failed {
		return nil
	}
	return r
}

func (w *widener) rowMove(mv *move) stmt {
	r, clauses := &rowMove{take: mv.verb == "take"}, mv.clauses
	var run *clause
	if last := len(clauses) - 1; mv.run && mv.except == nil && clauses[last].set.op == ".." {
		run, clauses = &clauses[last], clauses[:last]
	}
	var fors []clause
	for _, cl := range clauses {
		if cl.set == nil {
			r.conditions = append(r.conditions, w.column(cl.cond))
		} else if fors = append(fors, cl); cl.endless() || w.varies(cl.set) {
			w.failed = true
		}
	}
	if mv.except != nil {
		r.conditions = append(r.conditions, w.all(mv.allowed())...)
	}
	if run != nil {
		ends := append(w.all(run.set.args), nil)
		r.from, r.to = ends[0], ends[1]
		for _, entry := range mv.parts[0] {
			r.slopes = append(r.slopes, w.column(w.slope(entry, run.slot)))
		}
		w.bound[run.slot] = r.from
		defer delete(w.bound, run.slot)
	}
	if r.entries = w.all(mv.parts[0]); w.failed {
		return nil
	}
	return w.loops(strand{clauses: fors}, bounds{limit: -1}, r.emit)
}

// A rowEmitter is the part of a machine that hands a row's options on.
type rowEmitter struct {
	give    func(shape.Runs)
	stopped []int64
	runs    int
}

// row is the List of [shape.Rows].
func (g *Game) row(p []int64, axis, count int, give func(shape.Runs)) bool {
	if count > lanes || slices.Max(p) >= safe-lanes {
		return false
	}
	m := g.mover
	m.begin(p)
	b := m.beginBulk()
	b.axis, b.along = axis, b.members[:count]
	for i := range b.along {
		b.along[i] = p[axis] + int64(i)
	}
	m.vars[axis] = b.along[count-1] // sets are cut off at what the largest can take
	if m.row = (rowEmitter{give: give}); g.rows.stopped != nil {
		m.row.stopped = g.rows.stopped(m)
	}
	done := m.probe(1_000_000, func() {
		for i, moves := range g.rows.lines {
			m.moved = false
			for _, emit := range moves {
				if m.err == nil {
					emit(m)
				}
			}
			m.used[i] = m.used[i] || m.moved
		}
	})
	return m.end() == nil && done && m.row.runs > 0
}

func (r *rowMove) emit(m *machine) {
	b := m.bulk
	if m.row.runs++; m.row.runs > maxRuns {
		m.stop(errBudget{})
		return
	}
	counts := b.counts[:len(b.along)]
	r.count(m, counts)
	b.firsts, b.steps = b.firsts[:0], b.steps[:0]
	for c := range m.width {
		first, step := b.buffer(m.rows.firsts+c), b.buffer(m.rows.steps+c)
		r.coordinate(m, c, first, step)
		b.firsts, b.steps = append(b.firsts, first), append(b.steps, step)
	}
	if r.slopes == nil {
		r.single(m, counts)
		b.steps = b.steps[:0]
	} else {
		r.clip(m, counts)
	}
	for i := 0; b.doubted && i < len(counts); i++ {
		if b.doubts[i] {
			counts[i] = -1
		}
	}
	m.moved = m.moved || slices.Max(counts) > 0
	m.steps += int64(len(counts)*m.width) / 2
	m.row.give(shape.Runs{Count: counts, First: b.firsts, Step: b.steps})
}

// count sets how many members each position has, or 0 where the move is not allowed.
func (r *rowMove) count(m *machine, counts []int64) {
	switch {
	case r.to != nil:
		lanewise(r.from(m), r.to(m), counts, func(from, to int64) int64 { return max(to-from+1, 0) })
	case r.from != nil:
		lanewise(counts, counts, counts, func(_, _ int64) int64 { return math.MaxInt64 })
	default:
		lanewise(counts, counts, counts, func(_, _ int64) int64 { return 1 })
	}
	if m.row.stopped != nil {
		lanewise(counts, m.row.stopped, counts, func(count, stopped int64) int64 { return count * truth(stopped == 0) })
	}
	for _, condition := range r.conditions {
		lanewise(counts, condition(m), counts, func(count, holds int64) int64 { return count * truth(holds != 0) })
	}
}

// at is coordinate c of the position in a lane.
func (m *machine) at(c, lane int) int64 {
	if c == m.bulk.axis {
		return m.bulk.along[lane]
	}
	return m.vars[c]
}

// coordinate sets one coordinate of each position's first option, and its step.
func (r *rowMove) coordinate(m *machine, c int, first, step []int64) {
	if c >= len(r.entries) || r.take {
		if x := m.vars[c]; c == m.bulk.axis {
			copy(first, m.bulk.along)
		} else {
			lanewise(first, first, first, func(_, _ int64) int64 { return x })
		}
	}
	switch {
	case c >= len(r.entries):
		clear(step)
	case r.take:
		lanewise(first, r.entries[c](m), first, func(heap, amount int64) int64 { return heap - amount })
		if r.slopes != nil {
			lanewise(step, r.slopes[c](m), step, func(_, slope int64) int64 { return -slope })
		}
	default:
		if copy(first, r.entries[c](m)); r.slopes != nil {
			copy(step, r.slopes[c](m))
		}
	}
}

// single drops the options that have a negative coordinate or take nothing.
func (r *rowMove) single(m *machine, counts []int64) {
	firsts := m.bulk.firsts
	for _, first := range firsts {
		lanewise(counts, first, counts, func(count, x int64) int64 { return count &^ (x >> 63) })
	}
	for i := 0; r.take && i < len(counts); i++ {
		c := 0
		for c < len(firsts) && firsts[c][i] == m.at(c, i) {
			c++
		}
		if c == len(firsts) || len(r.entries) == 1 && firsts[0][i] > m.at(0, i) {
			counts[i] = 0
		}
	}
}

// clip ends each run before a coordinate goes below 0. It doubts a run that
// starts among options that are no moves, or that might pass through some.
func (r *rowMove) clip(m *machine, counts []int64) {
	b := m.bulk
	for i, count := range counts {
		falls, rises := false, false
		for c, first := range b.firsts {
			switch x, by := first[i], b.steps[c][i]; {
			case by > 0:
				// Of several coordinates, one may gain all along what another loses.
				rises = rises || x < 0 || (r.take || r.to == nil) && (len(r.entries) == 1 || x <= m.at(c, i))
			case x < 0:
				count, falls = 0, falls || by < 0
			case by < 0:
				count, falls = min(count, steps(x, -by)+1), true
			}
		}
		idle := r.take && len(r.entries) == 1 && b.firsts[0][i] >= m.at(0, i)
		if counts[i] > 0 && (rises || idle || r.to == nil && !falls) {
			b.doubt(i)
		}
		counts[i] = count
	}
}

// steps is x/by for positive numbers, without dividing if that is 0 or x.
func steps(x, by int64) int64 {
	switch {
	case x < by:
		return 0
	case by == 1:
		return x
	}
	return x / by
}

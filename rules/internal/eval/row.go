package eval

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// maxRuns is how many runs a position may have before rows no longer pay.
	maxRuns = 64
	// rowSteps bounds a row, which the engine can always list position by position instead.
	rowSteps = 1_000_000
	// unknownCount is that of a position which the engine must list itself: see [shape.Runs].
	unknownCount = -1
)

// A rowProgram is a rule compiled for a row of positions at once.
type rowProgram struct {
	stopped column // may be nil
	lines   [][]action
}

// A rowMove is a move of a rowProgram. Its fors are the same for all positions,
// but for a last one whose options step evenly.
type rowMove struct {
	take       bool
	demand     ir.Demand
	conditions []column
	from, to   column // of that last for, if it has one; to is nil if it has no end
	entries    []column
	slopes     []column
	// The first of the buffers for the options' coordinates, and for their steps.
	firsts, steps int
}

// A row is the part of a machine that hands a row's options on.
type row struct {
	axis    int // the coordinate in which the positions differ
	give    func(shape.Runs)
	stopped []int64
	runs    int
	// The fields of the shape.Runs that is being built.
	counts        [lane.Max]int64
	firsts, steps [][]int64
}

// compileRows returns nil unless columns can do every move.
func (c compiler) compileRows() *rowProgram {
	rule := c.rule
	if len(rule.Lines) == 0 || rule.Unordered || rule.Length > rule.Width {
		return nil
	}
	v := &vectorizer{compiler: c, byPosition: true, variables: map[int]column{}}
	program := &rowProgram{}
	for _, stop := range v.allColumns(rule.Stops) {
		if program.stopped != nil {
			stop = v.apply(rule.Ops.Named(op.Or), program.stopped, stop, v.newBuffers(1))
		}
		program.stopped = stop
	}
	firsts := v.newBuffers(2 * rule.Width)
	for _, line := range rule.Lines {
		var moves []action
		for _, move := range line.Moves {
			if v.failed || len(move.Parts) != 1 {
				return nil
			}
			moves = append(moves, v.rowMove(move, firsts))
		}
		program.lines = append(program.lines, moves)
	}
	if v.failed {
		return nil
	}
	return program
}

func (v *vectorizer) rowMove(move *ir.Move, firsts int) action {
	r := &rowMove{take: move.Verb == syntax.Take, demand: move.Demand, firsts: firsts, steps: firsts + v.rule.Width}
	clauses := move.Clauses
	last := len(clauses) - 1
	endsInRun := move.IsRun() && move.Except == nil && clauses[last].Set.Form == ir.Span
	if endsInRun {
		clauses = clauses[:last]
	}
	var fors []ir.Clause
	for _, clause := range clauses {
		switch {
		case !clause.IsFor():
			r.conditions = append(r.conditions, v.column(clause.Condition))
		case clause.IsEndless() || v.varies(clause.Set):
			v.failed = true
		default:
			fors = append(fors, clause)
		}
	}
	r.conditions = append(r.conditions, v.allColumns(move.Exceptions(v.rule.Ops))...)
	if endsInRun {
		clause := move.Clauses[last]
		r.from = v.column(clause.Set.Args[0])
		if len(clause.Set.Args) > 1 {
			r.to = v.column(clause.Set.Args[1])
		}
		r.slopes = v.allColumns(move.Slopes[0])
		v.variables[clause.Slot] = r.from
		defer delete(v.variables, clause.Slot)
	}
	r.entries = v.allColumns(move.Parts[0])
	return v.loops(ir.Item{Clauses: fors}, r.list)
}

// Rows lists the game's moves by rows, if the rule allows that.
func (g *Game) Rows() (shape.Rows, bool) {
	if g.program.rows == nil {
		return shape.Rows{}, false
	}
	return shape.Rows{List: g.listRow}, true
}

func (g *Game) listRow(p []int64, axis, count int, give func(shape.Runs)) bool {
	if count > lane.Max || slices.Max(p) >= lane.Safe-lane.Max {
		return false
	}
	m := g.mover
	m.Begin(p)
	cols := m.beginColumns()
	cols.Along = cols.along[:count]
	for i := range cols.Along {
		cols.Along[i] = p[axis] + int64(i)
	}
	m.vars[axis] = cols.Along[count-1] // sets are cut off at what the largest can take

	program := g.program.rows
	cols.row.axis = axis
	cols.row.give = give
	cols.row.runs = 0
	if program.stopped != nil {
		cols.row.stopped = program.stopped(m)
	}
	done := m.Probe(rowSteps, func() {
		for i, moves := range program.lines {
			m.out.moved = false
			for _, move := range moves {
				if m.Err == nil {
					move(m)
				}
			}
			g.used[i] = g.used[i] || m.out.moved
		}
	})
	return m.End() == nil && done && cols.row.runs > 0
}

func (r *rowMove) list(m *Machine) {
	cols := m.columns
	row := &cols.row
	row.runs++
	if row.runs > maxRuns {
		m.GiveUp()
		return
	}
	counts := row.counts[:len(cols.Along)]
	r.count(m, counts)
	row.firsts = row.firsts[:0]
	row.steps = row.steps[:0]
	for c := range m.Width {
		first := cols.Buffer(r.firsts + c)
		step := cols.Buffer(r.steps + c)
		r.coordinate(m, c, first, step)
		row.firsts = append(row.firsts, first)
		row.steps = append(row.steps, step)
	}
	if r.slopes == nil {
		r.dropNonMoves(m, counts)
		row.steps = row.steps[:0]
	} else {
		r.clipRuns(m, counts)
	}
	if cols.Doubted {
		for i := range counts {
			if cols.Doubts(i) {
				counts[i] = unknownCount
			}
		}
	}
	m.out.moved = m.out.moved || slices.Max(counts) > 0
	m.Steps += int64(len(counts) * m.Width) // one for each coordinate
	row.give(shape.Runs{Count: counts, First: row.firsts, Step: row.steps})
}

// count sets how many members each position has, or 0 where the move is not allowed.
func (r *rowMove) count(m *Machine, counts []int64) {
	switch {
	case r.to != nil:
		lane.Map(r.from(m), r.to(m), counts, func(from, to int64) int64 { return max(to-from+1, 0) })
	case r.from != nil:
		lane.Fill(counts, math.MaxInt64)
	default:
		lane.Fill(counts, 1)
	}
	stopped := m.columns.row.stopped
	if stopped != nil {
		lane.Map(counts, stopped, counts, func(count, stops int64) int64 { return count * number.Truth(stops == 0) })
	}
	for _, condition := range r.conditions {
		holds := condition(m)
		lane.Map(counts, holds, counts, func(count, holds int64) int64 { return count * number.Truth(holds != 0) })
	}
}

// inLane is coordinate c of the position in lane i.
func (m *Machine) inLane(c, i int) int64 {
	if c == m.columns.row.axis {
		return m.columns.Along[i]
	}
	return m.vars[c]
}

// present sets z to coordinate c of each position.
func (m *Machine) present(c int, z []int64) {
	if c == m.columns.row.axis {
		copy(z, m.columns.Along)
	} else {
		lane.Fill(z, m.vars[c])
	}
}

// coordinate sets one coordinate of each position's first option, and its step.
func (r *rowMove) coordinate(m *Machine, c int, first, step []int64) {
	switch {
	case c >= len(r.entries):
		m.present(c, first)
		clear(step)
	case r.take:
		m.present(c, first)
		lane.Map(first, r.entries[c](m), first, func(heap, amount int64) int64 { return heap - amount })
		if r.slopes != nil {
			lane.Map(step, r.slopes[c](m), step, func(_, slope int64) int64 { return -slope })
		}
	default:
		copy(first, r.entries[c](m))
		if r.slopes != nil {
			copy(step, r.slopes[c](m))
		}
	}
}

// dropNonMoves clears the counts of the single options that are no moves.
func (r *rowMove) dropNonMoves(m *Machine, counts []int64) {
	firsts := m.columns.row.firsts
	for _, first := range firsts {
		lane.Map(counts, first, counts, func(count, x int64) int64 { return count & -number.Truth(ir.Inside(x)) })
	}
	demand := r.demand
	if demand == ir.Anything {
		return
	}
	entries := firsts[:len(r.entries)]
	for i := range counts {
		c := 0
		for c < len(entries) && !demand.MetBy(m.inLane(c, i)-entries[c][i]) {
			c++
		}
		if c == len(entries) {
			counts[i] = 0
		}
	}
}

// clipRuns ends each run before a coordinate goes outside. It doubts a run that
// starts among options that are no moves, or that might pass through some.
func (r *rowMove) clipRuns(m *Machine, counts []int64) {
	row := &m.columns.row
	noEnd := r.to == nil
	alone := len(r.entries) == 1
	for i, count := range counts {
		falls := false
		doubtful := false
		for c, first := range row.firsts {
			x := first[i]
			by := row.steps[c][i]
			switch {
			case by > 0:
				// Of several coordinates, one may gain all along what another loses.
				doubtful = doubtful || !ir.Inside(x) || (r.take || noEnd) && (alone || x <= m.inLane(c, i))
			case !ir.Inside(x):
				count = 0
				falls = falls || by < 0
			case by < 0:
				count = min(count, quotient(x-ir.LeastCoordinate, -by)+1)
				falls = true
			}
		}
		if counts[i] > 0 && (doubtful || noEnd && !falls || r.take && r.startsWithoutTaking(m, i)) {
			m.columns.Doubt(i)
		}
		counts[i] = count
	}
}

// startsWithoutTaking reports whether a run starts at or above the position in every
// entry, and rises in none. It may then pass through the position itself.
func (r *rowMove) startsWithoutTaking(m *Machine, i int) bool {
	row := &m.columns.row
	for c, first := range row.firsts[:len(r.entries)] {
		if ir.Positive.MetBy(m.inLane(c, i)-first[i]) || row.steps[c][i] > 0 {
			return false
		}
	}
	return true
}

// quotient is x/by for positive numbers, without dividing if that is 0 or x.
func quotient(x, by int64) int64 {
	switch {
	case x < by:
		return 0
	case by == 1:
		return x
	}
	return x / by
}

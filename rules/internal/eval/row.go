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
	// moving lists the coordinates that the move may change.
	moving []int
	rowBuffers
}

// rowBuffers are those that all moves of a rowProgram share.
type rowBuffers struct {
	present []column // the coordinates of the positions
	// The first of the buffers for the options' coordinates, and for their steps.
	firsts, steps int
	zeros         int
}

// A trait is something that has been noticed about the options of one position.
type trait uint8

const (
	falls    trait = 1 << iota // a coordinate goes down along the run
	leaves                     // an option meets the demand, or the run cannot pass through the position
	doubtful                   // the run may start among options that are no moves, or pass through some
)

// A row is the part of a machine that hands a row's options on.
type row struct {
	axis    int // the coordinate in which the positions differ
	give    func(shape.Runs)
	playing [lane.Max]int64 // all ones where no stop holds, and else 0
	runs    int
	traits  [lane.Max]trait
	members [lane.Max]int64 // of each run, before it is clipped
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
	v := &vectorizer{compiler: c, byPosition: true, variables: map[int]column{}, one: ir.NoSlot}
	program := &rowProgram{}
	for _, stop := range v.allColumns(rule.Stops) {
		if program.stopped != nil {
			stop = v.apply(rule.Ops.Named(op.Or), program.stopped, stop, v.newBuffers(1))
		}
		program.stopped = stop
	}
	buffers := rowBuffers{firsts: v.newBuffers(rule.Width), steps: v.newBuffers(rule.Width), zeros: v.newBuffers(1)}
	for c := range rule.Width {
		buffers.present = append(buffers.present, coordinateColumn(c, v.newBuffers(1)))
	}
	for _, line := range rule.Lines {
		var moves []action
		for _, move := range line.Moves {
			if v.failed || len(move.Parts) != 1 {
				return nil
			}
			moves = append(moves, v.rowMove(move, buffers))
		}
		program.lines = append(program.lines, moves)
	}
	if v.failed {
		return nil
	}
	return program
}

func (v *vectorizer) rowMove(move *ir.Move, buffers rowBuffers) action {
	r := &rowMove{take: move.Verb == syntax.Take, demand: move.Demand, rowBuffers: buffers}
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
		if from := clause.Set.Args[0]; from.Form == ir.Const && from.Value == 1 {
			v.one = clause.Slot
		}
	}
	r.entries = v.allColumns(move.Parts[0])
	v.one = ir.NoSlot
	for c, entry := range move.Parts[0] {
		takesNothing := r.take && entry.Form == ir.Const && entry.Value == 0
		staysPut := !r.take && entry.Form == ir.Coordinate && entry.Slot == c
		if !takesNothing && !staysPut {
			r.moving = append(r.moving, c)
		}
	}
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
	playing := cols.row.playing[:count]
	if program.stopped == nil {
		lane.Fill(playing, -1)
	} else {
		lane.Map(playing, program.stopped(m), playing, func(_, stops int64) int64 { return -number.Truth(stops == 0) })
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
	r.findOptions(m)
	if r.slopes == nil {
		r.dropNonMoves(m, counts)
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
	m.Steps += int64(len(counts) * max(len(r.moving), 1))
	moved := slices.ContainsFunc(counts, func(count int64) bool { return count > 0 })
	m.out.moved = m.out.moved || moved
	if moved || cols.Doubted {
		row.give(shape.Runs{Count: counts, First: row.firsts, Step: row.steps})
	}
}

// count sets how many members each position has, or 0 where the move is not allowed.
func (r *rowMove) count(m *Machine, counts []int64) {
	playing := m.columns.row.playing[:]
	switch {
	case r.to != nil:
		lane.Map(r.from(m), r.to(m), counts, func(from, to int64) int64 { return max(to-from+1, 0) })
		lane.Map(counts, playing, counts, func(count, plays int64) int64 { return count & plays })
	case r.from != nil:
		lane.Map(counts, playing, counts, func(_, plays int64) int64 { return math.MaxInt64 & plays })
	default:
		lane.Map(counts, playing, counts, func(_, plays int64) int64 { return 1 & plays })
	}
	for _, condition := range r.conditions {
		holds := condition(m)
		lane.Map(counts, holds, counts, func(count, holds int64) int64 { return count * number.Truth(holds != 0) })
	}
}

// findOptions sets each position's first option, and for a run its step.
func (r *rowMove) findOptions(m *Machine) {
	cols := m.columns
	row := &cols.row
	row.firsts = row.firsts[:0]
	row.steps = row.steps[:0]
	for _, present := range r.present {
		row.firsts = append(row.firsts, present(m))
		if r.slopes != nil {
			row.steps = append(row.steps, cols.Repeat(r.zeros, 0))
		}
	}
	for _, c := range r.moving {
		first := r.entries[c](m)
		if r.take {
			amounts := first
			first = cols.Buffer(r.firsts + c)
			lane.Map(row.firsts[c], amounts, first, func(heap, amount int64) int64 { return heap - amount })
		}
		row.firsts[c] = first
		if r.slopes == nil {
			continue
		}
		step := r.slopes[c](m)
		if r.take {
			slopes := step
			step = cols.Buffer(r.steps + c)
			lane.Map(slopes, slopes, step, func(slope, _ int64) int64 { return -slope })
		}
		row.steps[c] = step
	}
}

// dropNonMoves clears the counts of the single options that are no moves.
func (r *rowMove) dropNonMoves(m *Machine, counts []int64) {
	row := &m.columns.row
	for _, c := range r.moving {
		lane.Map(counts, row.firsts[c], counts, func(count, x int64) int64 { return count & -number.Truth(ir.Inside(x)) })
	}
	demand := r.demand
	if demand == ir.Anything {
		return
	}
	traits := row.traits[:len(counts)]
	clear(traits)
	for _, c := range r.moving {
		first := row.firsts[c][:len(traits)]
		for i, x := range r.present[c](m)[:len(traits)] {
			if demand.MetBy(x - first[i]) {
				traits[i] = leaves
			}
		}
	}
	for i, noticed := range traits {
		if noticed != leaves {
			counts[i] = 0
		}
	}
}

// clipRuns ends each run before a coordinate goes outside. It doubts a run that
// starts among options that are no moves, or that might pass through some.
func (r *rowMove) clipRuns(m *Machine, counts []int64) {
	traits := m.columns.row.traits[:len(counts)]
	clear(traits)
	members := m.columns.row.members[:len(counts)]
	copy(members, counts)
	for _, c := range r.moving {
		r.clipCoordinate(m, c, counts)
	}
	var sound trait
	if r.to == nil {
		sound |= falls
	}
	if r.take {
		sound |= leaves
	}
	for i, noticed := range traits {
		if noticed&(sound|doubtful) != sound && members[i] > 0 {
			m.columns.Doubt(i)
		}
	}
}

func (r *rowMove) clipCoordinate(m *Machine, c int, counts []int64) {
	row := &m.columns.row
	traits := row.traits[:len(counts)]
	present := r.present[c](m)[:len(counts)]
	step := row.steps[c][:len(counts)]
	for i, x := range row.firsts[c][:len(counts)] {
		noticed := leaves * trait(number.Truth(x < present[i]))
		switch by := step[i]; {
		case by < 0:
			noticed |= falls
			counts[i] = min(counts[i], countInside(x, -by))
		case by > 0:
			noticed = leaves
			// Of several coordinates, one may gain all along what another loses.
			mayReturn := (r.take || r.to == nil) && (len(r.entries) == 1 || x <= present[i])
			if !ir.Inside(x) || mayReturn {
				noticed |= doubtful
			}
		case !ir.Inside(x):
			counts[i] = 0
		}
		traits[i] |= noticed
	}
}

// countInside is how many of x, x − fall, x − 2·fall, … are inside. It divides only if it must.
func countInside(x, fall int64) int64 {
	x -= ir.LeastCoordinate
	switch {
	case x < fall:
		return number.Truth(x >= 0)
	case fall == 1:
		return x + 1
	case x <= math.MaxUint32: // a division of 32 bits is quicker
		return int64(uint32(x)/uint32(fall)) + 1
	}
	return x/fall + 1
}

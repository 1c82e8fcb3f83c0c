package eval

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// fewLanes is the number of members below which columns do not pay.
	fewLanes = 8
	// firstShortBatch is for a for that may stop early: one with no end, or one that
	// looks for a losing option. Later batches double.
	firstShortBatch = 2 * fewLanes
	batchSteps      = 4
	// outside is a coordinate that makes the engine ignore an option.
	outside = ir.LeastCoordinate - 1
)

// A manyTaker is a [grundy.Moves] that takes many options at once: parts[j][c][i]
// is coordinate c of part j of option i.
type manyTaker interface{ Many(parts [][][]int64) }

// A batch gives the options of a move's last for, for many members at a time.
type batch struct {
	members  setFunc
	endless  *endlessLoop // nil unless only the item can end the for
	take     bool
	demand   ir.Demand
	filters  []action
	parts    [][]column
	targets  int    // the first of the buffers for the parts' coordinates
	oneByOne action // gives the same options without columns
}

// batch compiles a move, if columns can do its last for and the ifs after that.
func (c compiler) batch(move *ir.Move, option action) (action, bool) {
	last := len(move.Clauses) - 1
	for last >= 0 && !move.Clauses[last].IsFor() {
		last--
	}
	if last < 0 || len(move.Parts) == 0 {
		return nil, false
	}
	clause := move.Clauses[last]
	outer, inner := cutItem(move.Item, last)
	if clause.Set.Type.Width > 1 || slices.ContainsFunc(outer.Clauses, ir.Clause.IsEndless) {
		return nil, false
	}
	along := func(m *Machine) []int64 { return m.columns.Along }
	v := &vectorizer{compiler: c, variables: map[int]column{clause.Slot: along}, one: ir.NoSlot}
	b := &batch{members: c.members(clause), take: move.Verb == syntax.Take, demand: move.Demand}
	for _, condition := range inner.Clauses[1:] {
		b.filters = append(b.filters, v.filter(condition.Condition))
	}
	for _, condition := range move.Exceptions(c.rule.Ops) {
		b.filters = append(b.filters, v.filter(condition))
	}
	for _, part := range move.Parts {
		b.parts = append(b.parts, v.allColumns(part))
	}
	b.targets = v.newBuffers(len(move.Parts) * c.rule.Length)
	if v.failed {
		return nil, false
	}
	b.oneByOne = c.loops(inner, option)
	if clause.IsEndless() {
		b.endless = c.endlessLoop(move.At, clause)
	}
	return c.loops(outer, b.list), true
}

func (b *batch) list(m *Machine) {
	members := b.members(m)
	if m.Err != nil || members.IsEmpty() {
		return
	}
	to, takesMany := m.out.to.(manyTaker)
	if takesMany && !isShort(members) && b.giveAll(m, members, to) {
		return
	}
	// An option that is given twice counts once, so the loop may start again.
	if m.Err == nil {
		b.oneByOne(m)
	}
}

func isShort(s set.Set) bool {
	return s.IsSpan() && uint64(s.Hi-s.Lo) < fewLanes || s.List != nil && len(s.List) < fewLanes
}

// giveAll gives the options of all members, and reports whether none was in doubt.
func (b *batch) giveAll(m *Machine, members set.Set, to manyTaker) bool {
	cols := m.beginColumns()
	size := int64(lane.Max)
	if b.endless != nil || m.out.hasty != nil {
		size = firstShortBatch
	}
	var taken endless.Amounts
	if b.endless != nil {
		b.endless.test(m, members)
		lane.Fill(taken[:], math.MinInt64)
	}
	for done := int64(0); m.Step(batchSteps); {
		cols.Along = readMembers(members, done, cols.along[:size])
		count := len(cols.Along)
		if count > 0 && (cols.Along[0] < -lane.Safe || cols.Along[count-1] >= lane.Safe) {
			return false
		}
		ended := count < int(size)
		latest := cols.along[size-1] // unless the members have ended
		if b.endless != nil {
			stopped := count > 0 && b.cutAtStop(m, &taken)
			if ended && !stopped {
				return false // only the ordinary loop lists a stream further
			}
			ended = stopped
		}
		for _, filter := range b.filters {
			if len(cols.Along) > 0 {
				filter(m)
			}
		}
		if len(cols.Along) > 0 {
			b.give(m, to)
		}
		if ended || cols.Doubted {
			break
		}
		if b.endless != nil && done < endless.Patience && done+size >= endless.Patience {
			b.endless.CheckEnd(m, &m.Arithmetic, m.vars, latest)
		}
		done += size
		size = min(2*size, lane.Max)
	}
	return !cols.Doubted
}

// readMembers fills buffer with the members from number start on, as far as they are listed.
func readMembers(s set.Set, start int64, buffer []int64) []int64 {
	if s.IsSpan() {
		if start > 0 && s.Lo+start-1 == s.Hi {
			return nil
		}
		buffer = buffer[:min(uint64(s.Hi-s.Lo-start), uint64(len(buffer)-1))+1]
		for i := range buffer {
			buffer[i] = s.Lo + start + int64(i)
		}
		return buffer
	}
	listed := s.List
	if s.Stream != nil {
		listed = s.Stream.Listed()
	}
	count := copy(buffer, listed[min(int(start), len(listed)):])
	return buffer[:count]
}

// cutAtStop drops the members from the first whose item takes too much, and
// reports whether one does. It doubts a member that takes less than the one before.
func (b *batch) cutAtStop(m *Machine, taken *endless.Amounts) bool {
	count := len(m.columns.Along)
	end := count
	entries := b.parts[0]
	for c, entry := range entries {
		for i, amount := range entry(m) {
			if !b.take {
				amount = m.vars[c] - amount
			}
			if endless.Shrinks(taken[c], amount, len(entries)) {
				m.columns.Doubt(i)
			}
			taken[c] = amount
			if amount > m.vars[c] {
				end = min(end, i)
			}
		}
	}
	m.columns.Along = m.columns.Along[:end]
	return end < count
}

// give hands on the options of the members. One that is no move gets a coordinate outside.
func (b *batch) give(m *Machine, to manyTaker) {
	cols := m.columns
	for len(cols.parts) < len(b.parts) {
		cols.parts = append(cols.parts, make([][]int64, m.Length))
	}
	parts := cols.parts[:len(b.parts)]
	for j, entries := range b.parts {
		for c := range m.Length {
			out := b.targets + j*m.Length + c
			switch {
			case c < len(entries) && b.take:
				parts[j][c] = remains(cols.Buffer(out), m.vars[c], entries[c](m), b.demand)
			case c < len(entries):
				parts[j][c] = entries[c](m)
			case c < m.Width:
				parts[j][c] = cols.Repeat(out, m.vars[c])
			case c == m.Width && m.HasLast:
				parts[j][c] = entries[0](m)
			default:
				parts[j][c] = cols.Repeat(out, 0) // past the first move
			}
		}
	}
	if b.demand == ir.NonZero {
		dropUnchanged(parts[0][:len(b.parts[0])], m.vars)
	}
	if slices.Max(m.vars[:m.Length]) >= lane.Safe {
		cols.DoubtAll()
	}
	m.Steps += int64(len(cols.Along)*len(parts)*m.Length) / lanesPerStep
	if !cols.Doubted && anyInside(parts) {
		to.Many(parts)
		m.gave()
	}
}

// remains sets rests to what the amounts leave of a heap. An amount that stands
// alone must meet the demand by itself.
func remains(rests []int64, heap int64, amounts []int64, demand ir.Demand) []int64 {
	alone := demand == ir.Positive
	for i, amount := range amounts {
		rests[i] = heap - amount
		if alone && !ir.Positive.MetBy(amount) {
			rests[i] = outside
		}
	}
	return rests
}

// dropUnchanged spoils the options in which no amount taken from p meets [ir.NonZero].
func dropUnchanged(options [][]int64, p []int64) {
	for i := range options[0] {
		c := 0
		for c < len(options) && !ir.NonZero.MetBy(p[c]-options[c][i]) {
			c++
		}
		if c == len(options) {
			options[0][i] = outside
		}
	}
}

func anyInside(parts [][][]int64) bool {
	for i := range parts[0][0] {
		var union int64
		for _, part := range parts {
			for _, coordinate := range part {
				union |= coordinate[i]
			}
		}
		if ir.Inside(union) {
			return true
		}
	}
	return false
}

package compile

import (
	"math"
	"slices"
)

// A bulkTaker is a [grundy.Moves] that takes many options at once: parts[j][c][i]
// is coordinate c of part j of option i.
type bulkTaker interface{ Many(parts [][][]int64) }

// fewLanes is the number of members below which columns do not pay.
const fewLanes = 8

// A batcher gives the options of a move's last for, a batch of members at a time.
type batcher struct {
	members    setFn
	guard      *guard // of a for that only its items end
	take       bool
	conditions []filter
	parts      [][]column
	targets    int  // the first of the buffers for the parts' coordinates
	otherwise  stmt // does the same, one member at a time
}

// allowed gives the tests that a strand's item is none of its exceptions.
func (s strand) allowed() (conditions []*node) {
	item := s.entries[0]
	if len(s.entries) > 1 {
		item = &node{at: s.at, op: "tuple", args: s.entries}
	}
	for _, except := range s.except {
		conditions = append(conditions, &node{at: s.at, op: "chain", ops: []string{"not in"}, args: []*node{item, except}})
	}
	return conditions
}

// batch compiles a move's last for and the ifs after it, if columns can do
// them. It returns the clauses that remain around it.
func (c *compiler) batch(mv *move) (outer []clause, batch stmt) {
	last := len(mv.clauses) - 1
	for last >= 0 && mv.clauses[last].set == nil {
		last--
	}
	if last < 0 || len(mv.parts) == 0 || c.err != nil || mv.clauses[last].set.kind().width > 1 || slices.ContainsFunc(mv.clauses[:last], clause.endless) {
		return nil, nil
	}
	cl, inner := mv.clauses[last], mv.strand
	inner.clauses = mv.clauses[last:]
	w := &widener{compiler: c, bound: map[int]column{cl.slot: func(m *machine) []int64 { return m.bulk.along }}}
	b := &batcher{members: c.members(cl), take: mv.verb == "take"}
	for _, condition := range inner.clauses[1:] {
		b.conditions = append(b.conditions, w.filter(condition.cond))
	}
	if mv.except != nil {
		for _, condition := range mv.allowed() {
			b.conditions = append(b.conditions, w.filter(condition))
		}
	}
	for _, part := range mv.parts {
		b.parts = append(b.parts, w.all(part))
	}
	b.targets = c.columns
	for range len(mv.parts) * len(c.coordinates) {
		w.newBuffer()
	}
	if w.failed {
		return nil, nil
	}
	limits := bounds{verb: mv.verb, limit: -1}
	if b.otherwise = c.loops(inner, limits, mv.body); cl.endless() {
		b.guard = c.guard(inner, 0, limits)
	}
	return mv.clauses[:last], b.emit
}

func (b *batcher) emit(m *machine) {
	to, ok := m.to.(bulkTaker)
	s := b.members(m)
	if m.err != nil || s.empty() {
		return
	}
	few := s.span() && uint64(s.hi-s.lo) < fewLanes || s.list != nil && len(s.list) < fewLanes
	// An option that is given twice counts once, so the loop may start again.
	if (!ok || few || !b.run(m, s, to)) && m.err == nil {
		b.otherwise(m)
	}
}

// run gives the options of all members, unless one is in doubt.
func (b *batcher) run(m *machine, s set, to bulkTaker) (sure bool) {
	bulk, size := m.beginBulk(), int64(lanes)
	var last reading
	if b.guard != nil {
		b.guard.test(m, s)
		size = 2 * fewLanes
		for c := range last {
			last[c] = math.MinInt64
		}
	}
	for done := int64(0); m.step(4); done, size = done+size, min(2*size, lanes) {
		bulk.along = s.slice(done, bulk.members[:size])
		ended := len(bulk.along) < int(size)
		if count := len(bulk.along); count > 0 && (bulk.along[0] < -safe || bulk.along[count-1] >= safe) {
			return false
		}
		if b.guard != nil {
			if len(bulk.along) > 0 && b.cut(m, &last) {
				ended = true
			} else if ended {
				return false // only the ordinary loop lists a stream further
			}
		}
		for _, condition := range b.conditions {
			if len(bulk.along) > 0 {
				condition(m)
			}
		}
		if len(bulk.along) > 0 {
			b.give(m, to)
		}
		if ended || bulk.doubted {
			break
		}
	}
	return !bulk.doubted
}

// slice fills buffer with the members from number start on, as far as they are listed.
func (s set) slice(start int64, buffer []int64) []int64 {
	if s.span() {
		if start > 0 && s.lo+start-1 == s.hi {
			return nil
		}
		buffer = buffer[:min(uint64(s.hi-s.lo-start), uint64(len(buffer)-1))+1]
		for i := range buffer {
			buffer[i] = s.lo + start + int64(i)
		}
		return buffer
	}
	if s.stream != nil {
		s.list = s.stream.members
	}
	return buffer[:copy(buffer, s.list[min(int(start), len(s.list)):])]
}

// cut drops the members from the first whose item takes too much, if any does.
// Like the guard, it makes sure that what is taken never shrinks.
func (b *batcher) cut(m *machine, last *reading) bool {
	count := len(m.bulk.along)
	end := count
	for c, entry := range b.parts[0] {
		for i, taken := range entry(m) {
			if !b.take {
				taken = m.vars[c] - taken
			}
			if taken < last[c] && (len(b.parts[0]) == 1 || last[c] > 0) {
				m.bulk.doubt(i)
			}
			if last[c] = taken; taken > m.vars[c] {
				end = min(end, i)
			}
		}
	}
	m.bulk.along = m.bulk.along[:end]
	return end < count
}

// give hands on the options of the members. One that is no move gets a negative coordinate.
func (b *batcher) give(m *machine, to bulkTaker) {
	bulk, width := m.bulk, len(m.start)
	for len(bulk.parts) < len(b.parts) {
		bulk.parts = append(bulk.parts, make([][]int64, width))
	}
	parts := bulk.parts[:len(b.parts)]
	for j, entries := range b.parts {
		for c := range width {
			switch out := b.targets + j*width + c; {
			case c < len(entries) && b.take:
				parts[j][c] = taking(bulk.buffer(out), m.vars[c], entries[c](m), len(entries) == 1)
			case c < len(entries):
				parts[j][c] = entries[c](m)
			case c < m.width:
				parts[j][c] = bulk.repeat(out, m.vars[c])
			case c == m.width && m.hasLast:
				parts[j][c] = entries[0](m)
			default:
				parts[j][c] = bulk.repeat(out, 0) // past the first move
			}
		}
	}
	if b.take && len(b.parts[0]) > 1 {
		dropIdle(parts[0][:len(b.parts[0])], m.vars)
	}
	if slices.Max(m.vars[:width]) >= safe {
		bulk.doubtAll()
	}
	if m.steps += int64(len(bulk.along)*len(parts)*width) / 4; !bulk.doubted {
		if anyMove(parts) {
			m.moved = true
			to.Many(parts)
		}
	}
}

// taking sets left to what the amounts leave of a heap. Alone, one below 1 is no move.
func taking(left []int64, heap int64, amounts []int64, alone bool) []int64 {
	for i, amount := range amounts {
		if left[i] = heap - amount; alone && amount < 1 {
			left[i] = -1
		}
	}
	return left
}

// dropIdle spoils the options that are the position itself.
func dropIdle(option [][]int64, p []int64) {
	for i := range option[0] {
		c := 0
		for c < len(option) && option[c][i] == p[c] {
			c++
		}
		if c == len(option) {
			option[0][i] = -1
		}
	}
}

func anyMove(parts [][][]int64) bool {
	for i := range parts[0][0] {
		var signs int64
		for _, part := range parts {
			for _, coordinate := range part {
				signs |= coordinate[i]
			}
		}
		if signs >= 0 {
			return true
		}
	}
	return false
}

package compile

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// slope is by how much n grows when the variable in slot grows by 1, or nil
// if that is not always the same.
func (c *compiler) slope(n *node, slot int) *node {
	zero, one := c.constant(n.at, 0), c.constant(n.at, 1)
	is := func(a, b *node) bool { return a.op == "const" && a.slot == b.slot }
	if !n.uses(slot) {
		return zero
	} else if n.op == "var" {
		return one
	} else if !slices.Contains([]string{"+", "-", "*", "neg"}, n.op) {
		return nil
	}
	x, y := n.args[0], n.args[len(n.args)-1]
	dx := c.slope(x, slot)
	dy := dx
	if n.op != "neg" {
		dy = c.slope(y, slot)
	}
	if n.op == "*" && x.uses(slot) {
		x, y, dy = y, x, dx
	}
	switch {
	case dx == nil || dy == nil || n.op == "*" && x.uses(slot) && y.uses(slot):
		return nil
	case n.op == "neg":
		return &node{at: n.at, op: "neg", args: []*node{dx}}
	case n.op == "*" && is(dy, one):
		return x
	case n.op == "*":
		dx = x
	case is(dy, zero):
		return dx
	}
	return &node{at: n.at, op: n.op, args: []*node{dx, dy}}
}

// A runner gives the options of a for over a span all at once, as a first
// option and a step.
type runner struct {
	at             syntax.Pos
	members        setFn
	from           *operand // the start of members, where they are A..
	slot           int
	take, endless  bool
	values, slopes [][]operand
	except         setFn // of a lone number; may be nil
	otherwise      stmt  // for a set that turns out to be no span
}

// run compiles a move's last for as a run, if its options step evenly. It
// returns the clauses that remain around it.
func (c *compiler) run(mv *move) (outer []clause, run stmt) {
	last := len(mv.clauses) - 1
	if last < 0 || mv.clauses[last].set == nil || len(mv.parts) == 0 || c.err != nil {
		return nil, nil
	}
	cl := mv.clauses[last]
	outer = mv.clauses[:last]
	if cl.set.kind().width > 1 || slices.ContainsFunc(outer, clause.endless) {
		return nil, nil
	}
	r := &runner{at: mv.at, members: c.members(cl), slot: cl.slot, take: mv.verb == "take", endless: cl.endless()}
	if r.endless && cl.set.op == ".." {
		r.from = new(c.number(cl.set.args[0]))
	}
	for _, part := range mv.parts {
		var slopes []*node
		for _, entry := range part {
			if slopes = append(slopes, c.slope(entry, cl.slot)); slopes[len(slopes)-1] == nil {
				return nil, nil
			}
		}
		mv.slope = slopes[0]
		r.values, r.slopes = append(r.values, c.numbers(part)), append(r.slopes, c.numbers(slopes))
	}
	if mv.except != nil {
		if len(mv.except) > 1 || len(mv.entries) > 1 || mv.except[0].uses(cl.slot) {
			return nil, nil
		}
		r.except = c.set(mv.except[0])
	}
	inner := mv.strand
	inner.clauses = mv.clauses[last:]
	r.otherwise = c.loops(inner, bounds{verb: mv.verb, limit: -1}, mv.body)
	return outer, r.emit
}

func (r *runner) emit(m *machine) {
	var from, to int64
	if r.from != nil {
		from, to = r.from.get(m), math.MaxInt64
	} else if s := r.members(m); s.span() {
		from, to = s.lo, s.hi
	} else {
		r.otherwise(m)
		return
	}
	if to < from {
		return
	}
	// The options are numbered from 0; those from lo to hi are moves.
	lo, hi := int64(0), int64(min(uint64(to-from), math.MaxInt64))
	grows := false
	m.vars[r.slot] = from
	// With heaps alone every coordinate is written below, so old parts will do.
	if len(m.parts) != len(r.values) || len(m.strides) != len(r.values) || len(m.start) > m.heaps {
		m.parts, m.strides = m.parts[:0], m.strides[:0]
		for j, values := range r.values {
			m.parts, m.strides = m.newPart(m.parts), m.newPart(m.strides)
			clear(m.strides[j][len(values):])
		}
	}
	for j, values := range r.values {
		first, step, slopes := m.parts[j], m.strides[j], r.slopes[j]
		for c, value := range values {
			x, by := value.get(m), slopes[c].get(m)
			if r.take {
				if x, by = m.vars[c]-x, -by; x < 0 && m.vars[c]-x < 0 {
					m.overflow(r.at)
				}
			}
			if r.endless && by > 0 && (x < m.vars[c] || len(values) == 1) {
				m.fail(r.at, "this item shrinks, so no place is safe to stop at; bound its set with upto, as in 1.. upto n")
			}
			first[c], step[c], grows = x, by, grows || by < 0
			lo, hi = atLeastZero(lo, hi, x, by)
		}
	}
	if r.endless && !grows {
		m.stalls(r.at)
	}
	if hi == math.MaxInt64 && lo <= hi {
		// Too many to count. A take loses at most the whole of the largest heap there is.
		if hi--; lo > 0 || !r.take {
			m.overflow(r.at)
		}
	}
	if m.steps += 2; lo > hi || m.err != nil {
		return
	}
	if !r.take && r.except == nil {
		m.give(r.at, lo, hi)
	} else if len(r.values[0]) == 1 {
		r.amounts(m, lo, hi)
	} else {
		r.vectors(m, lo, hi)
	}
}

// atLeastZero narrows lo..hi to the i for which x + i·by is not negative.
func atLeastZero(lo, hi, x, by int64) (int64, int64) {
	switch {
	case x < 0 && by <= 0:
		return 1, 0
	case x < 0:
		return max(lo, (-x-1)/by+1), hi
	case by == -1:
		return lo, min(hi, x)
	case by < 0:
		return lo, min(hi, x/-by)
	}
	return lo, hi
}

// amounts gives a run of single numbers, less its exceptions and, for a take,
// the amounts below 1.
func (r *runner) amounts(m *machine, lo, hi int64) {
	first, step := m.parts[0], m.strides[0]
	x, by := first[0], step[0] // the item, and its slope
	if r.take {
		x, by = m.vars[0]-x, -by
		if lo, hi = atLeastZero(lo, hi, x-1, by); m.hasLast {
			first[m.width], step[m.width] = x, by
		}
	}
	if r.except == nil || lo > hi {
		m.give(r.at, lo, hi)
		return
	}
	except := r.except(m)
	if by != 0 && (except.list != nil || except.span() && uint64(except.hi-except.lo) < 1<<12) {
		var gaps []int64
		m.each(r.at, except, func(member int64) bool {
			if distance, ok := subtract(member, x); ok && distance%by == 0 && distance/by >= lo && distance/by <= hi {
				gaps = append(gaps, distance/by)
			}
			return true
		})
		slices.Sort(gaps)
		for _, gap := range gaps {
			m.give(r.at, lo, gap-1)
			lo = gap + 1
		}
		m.give(r.at, lo, hi)
		return
	}
	for i := lo; i <= hi && m.step(3); i++ {
		if !m.has(r.at, except, []int64{x + i*by}) {
			m.give(r.at, i, i)
		}
	}
}

// vectors gives a run of takes of tuples, less the one that takes nothing.
func (r *runner) vectors(m *machine, lo, hi int64) {
	first, step, width := m.parts[0], m.strides[0], len(r.values[0])
	if m.hasLast {
		first[m.width], step[m.width] = m.vars[0]-first[0], -step[0]
	}
	gap := int64(-1) // the option that is the position itself, if all may be
	for c := range width {
		switch distance, by := m.vars[c]-first[c], step[c]; {
		case distance == 0 && by == 0:
		case by == 0 || distance != 0 && (distance < 0) != (by < 0) || distance%by != 0 || gap >= 0 && gap != distance/by:
			m.give(r.at, lo, hi)
			return
		default:
			gap = distance / by
		}
	}
	if gap >= 0 {
		m.give(r.at, lo, min(hi, gap-1))
		m.give(r.at, max(lo, gap+1), hi)
	}
}

// give hands on the options lo..hi of the run in parts and strides.
func (m *machine) give(at syntax.Pos, lo, hi int64) {
	if lo > hi || m.err != nil {
		return
	}
	if m.moved = true; lo == 0 {
		m.to.Run(hi+1, m.parts, m.strides)
		return
	}
	shift := func(steps int64) {
		for j, part := range m.parts {
			for c := range part {
				// Wrapping is harmless here unless the coordinate grows.
				if part[c] += steps * m.strides[j][c]; steps > 0 && part[c] < 0 {
					m.overflow(at)
				}
			}
		}
	}
	if shift(lo); m.err == nil {
		m.to.Run(hi-lo+1, m.parts, m.strides)
	}
	shift(-lo)
}

package eval

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// maxGaps is the longest span of exceptions that is cut out of a run member by
	// member. For a longer one it is quicker to test each option.
	maxGaps = 1 << 12
)

// A run gives the options of a for over a span all at once, as a first option and
// a step. The options are numbered from 0, and those from lo to hi are moves.
type run struct {
	at      syntax.Pos
	slot    int
	members setFunc
	from    *Number // the start of the members, where they are A..
	endless bool
	take    bool
	demand  ir.Demand
	// entries and slopes are by part, then by coordinate.
	entries, slopes [][]Number
	except          setFunc // of a lone number; may be nil
	steps           int64
	oneByOne        action // for a set that turns out to be no span
}

// run compiles the last for of a move that [ir.Move.IsRun].
func (c compiler) run(move *ir.Move, oneByOne action) action {
	clause := move.Clauses[len(move.Clauses)-1]
	r := &run{
		at:       move.At,
		slot:     clause.Slot,
		members:  c.members(clause),
		endless:  clause.IsEndless(),
		take:     move.Verb == syntax.Take,
		demand:   move.Demand,
		oneByOne: oneByOne,
		steps:    runSteps + stepsFor(clause.Set),
	}
	if r.endless && clause.Set.Form == ir.Span {
		r.from = new(c.number(clause.Set.Args[0]))
	}
	for j, part := range move.Parts {
		r.entries = append(r.entries, c.allNumbers(part))
		r.slopes = append(r.slopes, c.allNumbers(move.Slopes[j]))
		r.steps += stepsFor(part...) + stepsFor(move.Slopes[j]...)
	}
	if move.Except != nil {
		r.except = c.set(move.Except[0])
	}
	return r.list
}

func (r *run) list(m *Machine) {
	m.Steps += r.steps
	var from, to int64
	if r.from != nil {
		from = r.from.Of(m)
		to = math.MaxInt64
	} else {
		members := r.members(m)
		if !members.IsSpan() {
			r.oneByOne(m)
			return
		}
		from = members.Lo
		to = members.Hi
	}
	if to < from {
		return
	}
	m.vars[r.slot] = from
	// With heaps alone every coordinate is written below, so old parts will do.
	if len(m.out.parts) != len(r.entries) || len(m.out.strides) != len(r.entries) || m.Length > m.Heaps {
		r.makeParts(m)
	}

	lo := int64(0)
	hi := int64(min(uint64(to-from), math.MaxInt64))
	falls := false
	for j, entries := range r.entries {
		first := m.out.parts[j]
		step := m.out.strides[j]
		slopes := r.slopes[j]
		for c, entry := range entries {
			x := entry.Of(m)
			by := slopes[c].Of(m)
			if r.take {
				amount := x
				x = m.vars[c] - amount
				by = -by
				if wrapped(x, amount) {
					m.Overflow(r.at)
				}
			}
			if r.endless && by > 0 && (x < m.vars[c] || len(entries) == 1) {
				endless.FailByShrinking(&m.Arithmetic, r.at)
			}
			first[c] = x
			step[c] = by
			falls = falls || by < 0
			lo, hi = atLeastZero(lo, hi, x-ir.LeastCoordinate, by)
		}
	}
	if r.endless && !falls {
		endless.FailToGrow(&m.Arithmetic, r.at)
	}
	if hi == math.MaxInt64 && lo <= hi {
		// Too many to count. A take loses at most the whole of the largest heap there is.
		hi--
		if lo > 0 || !r.take {
			m.Overflow(r.at)
		}
	}
	switch {
	case lo > hi || m.Err != nil:
	case r.demand == ir.NonZero:
		r.giveVectors(m, lo, hi)
	case r.demand == ir.Positive || r.except != nil:
		r.giveNumbers(m, lo, hi)
	default:
		r.give(m, lo, hi)
	}
}

func (r *run) makeParts(m *Machine) {
	m.out.parts = m.out.parts[:0]
	m.out.strides = m.out.strides[:0]
	for j, entries := range r.entries {
		m.out.parts = m.addPart(m.out.parts)
		m.out.strides = m.addPart(m.out.strides)
		clear(m.out.strides[j][len(entries):])
	}
}

// atLeastZero narrows lo..hi to the i for which x + i·by is not negative.
func atLeastZero(lo, hi, x, by int64) (int64, int64) {
	switch {
	case x < 0 && by <= 0:
		return 1, 0
	case x < 0:
		return max(lo, (-x-1)/by+1), hi
	case by == -1: // the common case needs no division
		return lo, min(hi, x)
	case by < 0:
		return lo, min(hi, x/-by)
	}
	return lo, hi
}

// giveNumbers gives a run whose item is one number, less its exceptions and the
// amounts that are no moves.
func (r *run) giveNumbers(m *Machine, lo, hi int64) {
	first := m.out.parts[0]
	step := m.out.strides[0]
	item := first[0]
	slope := step[0]
	if r.demand == ir.Positive {
		item = m.vars[0] - item
		slope = -slope
		lo, hi = atLeastZero(lo, hi, item-ir.LeastAmount, slope)
		if m.HasLast {
			first[m.Width] = item
			step[m.Width] = slope
		}
	}
	if r.except == nil || lo > hi {
		r.give(m, lo, hi)
		return
	}
	r.giveExcept(m, lo, hi, item, slope)
}

// giveExcept gives the options i for which item + i·slope is no exception.
func (r *run) giveExcept(m *Machine, lo, hi, item, slope int64) {
	except := r.except(m)
	few := except.List != nil || except.IsSpan() && uint64(except.Hi-except.Lo) < maxGaps
	if slope == 0 || !few {
		for i := lo; i <= hi && m.Step(loopSteps); i++ {
			if !except.Has(&m.Arithmetic, r.at, []int64{item + i*slope}) {
				r.give(m, i, i)
			}
		}
		return
	}
	var gaps []int64
	except.Each(&m.Arithmetic, r.at, func(member int64) bool {
		distance, ok := number.Subtract(member, item)
		if ok && distance%slope == 0 && distance/slope >= lo && distance/slope <= hi {
			gaps = append(gaps, distance/slope)
		}
		return true
	})
	slices.Sort(gaps)
	for _, gap := range gaps {
		r.give(m, lo, gap-1)
		lo = gap + 1
	}
	r.give(m, lo, hi)
}

// giveVectors gives a run of takes of tuples, less the one that takes nothing.
func (r *run) giveVectors(m *Machine, lo, hi int64) {
	first := m.out.parts[0]
	step := m.out.strides[0]
	if m.HasLast {
		first[m.Width] = m.vars[0] - first[0]
		step[m.Width] = -step[0]
	}
	gap := int64(-1) // the option that is the position itself; while it is -1, all of them are
	for c := range r.entries[0] {
		distance := m.vars[c] - first[c]
		by := step[c]
		if distance == 0 && by == 0 {
			continue
		}
		returns := by != 0 && (distance == 0 || (distance < 0) == (by < 0)) && distance%by == 0
		if !returns || gap >= 0 && gap != distance/by {
			r.give(m, lo, hi)
			return
		}
		gap = distance / by
	}
	if gap >= 0 {
		r.give(m, lo, min(hi, gap-1))
		r.give(m, max(lo, gap+1), hi)
	}
}

// give hands on the options lo..hi.
func (r *run) give(m *Machine, lo, hi int64) {
	if lo > hi || m.Err != nil {
		return
	}
	if lo == 0 {
		m.out.to.Run(hi+1, m.out.parts, m.out.strides)
		m.gave()
		return
	}
	r.shift(m, lo)
	if m.Err == nil {
		m.out.to.Run(hi-lo+1, m.out.parts, m.out.strides)
	}
	r.shift(m, -lo)
	m.gave()
}

// shift moves the first option along the run.
func (r *run) shift(m *Machine, steps int64) {
	for j, part := range m.out.parts {
		for c := range part {
			part[c] += steps * m.out.strides[j][c]
			// Wrapping is harmless here unless the coordinate grows.
			if steps > 0 && part[c] < 0 {
				m.Overflow(r.at)
			}
		}
	}
}

package compile

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A guard ends a for over a set with no end, at the first member for which the
// item takes too much. That is right only if what it takes keeps growing, so
// the guard tests that: on the way, a little beyond, and by leaps.
type guard struct {
	at     syntax.Pos
	slot   int
	takes  []operand
	most   []int // the slots of what there is to take
	same   bool  // whether the test comes out the same everywhere
	tested int   // the cache that then says it was passed
}

func (c *compiler) endlessLoop(s strand, index int, b bounds, body stmt) stmt {
	g, members := c.guard(s, index, b), c.set(s.clauses[index].set)
	return func(m *machine) {
		source := members(m)
		g.test(m, source)
		g.run(m, source, body)
	}
}

func (c *compiler) guard(s strand, index int, b bounds) *guard {
	cl := s.clauses[index]
	if b.verb == "" && b.limit < 0 {
		c.noEnd(cl.set.at)
	}
	g := &guard{at: s.at, slot: cl.slot, same: cl.set.constant(), tested: c.newCache()}
	for i, entry := range s.entries {
		// An entry that runs over a later set is as small as that set's start.
		for _, later := range s.clauses[index+1:] {
			if later.set == nil || !entry.uses(later.slot) {
				continue
			}
			if later.name == nil && later.set.op == ".." {
				entry = later.set.args[0]
				if b.verb == "move" {
					entry = later.set.args[len(later.set.args)-1]
				}
			} else if entry = nil; later.name != nil || later.set.uses(cl.slot) {
				c.noEnd(cl.set.at)
			}
			break
		}
		if entry == nil {
			continue
		}
		switch b.verb {
		case "move":
			entry = &node{at: entry.at, op: "-", args: []*node{{op: "coordinate", slot: i}, entry}}
		case "":
			i = b.limit
		}
		g.takes, g.most = append(g.takes, c.number(entry)), append(g.most, i)
		d := entry.depends()
		g.same = g.same && !d.coordinates && !slices.ContainsFunc(d.vars, func(slot int) bool { return slot != cl.slot })
	}
	return g
}

func (g *guard) test(m *machine, source set) {
	if m.caches[g.tested].epoch != 1 {
		if g.lookAhead(m, source, g.same); g.same {
			m.caches[g.tested].epoch = m.stamp(true)
		}
	}
}

// A reading is what an item takes from each coordinate.
type reading [maxCoordinates]int64

// read takes the next reading, for the member k, and checks it against the last.
func (g *guard) read(m *machine, k int64, last *reading, first bool) (beyond bool) {
	m.vars[g.slot] = k
	for c, take := range g.takes {
		x := m.small(g.at, take.get(m))
		if m.err != nil {
			return true
		}
		// With several coordinates, one may gain what another loses.
		if !first && x < last[c] && (len(g.takes) == 1 || last[c] > 0) {
			m.fail(g.at, "this item shrinks from %d to %d, so no place is safe to stop at; bound its set with upto, as in 1.. upto n", last[c], x)
		}
		last[c], beyond = x, beyond || x > m.vars[g.most[c]]
	}
	return beyond
}

func (g *guard) run(m *machine, source set, body stmt) {
	var last reading
	first, ended, ahead := true, false, 0
	m.each(g.at, source, func(k int64) bool {
		if ended {
			ahead++
			return m.probe(1000, func() { g.read(m, k, &last, false) }) && ahead < 4
		}
		if ended = g.read(m, k, &last, first); !ended && m.err == nil {
			body(m)
		}
		first = false
		return true
	})
}

// lookAhead tests the first members one by one, then ever further ones, until
// the numbers or the steps run out. It looks harder if it need look only once.
func (g *guard) lookAhead(m *machine, source set, once bool) {
	count, steps := int64(16), int64(4000)
	if once {
		count, steps = 4096, 1_000_000
	}
	var last, halfway reading
	var k, seen int64
	finished := m.probe(steps, func() {
		m.each(g.at, source, func(x int64) bool {
			g.read(m, x, &last, seen == 0)
			if k, seen = x, seen+1; seen == count/2 {
				halfway = last
			}
			return seen < count
		})
		for leap := count; source.span() && m.step(3) && leap < math.MaxInt64/4 && k < math.MaxInt64/2; leap *= 2 {
			if g.read(m, k+leap+leap>>5%7, &last, false); leap == 1<<32 {
				halfway = last
			}
		}
	})
	grows := seen < count || !once && !source.span() // too few members to tell
	for c := range g.takes {
		grows = grows || last[c] > halfway[c]
	}
	if finished && !grows {
		m.stalls(g.at)
	}
}

func (m *machine) stalls(at syntax.Pos) {
	m.fail(at, "what this item takes does not grow without bound, so its for would never end; bound the set with upto, as in 1.. upto n")
}

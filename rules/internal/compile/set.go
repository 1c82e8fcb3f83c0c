package compile

import (
	"math"
	"slices"
	"sort"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A set is a stream, a list, or if it has neither, the span lo..hi.
type set struct {
	lo, hi int64
	list   []int64 // ascending; tuples lie end to end
	stream *stream
}

func emptySet() set { return set{lo: 1} }

func listed(members []int64) set {
	if len(members) == 0 {
		return emptySet()
	}
	return set{list: members}
}

func (s set) span() bool { return s.list == nil && s.stream == nil }

func (s set) empty() bool { return s.span() && s.hi < s.lo }

// A stream is a set with no end, listed as far as it has been needed.
type stream struct {
	members []int64
	known   int64 // all members up to this are listed
	list    func(m *machine, limit int64) []int64
	has     func(m *machine, x int64) bool // optional, for a test without a list
}

// upTo is the members of s that are at most limit.
func (m *machine) upTo(s set, limit int64) set {
	members := s.list
	if t := s.stream; t != nil {
		if t.known < limit {
			further := max(limit, t.known+min(max(t.known, 0), math.MaxInt64-max(t.known, 0), 1<<24))
			if members := t.list(m, further); m.err == nil {
				t.members, t.known = members, further
			}
		}
		members = t.members
	} else if s.span() {
		return set{lo: s.lo, hi: min(s.hi, limit)}
	}
	return listed(members[:sort.Search(len(members), func(i int) bool { return m.compare(members[i], limit) > 0 })])
}

// has reports whether a number or a tuple is in s.
func (m *machine) has(at syntax.Pos, s set, x []int64) bool {
	m.steps += 3
	switch {
	case s.span():
		return m.compare(s.lo, x[0]) <= 0 && (s.hi == math.MaxInt64 || m.compare(x[0], s.hi) <= 0)
	case s.stream != nil && s.stream.has != nil:
		return s.stream.has(m, x[0])
	case s.stream != nil:
		s = m.upTo(s, m.small(at, x[0]))
		return s.list != nil && s.list[len(s.list)-1] == x[0]
	}
	_, found := sort.Find(len(s.list)/len(x), func(i int) int {
		return slices.CompareFunc(x, s.list[i*len(x):][:len(x)], m.compare)
	})
	return found
}

// each visits a set of numbers in ascending order until visit returns false.
func (m *machine) each(at syntax.Pos, s set, visit func(x int64) bool) {
	if s.span() {
		for x := s.lo; x <= s.hi && m.step(2) && visit(x) && x < s.hi; {
			x++
		}
		return
	}
	for done, limit := 0, int64(64); m.room(at, done); limit += min(limit, math.MaxInt64-limit) {
		members := s.list
		if s.stream != nil {
			members = m.upTo(s, limit).list
		}
		for ; done < len(members); done++ {
			if !m.step(2) || !visit(members[done]) {
				return
			}
		}
		if s.stream == nil || limit == math.MaxInt64 {
			return
		}
	}
}

type setFn func(m *machine) set

// finiteSet compiles a set that must have an end.
func (c *compiler) finiteSet(n *node) setFn {
	if n.kind().endless {
		c.noEnd(n.at)
	}
	return c.set(n)
}

func (c *compiler) noEnd(at syntax.Pos) {
	c.fail(at, "a set with no end can only be an item of take, the right side of in, or the one for of a take line, a move line or a {…}; bound it with upto, as in primes upto n")
}

// set compiles a node that must be a set.
func (c *compiler) set(n *node) setFn {
	if n.contents != nil {
		return n.contents
	}
	if k := n.kind(); !k.set && k.width != 0 {
		c.fail(n.at, "a set is needed here, such as a..b or {a, b}")
		return nil
	}
	fn := c.setOperation(n)
	if n.contents = fn; len(n.depends().vars) == 0 && n.op != ".." && (n.op != "call" || n.fn.role != "param" || n.kind().endless) {
		index, constant := c.newCache(), n.constant()
		n.contents = func(m *machine) set {
			entry := &m.caches[index]
			if entry.epoch != 1 && entry.epoch != m.epoch {
				entry.set = fn(m)
				if entry.epoch = m.stamp(constant); entry.epoch == 1 && len(entry.set.list) > 1<<14 {
					m.hold(8 * int64(len(entry.set.list)))
				}
			}
			return entry.set
		}
	}
	return n.contents
}

func (c *compiler) setOperation(n *node) setFn {
	switch n.op {
	case "call":
		if n.fn.role == "param" && !n.kind().endless {
			return func(m *machine) set { return m.sets[n.fn.index] }
		}
		call := c.call(n)
		return func(m *machine) set { return call(m).set }
	case "?":
		test, x, y := c.condition(n.args[0]), c.set(n.args[1]), c.set(n.args[2])
		if a, b := n.args[1].kind().width, n.args[2].kind().width; a != b && a*b != 0 {
			c.fail(n.at, "the two choices have members of different lengths")
		}
		return func(m *machine) set {
			if test.get(m) != 0 {
				return x(m)
			}
			return y(m)
		}
	case "..":
		lo := c.number(n.args[0])
		if len(n.args) == 1 {
			return func(m *machine) set { return set{lo: m.small(n.at, lo.get(m)), hi: math.MaxInt64} }
		}
		hi := c.number(n.args[1])
		return func(m *machine) set { return set{lo: m.small(n.at, lo.get(m)), hi: m.small(n.at, hi.get(m))} }
	case "upto":
		contents, limit := c.set(n.args[0]), c.number(n.args[1])
		if n.args[0].kind().width > 1 {
			c.fail(n.at, "upto needs a set of numbers, not of tuples")
		}
		return func(m *machine) set { return m.upTo(contents(m), m.small(n.at, limit.get(m))) }
	case "tuple":
		return c.braces(&node{at: n.at, op: "list", list: &list{items: []*node{n}}})
	case "list":
		return c.braces(n)
	}
	return c.builtinSet(n)
}

// A collector gathers the members of a set in braces.
type collector struct{ members []int64 }

func (c *compiler) braces(n *node) setFn {
	l, k := n.list, n.kind()
	if len(l.items) == 1 && l.except == nil && l.clauses == nil && l.items[0].kind().set && l.items[0].op != "tuple" {
		return c.set(l.items[0])
	}
	limit, width := -1, max(k.width, 1)
	if k.endless {
		if limit = c.newSlots(1); width > 1 {
			c.noEnd(n.at)
		}
	}
	var parts []stmt
	for _, s := range c.strands(n, func(int) int { return limit }) {
		if len(s.entries) != width {
			c.fail(s.at, "this member has %d number(s), and another has %d", len(s.entries), width)
		}
		values := c.numbers(s.entries)
		parts = append(parts, c.loops(s, bounds{limit: limit}, func(m *machine) {
			list := m.listing
			for _, value := range values {
				x := value.get(m)
				list.members = append(list.members, x)
			}
			if m.steps += 8; len(list.members)&0x3fff < width {
				m.room(n.at, len(list.members))
			}
		}))
	}
	collect := func(m *machine) set {
		outer, list := m.listing, &collector{}
		m.listing = list
		m.step(10 + int64(len(parts)))
		for _, part := range parts {
			part(m)
		}
		m.listing = outer
		return listed(m.distinct(list.members, width))
	}
	if !k.endless {
		return collect
	}
	return func(m *machine) set {
		// The members are listed later, when the variables may have moved on.
		vars, epoch := slices.Clone(m.vars), m.epoch
		m.step(int64(len(vars)))
		return set{stream: &stream{known: math.MinInt64, list: func(m *machine, to int64) []int64 {
			outer, outerEpoch := m.vars, m.epoch
			m.vars, m.epoch, vars[limit] = vars, epoch, to
			members := m.upTo(collect(m), to).list
			m.vars, m.epoch = outer, outerEpoch
			return members
		}}}
	}
}

// distinct sorts numbers or tuples and drops repeats.
func (m *machine) distinct(members []int64, width int) []int64 {
	switch {
	case m.err != nil:
		return nil
	case width == 1 && m.exact:
		slices.SortFunc(members, m.compare)
	case width == 1:
		slices.Sort(members)
	default:
		tuples := slices.Collect(slices.Chunk(members, width))
		slices.SortFunc(tuples, func(a, b []int64) int { return slices.CompareFunc(a, b, m.compare) })
		return slices.Concat(slices.CompactFunc(tuples, slices.Equal)...)
	}
	return slices.Compact(members)
}

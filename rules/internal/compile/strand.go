package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A stmt is run for its effect.
type stmt func(m *machine)

// A strand is one item of a list, with all the clauses that govern it, and
// with every set in it turned into a further for. Its entries are numbers.
type strand struct {
	at      syntax.Pos
	clauses []clause
	entries []*node
	except  []*node
}

// strands takes a list apart. Lists written inside it dissolve into it, so
// repeated members stay. clip gives, for each entry, the slot of a bound above
// which it does not matter, or -1.
func (c *compiler) strands(n *node, clip func(entry int) int) (all []strand) {
	l := n.list
	fors := 0
	for _, cl := range l.clauses {
		if cl.set != nil {
			fors++
		}
	}
	for _, cl := range l.clauses {
		if cl.set != nil && cl.set.kind().width > 1 {
			c.fail(cl.set.at, "for needs a set of numbers, not of tuples")
		} else if cl.set != nil && cl.set.kind().endless && fors > 1 {
			c.noEnd(cl.set.at)
		}
	}
	for _, item := range l.items {
		if item.truth() {
			c.fail(item.at, "this is a truth value, 0 or 1, and not an item: separate items by commas, and put a condition after if")
		}
		inner := []strand{c.strand(item, clip)}
		if item.op == "list" {
			inner = c.strands(item, clip)
		}
		for _, s := range inner {
			if c.governed += len(l.clauses); c.governed > maxGoverned {
				c.err = cmp.Or(c.err, error(&grundy.LimitError{Reason: fmt.Sprintf("%s has more than %d pairs of an item and a for or if", c.src.Name, maxGoverned)}))
				return nil
			}
			s.clauses = slices.Concat(l.clauses, s.clauses)
			if l.except != nil {
				s.except = append(slices.Clip(s.except), l.except)
			}
			all = append(all, s)
		}
	}
	return all
}

func (c *compiler) strand(item *node, clip func(entry int) int) strand {
	s, entries := strand{at: item.at}, []*node{item}
	if item.op == "tuple" {
		entries = item.args
	}
	for _, entry := range entries {
		k := entry.kind()
		if !k.set || item.op == "list" {
			s.entries = append(s.entries, entry)
			continue
		}
		cl := clause{set: entry, slot: c.newSlots(max(k.width, 1)), clip: -1}
		if k.width <= 1 {
			cl.clip = clip(len(s.entries))
		}
		if k.endless && cl.clip < 0 {
			c.noEnd(entry.at)
		}
		s.clauses = append(s.clauses, cl)
		for i := range max(k.width, 1) {
			s.entries = append(s.entries, &node{at: entry.at, op: "var", slot: cl.slot + i})
		}
	}
	return s
}

// endless reports whether a clause is a for that only its items can end.
func (cl clause) endless() bool { return cl.set != nil && cl.clip < 0 && cl.set.kind().endless }

// bounds says what ends an endless for: entries that take more than the
// position has, that leave less than nothing, or that pass the slot limit.
type bounds struct {
	verb  string // take or move; empty for a set
	limit int
}

// loops compiles a strand's clauses and exceptions around a body.
func (c *compiler) loops(s strand, b bounds, body stmt) stmt {
	for _, except := range s.except {
		excluded, inner := c.member(s.entries, except), body
		body = func(m *machine) {
			if !excluded(m) {
				inner(m)
			}
		}
	}
	for i, cl := range slices.Backward(s.clauses) {
		switch {
		case cl.set == nil:
			test, inner := c.condition(cl.cond), body
			body = func(m *machine) {
				if test.get(m) != 0 && m.err == nil {
					inner(m)
				}
			}
		case cl.endless():
			body = c.endlessLoop(s, i, b, body)
		default:
			body = c.loop(cl, body)
		}
	}
	return body
}

// members compiles the set of a for, cut off at its clip.
func (c *compiler) members(cl clause) setFn {
	contents := c.set(cl.set)
	if cl.clip < 0 {
		return contents
	}
	return func(m *machine) set { return m.upTo(contents(m), m.vars[cl.clip]) }
}

func (c *compiler) loop(cl clause, body stmt) stmt {
	members, slot, width := c.members(cl), cl.slot, max(cl.set.kind().width, 1)
	return func(m *machine) {
		s := members(m)
		if s.span() {
			for x := s.lo; x <= s.hi && m.step(3); x++ {
				m.vars[slot] = x
				if body(m); x == math.MaxInt64 {
					return
				}
			}
		}
		for rest := s.list; len(rest) >= width && m.step(3); rest = rest[width:] {
			for i := range width {
				m.vars[slot+i] = rest[i]
			}
			body(m)
		}
	}
}

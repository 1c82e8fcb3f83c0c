package eval

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/set"
)

const (
	// The cost of making a list, and of keeping and sorting each member.
	listSteps   = 10
	memberSteps = 8
)

// A setFunc is a compiled set.
type setFunc func(m *Machine) set.Set

func (c compiler) set(n *ir.Node) setFunc {
	compiled, ok := c.sets[n]
	if ok {
		return compiled
	}
	compiled = c.setOperation(n)
	cheap := n.Form == ir.Span || n.Form == ir.Call && n.Func.IsBound()
	if len(n.Vars) == 0 && !cheap {
		compiled = c.cachedSet(compiled, n.IsConstant())
	}
	c.sets[n] = compiled
	return compiled
}

func (c compiler) cachedSet(evaluate setFunc, constant bool) setFunc {
	index := c.newCache()
	return func(m *Machine) set.Set {
		entry := &m.caches[index]
		if m.isFresh(entry) {
			return entry.set
		}
		entry.set = evaluate(m)
		entry.epoch = m.lifetime(constant)
		if entry.epoch == forever && len(entry.set.List) > effort.LongList {
			m.Hold(effort.NumberBytes * int64(len(entry.set.List)))
		}
		return entry.set
	}
}

func (c compiler) setOperation(n *ir.Node) setFunc {
	switch {
	case n.Form == ir.Call && n.Func.IsBound():
		index := n.Func.Index
		return func(m *Machine) set.Set { return m.game.Values[index].Set }
	case n.Form == ir.Call:
		call := c.call(n)
		return func(m *Machine) set.Set { return call(m).set }
	case n.Form == ir.Choice:
		return c.setChoice(n)
	case n.Form == ir.Span:
		return c.span(n)
	case n.Is(op.UpTo):
		members := c.set(n.Args[0])
		limit := c.number(n.Args[1])
		return func(m *Machine) set.Set { return members(m).UpTo(&m.Arithmetic, m.Small(n.At, limit.Of(m))) }
	case n.Form == ir.Apply && len(n.Args) == 0:
		return func(m *Machine) set.Set { return n.Op.Set(&m.Arithmetic, n.At, 0) }
	case n.Form == ir.Apply:
		arg := c.number(n.Args[0])
		return func(m *Machine) set.Set { return n.Op.Set(&m.Arithmetic, n.At, arg.Of(m)) }
	case n.Members.Same != nil:
		return c.set(n.Members.Same)
	case n.Type.Endless:
		return listLater(c.collect(n), n.Members.Limit)
	}
	return c.collect(n)
}

func (c compiler) setChoice(n *ir.Node) setFunc {
	test := c.number(n.Args[0])
	then := c.set(n.Args[1])
	otherwise := c.set(n.Args[2])
	return func(m *Machine) set.Set {
		if test.Of(m) != 0 {
			return then(m)
		}
		return otherwise(m)
	}
}

func (c compiler) span(n *ir.Node) setFunc {
	lo := c.number(n.Args[0])
	if len(n.Args) == 1 {
		return func(m *Machine) set.Set { return set.From(m.Small(n.At, lo.Of(m))) }
	}
	hi := c.number(n.Args[1])
	return func(m *Machine) set.Set {
		return set.Set{Lo: m.Small(n.At, lo.Of(m)), Hi: m.Small(n.At, hi.Of(m))}
	}
}

// collect compiles the listing of a set in braces.
func (c compiler) collect(n *ir.Node) setFunc {
	width := n.Type.MemberWidth()
	var items []action
	for _, item := range n.Members.Items {
		entries := c.allNumbers(item.Entries)
		items = append(items, c.loops(item, func(m *Machine) {
			members := m.listing
			for _, entry := range entries {
				x := entry.Of(m)
				*members = append(*members, x)
			}
			m.Steps += memberSteps
			if uint(len(*members))%effort.LongList < uint(width) {
				m.Room(n.At, len(*members))
			}
		}))
	}
	return func(m *Machine) set.Set {
		var members []int64
		outer := m.listing
		m.listing = &members
		m.Step(listSteps + int64(len(items)))
		for _, item := range items {
			item(m)
		}
		m.listing = outer
		return set.Of(set.Distinct(&m.Arithmetic, members, width))
	}
}

// listLater makes a set with no end from one that is listed up to the slot limit.
// The variables may have moved on by the time it is listed, so it keeps a copy.
func listLater(collect setFunc, limit int) setFunc {
	return func(m *Machine) set.Set {
		vars := slices.Clone(m.vars)
		epoch := m.epoch
		m.Step(int64(len(vars)))
		return set.Endless(func(to int64) []int64 {
			outerVars := m.vars
			outerEpoch := m.epoch
			m.vars = vars
			m.epoch = epoch
			m.vars[limit] = to
			members := collect(m).UpTo(&m.Arithmetic, to).List
			m.vars = outerVars
			m.epoch = outerEpoch
			return members
		})
	}
}

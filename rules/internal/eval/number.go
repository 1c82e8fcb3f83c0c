package eval

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
)

// A Number is a compiled expression: the result of a closure, or if it has none, a slot.
type Number struct {
	closure numberFunc
	slot    int
}

type numberFunc = func(m *Machine) int64

// Of evaluates the number on a machine.
func (n Number) Of(m *Machine) int64 {
	if n.closure == nil {
		return m.vars[n.slot]
	}
	return n.closure(m)
}

func (c compiler) number(n *ir.Node) Number {
	compiled, ok := c.numbers[n]
	if ok {
		return compiled
	}
	switch {
	case n.Form == ir.Const || n.Form == ir.Coordinate || n.Form == ir.Variable:
		compiled.slot = n.Slot
	case n.Form == ir.Call && n.Func.Role == ir.Parameter:
		compiled.slot = n.Func.Slot
	case worthCaching(n):
		compiled.closure = c.cachedNumber(n)
	default:
		compiled.closure = c.operation(n)
	}
	c.numbers[n] = compiled
	return compiled
}

func (c compiler) allNumbers(nodes []*ir.Node) []Number {
	all := make([]Number, len(nodes))
	for i, n := range nodes {
		all[i] = c.number(n)
	}
	return all
}

// worthCaching reports whether a number never changes, or is dear and does not change in a loop.
func worthCaching(n *ir.Node) bool {
	dear := n.Form == ir.Call || len(n.Args) == 1 && n.Args[0].Type.Set
	return n.IsConstant() || dear && len(n.Vars) == 0
}

func (c compiler) cachedNumber(n *ir.Node) numberFunc {
	evaluate := c.operation(n)
	index := c.newCache()
	constant := n.IsConstant()
	return func(m *Machine) int64 {
		entry := &m.caches[index]
		if !m.isFresh(entry) {
			entry.number = evaluate(m)
			entry.epoch = m.lifetime(constant)
		}
		return entry.number
	}
}

func (c compiler) operation(n *ir.Node) numberFunc {
	switch n.Form {
	case ir.Big:
		return func(m *Machine) int64 { return m.FromBig(n.At, n.Big) }
	case ir.Call:
		call := c.call(n)
		return func(m *Machine) int64 { return call(m).number }
	case ir.Chain:
		return c.chain(n.Links)
	case ir.Choice:
		return c.choice(n)
	}
	switch {
	case n.Op.Class == op.Special:
		return c.special(n)
	case n.Op.Class == op.Aggregate:
		return c.aggregate(n)
	case len(n.Args) == 1:
		return c.unary(n)
	}
	return c.binary(n)
}

func (c compiler) choice(n *ir.Node) numberFunc {
	test := c.number(n.Args[0])
	then := c.number(n.Args[1])
	otherwise := c.number(n.Args[2])
	return func(m *Machine) int64 {
		if test.Of(m) != 0 {
			return then.Of(m)
		}
		return otherwise.Of(m)
	}
}

func (c compiler) special(n *ir.Node) numberFunc {
	args := c.allNumbers(n.Args)
	x := args[0]
	y := args[len(args)-1]
	switch n.Op.Name {
	case op.Not:
		return func(m *Machine) int64 { return number.Truth(x.Of(m) == 0) }
	case op.And:
		return func(m *Machine) int64 { return number.Truth(x.Of(m) != 0 && y.Of(m) != 0) }
	case op.Or:
		return func(m *Machine) int64 { return number.Truth(x.Of(m) != 0 || y.Of(m) != 0) }
	case op.Pick:
		choices := args[1:]
		return func(m *Machine) int64 {
			index := x.Of(m)
			if !op.Picks(&m.Arithmetic, n.At, index, len(choices)) {
				return 0
			}
			return choices[index].Of(m)
		}
	}
	return func(m *Machine) int64 { return m.Fail(n.At, "the engine cannot evaluate %s", n.Op.Name) }
}

// quickOf is the Quick of an operator, or one that always declines.
func quickOf(o *op.Op) func(x, y int64) (int64, bool) {
	if o.Quick == nil {
		return func(_, _ int64) (int64, bool) { return 0, false }
	}
	return o.Quick
}

func (c compiler) unary(n *ir.Node) numberFunc {
	arg := c.number(n.Args[0])
	quick := quickOf(n.Op)
	return func(m *Machine) int64 {
		x := arg.Of(m)
		if result, ok := quick(x, 0); ok {
			m.Steps += op.QuickSteps
			return result
		}
		return m.exactly(n, x, 0)
	}
}

// binary has the commonest operators inlined, which makes them too cheap to count as steps.
func (c compiler) binary(n *ir.Node) numberFunc {
	left := c.number(n.Args[0])
	right := c.number(n.Args[1])
	switch n.Op.Name {
	case op.Add:
		return func(m *Machine) int64 {
			x := left.Of(m)
			y := right.Of(m)
			if result, ok := number.Add(x, y); ok {
				return result
			}
			return m.exactly(n, x, y)
		}
	case op.Subtract:
		return func(m *Machine) int64 {
			x := left.Of(m)
			y := right.Of(m)
			if result, ok := number.Subtract(x, y); ok {
				return result
			}
			return m.exactly(n, x, y)
		}
	case op.Multiply:
		return func(m *Machine) int64 {
			x := left.Of(m)
			y := right.Of(m)
			if result, ok := number.Multiply(x, y); ok {
				return result
			}
			return m.exactly(n, x, y)
		}
	case op.Divide:
		return func(m *Machine) int64 {
			x := left.Of(m)
			y := right.Of(m)
			if result, ok := op.QuickDivide(x, y); ok {
				return result
			}
			return m.exactly(n, x, y)
		}
	case op.Remainder:
		return func(m *Machine) int64 {
			x := left.Of(m)
			y := right.Of(m)
			if result, ok := op.QuickRemainder(x, y); ok {
				return result
			}
			return m.exactly(n, x, y)
		}
	}
	quick := quickOf(n.Op)
	return func(m *Machine) int64 {
		x := left.Of(m)
		y := right.Of(m)
		if result, ok := quick(x, y); ok {
			m.Steps += op.QuickSteps
			return result
		}
		return m.exactly(n, x, y)
	}
}

func (m *Machine) exactly(n *ir.Node, x, y int64) int64 {
	return n.Op.ApplyExact(&m.Arithmetic, n.At, x, y)
}

func (c compiler) aggregate(n *ir.Node) numberFunc {
	if len(n.Args) == 1 {
		members := c.set(n.Args[0])
		width := n.Args[0].Type.MemberWidth()
		return func(m *Machine) int64 { return n.Op.OfSet(&m.Arithmetic, n.At, members(m), width) }
	}
	args := c.allNumbers(n.Args)
	combine := n.Op.Combine
	return func(m *Machine) int64 {
		result := args[0].Of(m)
		for _, arg := range args[1:] {
			result = combine(&m.Arithmetic, n.At, result, arg.Of(m))
		}
		return result
	}
}

func (c compiler) chain(links []ir.Link) numberFunc {
	tests := make([]numberFunc, len(links))
	for i, link := range links {
		tests[i] = c.link(link)
	}
	if len(tests) == 1 {
		return tests[0]
	}
	return func(m *Machine) int64 {
		if !m.Step(int64(len(tests))) {
			return 0
		}
		for _, test := range tests {
			if test(m) == 0 {
				return 0
			}
		}
		return 1
	}
}

func (c compiler) link(link ir.Link) numberFunc {
	if link.Entries != nil {
		isMember := c.member(link.Entries, link.Right)
		want := link.WantsMember()
		return func(m *Machine) int64 { return number.Truth(isMember(m) == want) }
	}
	left := c.number(link.Left)
	right := c.number(link.Right)
	accepts := link.Op.Accepts
	switch {
	case accepts == op.Equal:
		return func(m *Machine) int64 { return number.Truth(left.Of(m) == right.Of(m)) }
	case accepts == op.Unequal:
		return func(m *Machine) int64 { return number.Truth(left.Of(m) != right.Of(m)) }
	case accepts&op.Greater != 0:
		return below(right, left, accepts&op.Equal != 0)
	}
	return below(left, right, accepts&op.Equal != 0)
}

func below(lower, upper Number, orEqual bool) numberFunc {
	return func(m *Machine) int64 {
		m.Steps++
		x := lower.Of(m)
		y := upper.Of(m)
		if min(x, y) < number.Least {
			x = int64(m.Compare(x, y))
			y = 0
		}
		return number.Truth(x < y || orEqual && x == y)
	}
}

// member compiles the test that a number or a tuple is in a set.
func (c compiler) member(entries []*ir.Node, of *ir.Node) func(*Machine) bool {
	values := c.allNumbers(entries)
	members := c.set(of)
	if slots, ok := c.slotsOf(of); ok && len(values) == 1 {
		return func(m *Machine) bool {
			x := values[0].Of(m)
			return slices.ContainsFunc(slots, func(slot int) bool { return m.vars[slot] == x })
		}
	}
	return func(m *Machine) bool {
		base := m.push(values)
		s := members(m)
		found := s.Has(&m.Arithmetic, of.At, m.stack[base:])
		m.stack = m.stack[:base]
		return found
	}
}

// slotsOf finds the members of a short set of plain numbers, such as {1, n}, which need not be listed.
func (c compiler) slotsOf(set *ir.Node) (slots []int, ok bool) {
	const mostSlots = 4
	if set.Members == nil || set.Members.Same != nil || len(set.Members.Items) > mostSlots {
		return nil, false
	}
	for _, item := range set.Members.Items {
		if len(item.Entries) != 1 || item.Clauses != nil || item.Except != nil {
			return nil, false
		}
		member := c.number(item.Entries[0])
		if member.closure != nil {
			return nil, false
		}
		slots = append(slots, member.slot)
	}
	return slots, true
}

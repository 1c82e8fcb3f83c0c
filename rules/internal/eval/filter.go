package eval

import (
	"math/bits"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/op"
)

// maskLanes is how many lanes are compared into one word.
const maskLanes = 64

// filter compiles an action that drops the lanes for which a condition fails.
func (v *vectorizer) filter(n *ir.Node) action {
	if n.Is(op.And) { // the second then sees only what the first lets through
		first := v.filter(n.Args[0])
		second := v.filter(n.Args[1])
		return func(m *Machine) {
			first(m)
			if len(m.columns.Along) > 0 {
				second(m)
			}
		}
	}
	if n.Form == ir.Chain && len(n.Links) == 1 && n.Links[0].Entries == nil {
		link := n.Links[0]
		return keepWhere(v.column(link.Left), link.Op.Accepts, v.column(link.Right))
	}
	value := v.column(n)
	zeros := v.newBuffers(1)
	return keepWhere(value, op.Unequal, func(m *Machine) []int64 { return m.columns.Repeat(zeros, 0) })
}

// keepWhere keeps the lanes in which two columns stand in an order. Each order is
// x == y or x < y, perhaps with the sides swapped, or else the negation of that.
func keepWhere(left column, order op.Order, right column) action {
	negated := order != op.Less && order != op.Equal && order != op.Greater
	if negated {
		order ^= op.Less | op.Equal | op.Greater
	}
	if order == op.Greater {
		left, right = right, left
	}
	return func(m *Machine) {
		members := m.columns.Along
		x := left(m)
		y := right(m)
		kept := 0
		for start := 0; start < len(members); start += maskLanes {
			end := min(start+maskLanes, len(members))
			var holds uint64
			if order == op.Equal {
				holds = lane.EqualMask(x[start:end], y[start:end])
			} else {
				holds = lane.LessMask(x[start:end], y[start:end])
			}
			if negated {
				holds ^= 1<<(end-start) - 1
			}
			for ; holds != 0; holds &= holds - 1 {
				members[kept] = members[start+bits.TrailingZeros64(holds)]
				kept++
			}
		}
		m.stepColumn(len(members))
		m.columns.Along = members[:kept]
	}
}

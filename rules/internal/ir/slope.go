package ir

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/op"
)

// slopes is the Slopes of a move, or nil if its last clause gives no run.
func (d *draft) slopes(move *Move) [][]*Node {
	if len(move.Clauses) == 0 || len(move.Parts) == 0 {
		return nil
	}
	outer := move.Clauses[:len(move.Clauses)-1]
	last := move.Clauses[len(outer)]
	if !last.IsFor() || last.Set.Type.Width > 1 || slices.ContainsFunc(outer, Clause.IsEndless) {
		return nil
	}
	slopes := make([][]*Node, len(move.Parts))
	for j, part := range move.Parts {
		for _, entry := range part {
			slope := d.slope(entry, last.Slot)
			if slope == nil {
				return nil
			}
			slopes[j] = append(slopes[j], slope)
		}
	}
	// Exceptions must cut the run at places that are known beforehand.
	if move.Except != nil && (len(move.Except) > 1 || len(move.Entries) > 1 || move.Except[0].Uses(last.Slot)) {
		return nil
	}
	return slopes
}

// slope is by how much n grows when the variable in slot grows by 1, or nil if
// that is not always the same.
func (d *draft) slope(n *Node, slot int) *Node {
	zero := d.constant(n.At, 0)
	one := d.constant(n.At, 1)
	switch {
	case !n.Uses(slot):
		return zero
	case n.Form == Variable:
		return one
	case n.Is(op.Negate):
		inner := d.slope(n.Args[0], slot)
		if inner == nil {
			return nil
		}
		return NewApply(n.At, n.Op, inner)
	case n.Is(op.Add), n.Is(op.Subtract):
		return d.slopeOfSum(n, slot)
	case n.Is(op.Multiply):
		return d.slopeOfProduct(n, slot)
	}
	return nil
}

func (d *draft) slopeOfSum(n *Node, slot int) *Node {
	left := d.slope(n.Args[0], slot)
	right := d.slope(n.Args[1], slot)
	switch {
	case left == nil || right == nil:
		return nil
	case right.Form == Const && right.Value == 0:
		return left
	}
	return NewApply(n.At, n.Op, left, right)
}

func (d *draft) slopeOfProduct(n *Node, slot int) *Node {
	factor := n.Args[0]
	varying := n.Args[1]
	if factor.Uses(slot) {
		factor, varying = varying, factor
	}
	inner := d.slope(varying, slot)
	switch {
	case inner == nil || factor.Uses(slot):
		return nil
	case inner.Form == Const && inner.Value == 1:
		return factor
	}
	return NewApply(n.At, n.Op, factor, inner)
}

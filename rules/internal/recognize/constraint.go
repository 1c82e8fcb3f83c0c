package recognize

import (
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
)

// A constraint says that a form is at least 0, or if nonZero, that it is not 0.
type constraint struct {
	form
	nonZero bool
}

// constraints states what a clause demands of the position and the variables.
// What it says of the variables alone may be left out; complete is then false.
func (a *algebra) constraints(clause ir.Clause) (demands []constraint, complete bool) {
	if clause.IsFor() {
		return a.membership(ir.NewVariable(clause.Set.At, clause.Slot), clause.Set)
	}
	return a.condition(clause.Condition)
}

func (a *algebra) membership(member, of *ir.Node) (demands []constraint, complete bool) {
	of = of.Plain()
	switch {
	case !a.visit():
		return nil, false
	case of.Form == ir.Span:
		demands = a.atMost(of.Args[0], 0, member)
		if len(of.Args) == 2 {
			demands = append(demands, a.atMost(member, 0, of.Args[1])...)
		}
		return demands, true
	case of.Is(op.UpTo):
		demands, complete = a.membership(member, of.Args[0])
		return append(demands, a.atMost(member, 0, of.Args[1])...), complete
	}
	a.require(a.isFree(of) && a.isFree(member))
	return nil, false
}

func (a *algebra) condition(n *ir.Node) (demands []constraint, complete bool) {
	n = n.Plain()
	switch {
	case !a.visit():
		return nil, false
	case n.Is(op.And):
		left, leftComplete := a.condition(n.Args[0])
		right, rightComplete := a.condition(n.Args[1])
		return append(left, right...), leftComplete && rightComplete
	case n.Form == ir.Chain && all(n.Links, func(link ir.Link) bool { return link.Entries == nil }):
		for _, link := range n.Links {
			demands = append(demands, a.comparison(link)...)
		}
		return demands, true
	}
	a.require(a.isFree(n))
	return nil, false
}

func (a *algebra) comparison(link ir.Link) []constraint {
	accepts := link.Op.Accepts
	if accepts == op.Unequal {
		return []constraint{{form: a.minus(a.form(link.Left), a.form(link.Right)), nonZero: true}}
	}
	gap := number.Truth(accepts&op.Equal == 0)
	var demands []constraint
	if accepts&op.Greater == 0 {
		demands = a.atMost(link.Left, gap, link.Right)
	}
	if accepts&op.Less == 0 {
		demands = append(demands, a.atMost(link.Right, gap, link.Left)...)
	}
	return demands
}

// atMost states that x + gap ≤ y.
func (a *algebra) atMost(x *ir.Node, gap int64, y *ir.Node) []constraint {
	x = x.Plain()
	y = y.Plain()
	var demands []constraint
	switch {
	case !a.visit():
		return nil
	case x.Is(op.Max) && len(x.Args) > 1 && !a.isKnown(x):
		for _, arg := range x.Args {
			demands = append(demands, a.atMost(arg, gap, y)...)
		}
		return demands
	case y.Is(op.Min) && len(y.Args) > 1 && !a.isKnown(y):
		for _, arg := range y.Args {
			demands = append(demands, a.atMost(x, gap, arg)...)
		}
		return demands
	case y.Is(op.Sqrt) && !a.isKnown(y) && gap == 0 && a.speller != nil:
		// x ≤ ⌊√y⌋ follows from x·x ≤ y. As the root also demands y ≥ 0, y must be a heap.
		a.require(y.Args[0].Form == ir.Coordinate)
		return a.atMost(a.square(x), 0, y.Args[0])
	}
	left := a.plus(a.form(x), 1, form{constant: gap})
	divisor := int64(1)
	if y.Is(op.Divide) && !a.isKnown(y) && a.isKnown(y.Args[1]) { // x ≤ ⌊y/q⌋ is q·x ≤ y
		divisor = a.form(y.Args[1]).constant
		a.require(divisor >= 1)
		y = y.Args[0]
	}
	return []constraint{{form: a.plus(a.form(y), -divisor, left)}}
}

package recognize

import (
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

// maxBound caps the numbers of a bound, so that no product of two overflows.
const maxBound = 1 << 20

// A bound says that a number is at least times·k, and at least least, for the
// variable k of a for. Neither is negative.
type bound struct{ times, least int64 }

func capped(times, least int64) bound {
	return bound{times: min(times, maxBound), least: min(least, maxBound)}
}

// lowerBound finds a bound for a node, in the variable of the clause k.
func (a *algebra) lowerBound(n *ir.Node, k ir.Clause) (bound, bool) {
	n = n.Plain()
	_, changed := a.vars[k.Slot]
	switch {
	case !a.visit() || !k.IsFor() || !n.Type.IsNumber():
		return bound{}, false
	case a.isKnown(n):
		value := a.form(n)
		return capped(0, value.constant), value.isFixed() && value.constant >= 0
	case n.Form == ir.Variable && n.Slot == k.Slot && !changed:
		return a.memberBound(k)
	case n.Form != ir.Apply || len(n.Args) != 2:
		return bound{}, false
	}
	x, hasX := a.lowerBound(n.Args[0], k)
	y, hasY := a.lowerBound(n.Args[1], k)
	switch {
	case !hasX || !hasY:
		return bound{}, false
	case n.Is(op.Add):
		return capped(x.times+y.times, x.least+y.least), true
	case n.Is(op.Multiply):
		return capped(max(x.times*y.least, y.times*x.least), x.least*y.least), true
	case n.Is(op.Divide) && a.isKnown(n.Args[1]) && y.least > 0 && y.least < maxBound:
		return bound{times: x.times / y.least, least: x.least / y.least}, true
	case n.Is(op.Power) && y.times == 0 && y.least >= 1:
		return x, true
	case n.Is(op.Power) && x.least >= 2: // 2**y > y
		return bound{times: y.times, least: y.least + 1}, true
	}
	return bound{}, false
}

// memberBound is the bound of the variable itself.
func (a *algebra) memberBound(k ir.Clause) (bound, bool) {
	members := k.Set.Plain()
	if members.Is(op.UpTo) {
		members = members.Args[0].Plain()
	}
	switch {
	case members.Form == ir.Span && a.isKnown(members.Args[0]):
		start, ok := a.lowerBound(members.Args[0], k)
		return bound{times: 1, least: start.least}, ok
	case members.Form == ir.Apply && members.Op.Endless:
		return bound{times: 1, least: 1}, true
	}
	return bound{}, false
}

package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

// mostTested is the most members of a set that a test of membership is written out for.
const mostTested = 16

// always is the regions of a condition that holds everywhere, or else nowhere.
func always(holds bool) []relation.Region {
	if holds {
		return []relation.Region{nil}
	}
	return nil
}

// where gives regions whose union is where a condition is true, or else false.
func (r *reader) where(n *ir.Node, truth bool, s scope) ([]relation.Region, bool) {
	n = n.Plain()
	if !r.visit() {
		return nil, false
	}
	if value, ok := r.knownNumber(n, s); ok {
		return always(value != 0 == truth), true
	}
	regions, ok := r.linearWhere(n, truth, s)
	// One side of an "or" may be what keeps the other from a fault, so such a
	// condition is evaluated whole.
	mayFault := !r.isWhole && len(regions) > 1 && slices.ContainsFunc(regions, r.isOpaque)
	if ok && !mayFault {
		return regions, true
	}
	term, isTerm := r.opaqueTruth(n, s)
	switch {
	case !isTerm:
		return regions, ok
	case truth:
		return []relation.Region{{term.Shift(-1)}}, true
	}
	return []relation.Region{{term.Times(-1)}}, true
}

func (r *reader) isOpaque(region relation.Region) bool {
	return slices.ContainsFunc(region, r.layer.IsOpaque)
}

func (r *reader) linearWhere(n *ir.Node, truth bool, s scope) ([]relation.Region, bool) {
	switch {
	case n.Is(op.Not):
		return r.where(n.Args[0], !truth, s)
	case n.Is(op.And), n.Is(op.Or):
		side := func(arg *ir.Node) ([]relation.Region, bool) { return r.where(arg, truth, s) }
		return combine(n.Args, n.Is(op.And) == truth, side)
	case n.Form == ir.Chain:
		side := func(link ir.Link) ([]relation.Region, bool) { return r.whereLink(link, truth, s) }
		return combine(n.Links, truth, side)
	}
	accepts := op.Equal
	if truth {
		accepts = op.Unequal
	}
	return r.whereOrdered(n, &ir.Node{Form: ir.Const}, accepts, s)
}

// combine is where all of some parts hold, or else where any does. Like the rule,
// it does not look at a part after one that decides.
func combine[T any](parts []T, needsAll bool, where func(T) ([]relation.Region, bool)) ([]relation.Region, bool) {
	result := always(needsAll)
	for _, part := range parts {
		regions, ok := where(part)
		if !ok || len(result)*len(regions) > mostCases || len(result)+len(regions) > mostCases {
			return nil, false
		}
		if needsAll {
			result = intersect(result, regions)
		} else {
			result = append(result, regions...)
		}
		if needsAll && len(result) == 0 {
			return nil, true
		}
		if slices.ContainsFunc(result, isWhole) && !needsAll {
			return always(true), true
		}
	}
	return result, true
}

func isWhole(region relation.Region) bool { return len(region) == 0 }

func intersect(these, those []relation.Region) []relation.Region {
	var common []relation.Region
	for _, this := range these {
		for _, that := range those {
			if both, possible := this.And(that...).Tidy(); possible {
				common = append(common, both)
			}
		}
	}
	return common
}

func (r *reader) whereLink(link ir.Link, truth bool, s scope) ([]relation.Region, bool) {
	if link.Entries != nil {
		return r.whereMember(link.Entries, link.Right, link.WantsMember() == truth, s)
	}
	accepts := link.Op.Accepts
	if !truth {
		accepts ^= op.Less | op.Equal | op.Greater
	}
	return r.whereOrdered(link.Left, link.Right, accepts, s)
}

// whereOrdered is where x compares with y in one of some ways.
func (r *reader) whereOrdered(x, y *ir.Node, accepts op.Order, s scope) ([]relation.Region, bool) {
	var gap int64
	if accepts&op.Equal == 0 {
		gap = 1
	}
	switch accepts {
	case op.Less, op.Less | op.Equal:
		return r.whereAtMost(x, gap, y, s)
	case op.Greater, op.Greater | op.Equal:
		return r.whereAtMost(y, gap, x, s)
	}
	var regions []relation.Region
	ok := r.eachCase([]*ir.Node{x, y}, s, func(region relation.Region, sides []relation.Form) bool {
		equal := whereEqual(sides[:1], sides[1:], accepts == op.Equal)
		regions = append(regions, intersect([]relation.Region{region}, equal)...)
		return true
	})
	return regions, ok
}

// whereEqual is where two tuples are equal, or else where they differ.
func whereEqual(xs, ys []relation.Form, equal bool) []relation.Region {
	var same relation.Region
	for i, x := range xs {
		same = append(same, x.Minus(ys[i]), ys[i].Minus(x))
	}
	if equal {
		return []relation.Region{same}
	}
	var different []relation.Region
	for _, f := range same {
		different = append(different, relation.Region{f.Not()})
	}
	return different
}

// whereAtMost is where x + gap ≤ y. It keeps a bound such as min(a, b/2) in one region.
func (r *reader) whereAtMost(x *ir.Node, gap int64, y *ir.Node, s scope) ([]relation.Region, bool) {
	x = x.Plain()
	y = y.Plain()
	switch {
	case !r.visit():
		return nil, false
	case x.Is(op.Max) && len(x.Args) > 1:
		return combine(x.Args, true, func(arg *ir.Node) ([]relation.Region, bool) { return r.whereAtMost(arg, gap, y, s) })
	case y.Is(op.Min) && len(y.Args) > 1:
		return combine(y.Args, true, func(arg *ir.Node) ([]relation.Region, bool) { return r.whereAtMost(x, gap, arg, s) })
	}
	divisor := int64(1)
	if y.Is(op.Divide) { // x ≤ ⌊y/q⌋ is q·x ≤ y
		if q, ok := r.knownNumber(y.Args[1].Plain(), s); ok && q >= 1 {
			divisor = q
			y = y.Args[0]
		}
	}
	var regions []relation.Region
	ok := r.eachCase([]*ir.Node{x, y}, s, func(region relation.Region, sides []relation.Form) bool {
		slack := sides[1].Plus(-divisor, sides[0].Shift(gap))
		regions = append(regions, intersect([]relation.Region{region}, []relation.Region{{slack}})...)
		return slack.IsModest()
	})
	return regions, ok
}

// whereMember is where a tuple is in a set, or else where it is not.
func (r *reader) whereMember(entries []*ir.Node, of *ir.Node, member bool, s scope) ([]relation.Region, bool) {
	of = of.Plain()
	if of.Form == ir.Span {
		links := []ir.Link{{Op: r.Ops.Named(op.AtMost), Left: of.Args[0], Right: entries[0]}}
		if len(of.Args) > 1 {
			links = append(links, ir.Link{Op: links[0].Op, Left: entries[0], Right: of.Args[1]})
		}
		return combine(links, member, func(l ir.Link) ([]relation.Region, bool) { return r.whereLink(l, member, s) })
	}
	if term, ok := r.setTerm(of, s); ok {
		return r.whereInTerm(entries[0], term, member, s)
	}
	if of.Members != nil && of.Members.Same != nil {
		return r.whereMember(entries, of.Members.Same, member, s)
	}
	members, ok := r.membersOf(of, mostTested, s)
	if !ok {
		return nil, false
	}
	var regions []relation.Region
	ok = r.eachCase(entries, s, func(region relation.Region, tuple []relation.Form) bool {
		found, ok := combine(members, !member, func(other []relation.Form) ([]relation.Region, bool) {
			return whereEqual(tuple, other, member), true
		})
		regions = append(regions, intersect([]relation.Region{region}, found)...)
		return ok
	})
	return regions, ok
}

// membersOf lists a small set that is known, or that is written out in linear forms.
func (r *reader) membersOf(of *ir.Node, most int, s scope) ([][]relation.Form, bool) {
	if members, ok := r.knownMembers(of, most, s); ok {
		return members, true
	}
	if of.Members == nil || of.Members.Same != nil || len(of.Members.Items) > most {
		return nil, false
	}
	var members [][]relation.Form
	for _, item := range of.Members.Items {
		isPlain := func(region relation.Region, member []relation.Form) bool {
			members = append(members, member)
			return len(region) == 0
		}
		if item.Clauses != nil || item.Except != nil || !r.eachCase(item.Entries, s, isPlain) {
			return nil, false
		}
	}
	return members, true
}

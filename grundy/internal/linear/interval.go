package linear

import (
	"cmp"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// AsInterval sees whether a relation of one heap takes any amount of a range, and does nothing else.
func AsInterval(r relation.Relation) (shape.Interval, bool) {
	l, err := r.Read([]int64{relation.Free})
	if err != nil || len(l.Outside) > 0 || len(l.Stops) > 0 || len(l.Moves) == 0 {
		return shape.Interval{}, false
	}
	var ranges []shape.Interval
	for _, move := range l.Moves {
		amounts, ok := amountsOf(move)
		if !ok {
			return shape.Interval{}, false
		}
		ranges = append(ranges, amounts)
	}
	slices.SortFunc(ranges, func(a, b shape.Interval) int { return cmp.Compare(a.Least, b.Least) })
	union := ranges[0]
	for _, amounts := range ranges {
		if amounts.Least-1 > union.Most {
			return shape.Interval{}, false
		}
		union.Most = max(union.Most, amounts.Most)
	}
	if union.Most == math.MaxInt64 {
		union.Most = 0
	}
	return union, true
}

// amountsOf is the range of positive amounts that a move takes from any heap that has them.
// Most is the largest int64 if there is no bound.
func amountsOf(m relation.Move) (shape.Interval, bool) {
	const heap = 0
	variables := m.Variables()
	if !m.IsLinear() || len(variables) > 1 {
		return shape.Interval{}, false
	}
	taken := relation.Unknown(heap).Minus(m.Option[heap])
	amounts := shape.Interval{Least: taken.Constant, Most: taken.Constant}
	if len(variables) == 1 {
		// Let the variable be the amount.
		u := variables[0]
		sign := taken.Coefficient(u)
		if sign != 1 && sign != -1 {
			return amounts, false
		}
		m = m.Substitute(u, relation.Unknown(u).Minus(taken.Without(u)).Times(sign))
		taken = relation.Unknown(u)
		amounts = shape.Interval{Least: math.MinInt64, Most: math.MaxInt64}
	} else if !taken.IsConstant() {
		return amounts, false
	}
	for _, f := range m.Region {
		switch {
		case f.IsParallel(m.Option[heap]) && f.Constant >= m.Option[heap].Constant:
		case f.IsParallel(taken):
			amounts.Least = max(amounts.Least, -f.Constant)
		case f.IsParallel(taken.Times(-1)):
			amounts.Most = min(amounts.Most, f.Constant)
		default:
			return amounts, false
		}
	}
	return amounts, amounts.Least >= 1 && amounts.Most >= amounts.Least
}

package layers

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Union is where any of some guards holds.
type Union struct {
	guards []Guard
	// live has those that hold somewhere in the present row.
	live []*Guard
}

// Union prepares some regions that have no variables.
func (r *Row) Union(regions []relation.Region) Union {
	var u Union
	for _, region := range regions {
		u.guards = append(u.guards, r.Guard(region))
	}
	// What is quick comes first, and may spare the rest.
	slices.SortStableFunc(u.guards, func(g, h Guard) int { return len(g.others) - len(h.others) })
	return u
}

// Bind looks at some columns of the present row, and reports whether the union may hold in any.
func (u *Union) Bind(from, to int) bool {
	u.live = u.live[:0]
	for i := range u.guards {
		if u.guards[i].Bind(from, to) {
			u.live = append(u.live, &u.guards[i])
		}
	}
	return !u.IsEmpty()
}

// Trim is Bind for the least interval of some columns outside which the union surely holds. It returns that.
func (u *Union) Trim(from, to int) (freeFrom, freeTo int) {
	u.live = u.live[:0]
	for i := range u.guards {
		g := &u.guards[i]
		switch {
		case !g.Bind(from, to):
		case g.IsInterval() && g.From == from:
			from = g.To
		case g.IsInterval() && g.To == to:
			to = g.From
		default:
			u.live = append(u.live, g)
		}
	}
	return from, max(from, to)
}

// IsEmpty reports whether the union holds nowhere in the columns that are bound.
func (u *Union) IsEmpty() bool { return len(u.live) == 0 }

// Holds reports whether the union holds in a column that is bound.
func (u *Union) Holds(column int) bool {
	for _, g := range u.live {
		if g.Holds(column) {
			return true
		}
	}
	return false
}

// Filter is Guard.Filter for columns that are bound.
func (u *Union) Filter(word int, columns uint64) uint64 {
	var held uint64
	for _, g := range u.live {
		held |= g.Filter(word, columns&^held)
	}
	return held
}

package relation

import (
	"math"
	"slices"
)

const (
	// mostConstraints bounds an elimination, in which their number may square at each step.
	mostConstraints = 400
	// mostPieces bounds the pieces into which IsCoveredBy cuts a region.
	mostPieces = 500
	// noUnknown stands where there is none.
	noUnknown = -1
)

// A Region is the integer points at which all its forms are at least 0.
//
// Questions about it are answered by Fourier and Motzkin's elimination, with each
// constraint tightened to the integers. That may fail to see that a region is
// empty, but never calls one empty that is not. So "yes" is a proof, and "no" is not.
type Region []Form

// And is the part of the region in which more forms are at least 0.
func (r Region) And(forms ...Form) Region { return slices.Concat(r, forms) }

// Substitute puts g in place of an unknown.
func (r Region) Substitute(u int, g Form) Region {
	return r.Map(func(f Form) Form { return f.Substitute(u, g) })
}

// Map changes each form.
func (r Region) Map(change func(Form) Form) Region {
	changed := make(Region, len(r))
	for i, f := range r {
		changed[i] = change(f)
	}
	return changed
}

// Tidy tightens the forms, and keeps the strongest of those that are parallel.
// It reports false if one of them is a negative number.
func (r Region) Tidy() (Region, bool) {
	tidy := make(Region, 0, len(r))
	for _, f := range r {
		if f.IsConstant() && f.Constant < 0 {
			return nil, false
		}
		if f.IsConstant() {
			continue
		}
		f = f.tightened()
		i := slices.IndexFunc(tidy, f.IsParallel)
		if i < 0 {
			tidy = append(tidy, f)
		} else if f.Constant < tidy[i].Constant {
			tidy[i] = f
		}
	}
	return tidy, true
}

// IsEmpty reports whether the region surely has no point.
func (r Region) IsEmpty() bool {
	_, possible := r.project(noUnknown)
	return !possible
}

// Implies reports whether f is surely at least 0 in the region.
func (r Region) Implies(f Form) bool { return r.And(f.Not()).IsEmpty() }

// Most is a bound that f does not exceed in the region, if one is found.
func (r Region) Most(f Form) (int64, bool) {
	value := max(FirstTerm, len(f.coefficients))
	for _, g := range r {
		value = max(value, len(g.coefficients))
	}
	bounds, possible := r.And(f.Minus(Unknown(value))).project(value)
	if !possible {
		return math.MinInt64, true
	}
	i := slices.IndexFunc(bounds, func(g Form) bool { return g.Coefficient(value) < 0 })
	if i < 0 {
		return 0, false
	}
	return bounds[i].Constant, true
}

// project eliminates all unknowns but one, and reports false if no point is left.
func (r Region) project(kept int) (Region, bool) {
	r = slices.Clone(r)
	for {
		// To forget a constraint can only make the region larger.
		r = slices.DeleteFunc(r, func(f Form) bool { return f.overflowed })
		tidy, possible := r[:min(len(r), mostConstraints)].Tidy()
		u := tidy.cheapestUnknown(kept)
		if !possible || u == noUnknown {
			return tidy, possible
		}
		r = tidy.Eliminate(u)
	}
}

// cheapestUnknown is the one whose elimination leaves the fewest constraints.
func (r Region) cheapestUnknown(kept int) int {
	unknowns := 0
	for _, f := range r {
		unknowns = max(unknowns, len(f.coefficients))
	}
	cheapest := noUnknown
	leastCost := math.MaxInt
	for u := range unknowns {
		lower, upper := 0, 0
		for _, f := range r {
			switch coefficient := f.Coefficient(u); {
			case coefficient > 0:
				lower++
			case coefficient < 0:
				upper++
			}
		}
		cost := lower*upper - lower - upper
		if u != kept && lower+upper > 0 && cost < leastCost {
			cheapest = u
			leastCost = cost
		}
	}
	return cheapest
}

// Eliminate says that each lower bound of an unknown is at most each upper bound.
func (r Region) Eliminate(u int) Region {
	rest := slices.DeleteFunc(slices.Clone(r), func(f Form) bool { return f.Coefficient(u) != 0 })
	for _, lower := range r {
		for _, upper := range r {
			if lower.Coefficient(u) > 0 && upper.Coefficient(u) < 0 {
				rest = append(rest, lower.Times(-upper.Coefficient(u)).Plus(lower.Coefficient(u), upper))
			}
		}
	}
	return rest
}

// IsCoveredBy reports whether each point of the region surely lies in one of the others.
func (r Region) IsCoveredBy(others []Region) bool {
	pieces := mostPieces
	return r.isCoveredBy(others, &pieces)
}

func (r Region) isCoveredBy(others []Region, pieces *int) bool {
	*pieces--
	if r.IsEmpty() {
		return true
	}
	if len(others) == 0 || *pieces < 0 {
		return false
	}
	for i, f := range others[0] {
		beyond := r.And(others[0][:i]...).And(f.Not())
		if !beyond.isCoveredBy(others[1:], pieces) {
			return false
		}
	}
	return true
}

// Given drops the forms that follow from some facts and from the forms that are kept.
func (r Region) Given(facts Region) Region {
	kept := slices.Clone(r)
	for i := len(kept) - 1; i >= 0; i-- {
		others := slices.Concat(kept[:i], kept[i+1:])
		if facts.And(others...).Implies(kept[i]) {
			kept = others
		}
	}
	return kept
}

// Equal reports whether two regions have the same forms, in any order.
func (r Region) Equal(s Region) bool {
	isMissing := func(f Form) bool { return !slices.ContainsFunc(s, f.Equal) }
	return len(r) == len(s) && !slices.ContainsFunc(r, isMissing)
}

package shortest

import "github.com/sprague/sprague/grundy/formula"

// A clause gives the value of a term where all its atoms hold.
type clause struct {
	atoms []atom
	value *term
	// isImage says that it is an earlier one under a symmetry, and so costs next to nothing.
	isImage bool
}

// cases is a formula: the first clause that holds gives the entry. The last has no atoms.
type cases []clause

func (c cases) cost() int {
	total := 0
	for _, each := range c {
		if !each.isImage {
			total += each.value.cost + costOf(each.atoms)
		}
	}
	return total
}

func costOf(atoms []atom) int {
	total := 0
	for _, a := range atoms {
		total += a.cost
	}
	return total
}

func (c cases) at(p *Point) (entry int64, ok bool) {
	for _, each := range c {
		holds, ok := each.holdsAt(p)
		if !ok {
			return 0, false
		}
		if holds {
			return each.value.at(p)
		}
	}
	return 0, false
}

func (c clause) holdsAt(p *Point) (holds, ok bool) {
	for _, a := range c.atoms {
		if holds, ok := a.at(p); !holds || !ok {
			return false, ok
		}
	}
	return true, true
}

func (c cases) function() formula.Func {
	var f formula.Func
	for _, each := range c {
		var test *formula.Expr
		for i, a := range each.atoms {
			if i == 0 {
				test = a.expr()
			} else {
				test = apply("and", test, a.expr())
			}
		}
		f = append(f, formula.Case{If: test, Then: each.value.expr()})
	}
	return f
}

// cheaper takes nil for no formula.
func cheaper(a, b cases) cases {
	if a == nil || b != nil && b.cost() < a.cost() {
		return b
	}
	return a
}

// shortest finds a formula that gives the entry of every probe, or nil.
func (b *bank) shortest(atoms []atom) cases {
	if b.Outcomes {
		// Only a much shorter formula is stated for the wins.
		const preference = 2
		losses, wins := b.listing(atoms, 0), b.listing(atoms, 1)
		if losses != nil && wins != nil && losses.cost() <= wins.cost()+preference {
			return losses
		}
		return cheaper(losses, wins)
	}
	var single cases
	if t := b.match(); t != nil {
		single = cases{{value: t}}
		if t.cost <= plainlyShort {
			return single
		}
	}
	return cheaper(single, b.split(atoms, b.pieces(), b.all, mostClauses))
}

package shortest

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// An atom compares two terms.
type atom struct {
	// sign is one of == != < <=.
	sign        string
	left, right *term
	holds       mask
	cost        int
}

const (
	// Any term is compared with the numbers up to this one, and a cheap one with all constants.
	mostCompared = 2
	cheapCost    = 3
	// mostPaired bounds the plain terms that are all compared with each other.
	mostPaired = 200
	// compareSteps is the cost of keeping the six atoms of two terms.
	compareSteps = 80
)

// atoms lists the cheapest for each set of probes, by ascending cost.
func (b *bank) atoms() []atom {
	var all []atom
	places := make(map[mask]int, 2*len(b.terms))
	add := func(a atom) {
		place, isKnown := places[a.holds]
		switch {
		case a.holds.isEmpty() || a.holds == b.all:
		case !isKnown:
			places[a.holds] = len(all)
			all = append(all, a)
		case a.cost < all[place].cost:
			all[place] = a
		}
	}
	compareTerms := func(x, y *term) {
		less, equal := compare(x.values, y.values)
		greater := b.all.without(less).without(equal)
		cost := x.cost + y.cost + 1
		if x.is("min") && x.cost > cheapCost && y.isConstant() { // which two cases say more plainly
			cost += 2
		}
		add(atom{sign: "==", left: x, right: y, holds: equal, cost: cost})
		add(atom{sign: "!=", left: x, right: y, holds: b.all.without(equal), cost: cost})
		add(atom{sign: "<", left: x, right: y, holds: less, cost: cost})
		add(atom{sign: "<=", left: y, right: x, holds: b.all.without(less), cost: cost})
		add(atom{sign: "<", left: y, right: x, holds: greater, cost: cost})
		add(atom{sign: "<=", left: x, right: y, holds: b.all.without(greater), cost: cost})
		b.Spend(compareSteps + len(b.probes)/2)
	}

	constants := slices.DeleteFunc(slices.Clone(b.terms), func(t *term) bool { return !t.isConstant() })
	// Of two atoms of one cost the first is kept, and one with a number is the plainer.
	for _, x := range b.terms {
		for _, y := range constants {
			isWanted := x.cost <= cheapCost || y.leaf.Value <= mostCompared
			if isWanted && x.least <= y.least && y.least <= x.most && !x.isConstant() {
				compareTerms(x, y)
			}
		}
	}
	paired := b.plainTerms()
	for i, y := range paired {
		for _, x := range paired[:i] {
			compareTerms(x, y)
		}
	}
	slices.SortStableFunc(all, func(x, y atom) int { return cmp.Compare(x.cost, y.cost) })
	return all
}

// plainTerms lists those that lines and equations are made of, and then the other cheap ones.
func (b *bank) plainTerms() []*term {
	var plain, other []*term
	for _, t := range b.terms {
		switch {
		case t.cost > cheapCost || t.isConstant():
		case t.leaf != nil || t.is("+") || t.is("*") || t.is("min") || t.is("max"):
			plain = append(plain, t)
		default:
			other = append(other, t)
		}
	}
	all := append(plain, other...)
	return all[:min(len(all), mostPaired)]
}

// at reports false for ok where a term has no value.
func (a atom) at(p *Point) (holds, ok bool) {
	x, hasLeft := a.left.at(p)
	y, hasRight := a.right.at(p)
	switch a.sign {
	case "==":
		holds = x == y
	case "!=":
		holds = x != y
	case "<":
		holds = x < y
	default:
		holds = x <= y
	}
	return holds, hasLeft && hasRight
}

// expr writes a comparison of a difference or a quotient with 0 as one of its operands.
func (a atom) expr() *formula.Expr {
	left, right := a.left, a.right
	isZero := func(t *term) bool { return t.isConstant() && t.leaf.Value == 0 }
	isEquation := a.sign == "==" || a.sign == "!="
	isPairXor := left.is("xor") && !left.left.is("xor") && !left.right.is("xor")
	switch {
	case isZero(right) && (left.is("-") || isEquation && (isPairXor || left.is("distance"))):
		left, right = left.left, left.right
	case isZero(left) && right.is("-"):
		left, right = right.right, right.left
	case isZero(right) && left.is("/") && a.sign == "==":
		return apply("<", left.left.expr(), left.right.expr())
	case isZero(right) && left.is("/") && a.sign == "!=":
		return apply("<=", left.right.expr(), left.left.expr())
	}
	return apply(a.sign, left.expr(), right.expr())
}

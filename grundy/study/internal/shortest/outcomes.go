package shortest

import "slices"

const (
	mostClauses = 4
	// A clause must explain one in so many of the probes that are left, or the entries have no short formula.
	leastShare = 5
)

// constant is one of the first leaves.
func (b *bank) constant(x int32) *term { return b.leaves[x] }

// having is the probes that have a small entry.
func (b *bank) having(entry int32) mask {
	_, equal := compare(b.constant(entry).values, b.entries)
	return equal
}

// listing covers the probes of one outcome by a few conjunctions.
func (b *bank) listing(atoms []atom, outcome int32) cases {
	left := b.having(outcome)
	others := b.all.without(left)
	if others.isEmpty() {
		return cases{{value: b.constant(outcome)}}
	}
	var found cases
	for range mostClauses {
		c, ok := b.separate(atoms, left, others, true)
		if !ok || costOf(c.atoms) > plainlyShort {
			c, ok = b.widest(atoms, left, others, c, ok)
		}
		if !ok {
			return nil
		}
		before := left.size()
		first := clause{atoms: c.atoms, value: b.constant(outcome)}
		found = append(found, first)
		left = left.without(c.holds)
		for _, image := range b.images(first) {
			holds := b.probesOf(image)
			isNew := !holds.and(left).isEmpty()
			if isNew && holds.and(others).isEmpty() {
				found = append(found, image)
				left = left.without(holds)
			}
		}
		if left.isEmpty() {
			return append(found, clause{value: b.constant(1 - outcome)})
		}
		if found.cost() >= b.bound || (before-left.size())*leastShare < before {
			return nil
		}
	}
	return nil
}

// widest prefers a conjunction for all the wanted probes, if there is one, unless one for most is far cheaper.
func (b *bank) widest(atoms []atom, wanted, unwanted mask, whole conjunction, hasWhole bool) (conjunction, bool) {
	part, ok := b.separate(atoms, wanted, unwanted, false)
	if hasWhole && (!ok || costOf(whole.atoms) <= 2*costOf(part.atoms)) {
		return whole, true
	}
	return part, ok
}

// images gives a clause under each symmetry, as far as its leaves are arguments.
func (b *bank) images(c clause) []clause {
	arguments := slices.DeleteFunc(slices.Clone(b.leaves), func(t *term) bool { return t.leaf.Op != "argument" })
	var all []clause
	for _, order := range b.Symmetries {
		image := clause{value: c.value, isImage: true}
		for _, a := range c.atoms {
			a.left = a.left.permuted(order, arguments)
			a.right = a.right.permuted(order, arguments)
			if a.left == nil || a.right == nil {
				return nil
			}
			image.atoms = append(image.atoms, a)
		}
		all = append(all, image)
	}
	return all
}

// probesOf is all of them if the clause has no value at one.
func (b *bank) probesOf(c clause) mask {
	var probes mask
	for i, point := range b.probes {
		holds, ok := c.holdsAt(&b.Points[point])
		if !ok {
			return b.all
		}
		if holds {
			probes.set(i)
		}
	}
	return probes
}

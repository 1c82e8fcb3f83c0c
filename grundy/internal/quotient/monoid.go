// Package quotient computes misère quotients, by the method of T. E. Plambeck and A. N. Siegel ("Misère
// quotients for impartial games", 2008, and its supplement, arXiv:0705.2404).
//
// Two sums of heaps are equivalent if they have the same misère outcome beside every third. The classes form a
// commutative monoid, of which some lose. A Builder takes in one heap after another. It tries each class for the
// new heap, and verifies the candidate for every number of heaps at once (verify.go). If none passes, it counts
// some heaps apart (free.go) until one does. Heaps then does that for the heaps of a game, and proves a period.
//
// Positions are ordered by their number of the latest heap, then of the one before, and so on. An option then
// comes before its position, and adding a heap to two positions keeps their order.
package quotient

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
)

// A Class is an element of a Monoid.
type Class = uint16

// Identity is the class of the empty sum, which is a win.
const Identity Class = 0

// mostOrder is the most classes. Their table of products takes half a gigabyte.
const mostOrder = 1 << 14

// A Monoid has the products of its classes, and knows which lose.
type Monoid struct {
	products []Class // row by row
	loses    []bool
	// partners has for each class those with which its product loses.
	partners []bitset.Set
}

func newMonoid(products []Class, loses []bool) *Monoid {
	m := &Monoid{products: products, loses: loses}
	for x := range loses {
		partners := bitset.New(len(loses))
		for y, product := range m.row(Class(x)) {
			if loses[product] {
				partners.Add(y)
			}
		}
		m.partners = append(m.partners, partners)
	}
	return m
}

// Order is the number of classes.
func (m *Monoid) Order() int { return len(m.loses) }

// Loses reports whether the player to move loses the sums of a class.
func (m *Monoid) Loses(x Class) bool { return m.loses[x] }

// Times is the class of the sum of two positions.
func (m *Monoid) Times(x, y Class) Class { return m.products[int(x)*len(m.loses)+int(y)] }

func (m *Monoid) row(x Class) []Class { return m.products[int(x)*len(m.loses):][:len(m.loses)] }

// Cycle gives the least index and period for which x^(index+period) = x^index.
func (m *Monoid) Cycle(x Class) (index, period int) {
	powers := []Class{Identity}
	for {
		next := m.Times(powers[len(powers)-1], x)
		index = slices.Index(powers, next)
		if index >= 0 {
			return index, len(powers) - index
		}
		powers = append(powers, next)
	}
}

// A candidate is a monoid with a class for each heap.
type candidate struct {
	*Monoid
	classes []Class
}

// A position has the number of each heap in a sum.
type position []int32

func (p position) isBefore(q position) bool {
	for heap, count := range slices.Backward(p) {
		if count != q[heap] {
			return count < q[heap]
		}
	}
	return false
}

func (c candidate) classOf(p position) Class {
	class := Identity
	for heap, count := range p {
		for range count {
			class = c.Times(class, c.classes[heap])
		}
	}
	return class
}

// optionClasses lists those of some options, each once.
func (c candidate) optionClasses(options [][]int32) []Class {
	isListed := bitset.New(c.Order())
	var classes []Class
	for _, parts := range options {
		class := Identity
		for _, heap := range parts {
			class = c.Times(class, c.classes[heap])
		}
		if !isListed.Has(int(class)) {
			isListed.Add(int(class))
			classes = append(classes, class)
		}
	}
	return classes
}

// An origin says that something is first reached by adding a heap to the least position of an earlier one.
type origin struct{ parent, heap int32 }

// leastPositions gives the origin of each class. The identity has none.
func (c candidate) leastPositions() []origin {
	origins := make([]origin, c.Order())
	isReached := make([]bool, c.Order())
	isReached[Identity] = true
	reached := []Class{Identity}
	for heap, class := range c.classes {
		for i := 0; i < len(reached) && len(reached) < c.Order(); i++ {
			if next := c.Times(reached[i], class); !isReached[next] {
				isReached[next] = true
				origins[next] = origin{parent: int32(reached[i]), heap: int32(heap)}
				reached = append(reached, next)
			}
		}
	}
	return origins
}

// addLeast adds to p the least position of something.
func addLeast(p position, origins []origin, of int32) position {
	for ; of != 0; of = origins[of].parent {
		p[origins[of].heap]++
	}
	return p
}

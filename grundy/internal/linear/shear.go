package linear

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Shear puts a sum of multiples of the heaps in place of one of them, whose weight is 1.
type Shear struct {
	Heap    int
	Weights []int64
}

// Sum is the new coordinate, by the old ones.
func (s Shear) Sum() relation.Form {
	var sum relation.Form
	for c, weight := range s.Weights {
		sum = sum.Plus(weight, relation.Unknown(c))
	}
	return sum
}

// Apply changes a position to the new coordinates.
func (s Shear) Apply(p []int64) { p[s.Heap] += s.others(p) }

// Undo changes a position back.
func (s Shear) Undo(p []int64) { p[s.Heap] -= s.others(p) }

func (s Shear) others(p []int64) (sum int64) {
	for c, weight := range s.Weights {
		if c != s.Heap {
			sum += weight * p[c]
		}
	}
	return sum
}

// Sheared is the layer in the new coordinates. All its moves must be linear.
func Sheared(l *relation.Layer, s Shear) *relation.Layer {
	heap := relation.Unknown(s.Heap).Times(2).Minus(s.Sum())
	changed := mapped(l, func(f relation.Form) relation.Form { return f.Substitute(s.Heap, heap) })
	changed.Outside = slices.Insert(changed.Outside, 0, relation.Region{heap.Not()})
	for i, term := range l.Terms {
		if term.Opaque != nil {
			changed.Terms[i] = s.term(term)
		}
	}
	for _, move := range changed.Moves {
		move.Option[s.Heap] = s.Sum().At(move.Option[:len(s.Weights)])
	}
	return changed
}

// term lets an opaque term take the new coordinates.
func (s Shear) term(old relation.Term) relation.Term {
	term := old
	for c := range s.Weights {
		term.Reads[c] = old.Reads[c] || old.Reads[s.Heap]
	}
	var position []int64
	term.Opaque = func(p []int64) (int64, error) {
		position = append(position[:0], p...)
		s.Undo(position)
		return old.Opaque(position)
	}
	return term
}

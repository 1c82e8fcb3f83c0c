package layers

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// closingRounds is how often a table is widened for its own options before that is given up.
	closingRounds = 3
	// mostWeight is the most by which one heap outweighs another in a sum that no move raises.
	mostWeight = 6
)

// each visits the linear moves.
func (s *System) each(visit func(l *Layer, i int)) {
	for _, l := range s.Layers {
		for i, move := range l.Moves {
			if move.IsLinear() {
				visit(l, i)
			}
		}
	}
}

// neverRaises reports whether a move surely does not raise a form of the heaps, within some facts.
func (s *System) neverRaises(l *Layer, i int, f relation.Form, facts relation.Region) bool {
	fall := f.Minus(f.At(l.Moves[i].Option[:s.Heaps()]))
	if fall.IsConstant() && fall.Constant >= 0 {
		return true
	}
	return l.NeverIn(s.Domain(l, i).And(facts...).And(fall.Not()))
}

// arrangeOptions puts the heaps of each option in an order in which none has risen, if there is one.
func (s *System) arrangeOptions() {
	s.each(func(l *Layer, i int) {
		written := l.Moves[i].Option
		for order := range permutations(s.Heaps()) {
			l.Moves[i].Option = slices.Clone(written)
			for c, source := range order {
				l.Moves[i].Option[c] = written[source]
			}
			raises := func(c int) bool { return !s.neverRaises(l, i, relation.Unknown(c), nil) }
			if !slices.ContainsFunc(order, raises) {
				return
			}
		}
		l.Moves[i].Option = written
	})
}

// permutations yields each order of the numbers below n, the ascending one first.
func permutations(n int) func(yield func([]int) bool) {
	return func(yield func([]int) bool) {
		if n == 0 {
			yield(nil)
			return
		}
		for shorter := range permutations(n - 1) {
			for place := n - 1; place >= 0; place-- {
				if !yield(slices.Insert(slices.Clone(shorter), place, n-1)) {
					return
				}
			}
		}
	}
}

// close widens the table until no move leaves it, and reports whether any may raise a heap.
func (s *System) close() (raises bool, err error) {
	var raised []int
	var place string
	for c := range s.Heaps() {
		s.each(func(l *Layer, i int) {
			if !slices.Contains(raised, c) && !s.neverRaises(l, i, relation.Unknown(c), nil) {
				raised = append(raised, c)
				place = l.Moves[i].Place
			}
		})
	}
	if s.closeByBounds(raised) || s.closeByWeight(raised) {
		return len(raised) > 0, nil
	}
	return true, &relation.Obstacle{Place: place, Reason: "this move may raise a heap, and no bound on that is plain"}
}

// box says that the heaps are below a size.
func box(size []int) relation.Region {
	var region relation.Region
	for c, n := range size {
		region = append(region, relation.Constant(int64(n-1)).Minus(relation.Unknown(c)))
	}
	return region
}

// closeByBounds lengthens the raised axes to what their options reach, if that comes to an end.
func (s *System) closeByBounds(raised []int) bool {
	size := slices.Clone(s.Size)
	for range closingRounds {
		before := slices.Clone(size)
		for _, c := range raised {
			s.each(func(l *Layer, i int) {
				most, bounded := s.Domain(l, i).And(box(before)...).Most(l.Moves[i].Option[c])
				if !bounded {
					most = math.MaxInt64
				}
				size[c] = max(size[c], game.SizeUpTo(max(most, 0)))
			})
		}
		if slices.Max(size) >= game.MostSize && len(raised) > 0 {
			return false
		}
		if slices.Equal(size, before) {
			s.Size = size
			return true
		}
	}
	return false
}

// closeByWeight finds a sum of multiples of the heaps that no move raises. The table
// then has the positions at which it is no more than in the corner of the box.
func (s *System) closeByWeight(raised []int) bool {
	for weight := int64(1); weight <= mostWeight; weight++ {
		var sum relation.Form
		for c := range s.Heaps() {
			sum = sum.Plus(weight, relation.Unknown(c))
			if slices.Contains(raised, c) {
				sum = sum.Plus(1-weight, relation.Unknown(c))
			}
		}
		holds := true
		s.each(func(l *Layer, i int) { holds = holds && s.neverRaises(l, i, sum, nil) })
		if holds {
			return s.limit(sum, raised)
		}
	}
	return false
}

// limit leaves out the positions at which a sum is more than in the corner.
func (s *System) limit(sum relation.Form, raised []int) bool {
	most := sum.At(s.corner())
	if !most.IsModest() {
		return false
	}
	for _, c := range raised {
		s.Size[c] = game.SizeUpTo(most.Constant)
	}
	for _, l := range s.Layers {
		l.Outside = append(slices.Clip(l.Outside), relation.Region{most.Minus(sum).Not()})
	}
	s.Signature = append(s.Signature, most.Constant)
	return true
}

// corner is the largest position of the table.
func (s *System) corner() []relation.Form {
	var corner []relation.Form
	for _, n := range s.Size {
		corner = append(corner, relation.Constant(int64(n-1)))
	}
	return corner
}

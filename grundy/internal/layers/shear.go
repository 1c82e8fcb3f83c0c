package layers

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/linear"
)

const (
	// A shear is tried for up to so many heaps, with weights up to mostShear.
	mostSheared = 4
	mostShear   = 3
)

// sheared is for moves that carry stones both ways between heaps, so that none can be the
// outermost axis. A sum of them that no move raises can. It is nil if there is none.
func (r *Reader) sheared(size []int, states game.Box) *System {
	if len(size) < 2 || len(size) > mostSheared {
		return nil
	}
	all := game.Box{Least: slices.Repeat([]int64{1}, len(size)), Most: slices.Repeat([]int64{mostShear}, len(size))}
	for c := range size {
		all.Axes = append(all.Axes, c)
	}
	weights := all.Start()
	for more := true; more; more = all.Next(weights) {
		heap := slices.Index(weights, 1)
		if heap < 0 {
			continue
		}
		if s, _, err := r.arranged(size, states, &linear.Shear{Heap: heap, Weights: weights}); err == nil {
			return s
		}
	}
	return nil
}

// applyShear reports false, and changes nothing, unless no move raises the sum.
func (s *System) applyShear(shear linear.Shear) bool {
	sum := shear.Sum()
	most := sum.At(s.corner())
	holds := !s.hasListedMove() && most.IsModest()
	s.each(func(l *Layer, i int) { holds = holds && s.neverRaises(l, i, sum, nil) })
	if !holds {
		return false
	}
	for _, l := range s.Layers {
		l.Layer = linear.Sheared(l.Layer, shear)
	}
	for c, weight := range shear.Weights {
		s.Size[c] = game.SizeUpTo(most.Constant / weight)
	}
	s.shear = &shear
	s.Signature = append(s.Signature, shear.Weights...)
	return true
}

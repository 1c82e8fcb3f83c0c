package recognize

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/set"
)

const (
	// maxJumps is the longest run of vectors that is written out; the search is as quick for more.
	maxJumps = 1 << 12
	// maxAmounts is the largest set that is written out; a larger one is listed as far as a table needs.
	maxAmounts = 1 << 20
	// A run of more jumps than longRun is quicker as a run. Amounts cost less than jumps.
	longRun       = 16
	longAmountRun = 256
	// vectorCopies allows for sorting and arranging a list of vectors.
	vectorCopies = 4
)

// subtraction gives the shape of invariant moves.
func (r *recognizer) subtraction(moves []*ir.Move) shape.Shape {
	rec, ok := r.recordAll(moves...)
	switch {
	case ok && r.Heaps == 1:
		return r.amounts(rec, moves)
	case ok:
		return r.rays(rec)
	case r.Heaps > 1:
		return r.vectors(moves)
	case all(moves, r.shrinksHeap):
		return r.endless(moves)
	}
	return nil
}

// amounts gives the shape of what was recorded for one heap.
func (r *recognizer) amounts(rec *recorder, moves []*ir.Move) shape.Shape {
	if len(rec.runs) == 1 && len(rec.singles) == 0 && rec.runs[0].step[0] == 1 {
		run := rec.runs[0]
		if run.count == noEnd {
			return shape.Interval{Least: run.first[0]}
		}
		return shape.Interval{Least: run.first[0], Most: run.first[0] + run.count - 1}
	}
	var rays []shape.Ray
	amounts := rec.singles
	for _, run := range rec.runs {
		r.hasLongRun = r.hasLongRun || run.count > longAmountRun
		switch {
		case run.count == noEnd:
			rays = append(rays, shape.Ray{First: run.first, Step: run.step})
		case run.count > maxAmounts-int64(len(amounts)):
			return r.endless(moves)
		default:
			for i := range run.count {
				amounts = append(amounts, run.first[0]+i*run.step[0])
			}
		}
	}
	slices.Sort(amounts)
	amounts = slices.Compact(amounts)
	if rays != nil {
		return shape.Rays{Rays: rays, Jumps: slices.Collect(slices.Chunk(amounts, 1))}
	}
	last := len(amounts) - 1
	if last >= 0 && amounts[last]-amounts[0] == int64(last) {
		r.hasLongRun = false
		return shape.Interval{Least: amounts[0], Most: amounts[last]}
	}
	return shape.Amounts(amounts)
}

func (r *recognizer) endless(moves []*ir.Move) shape.Endless {
	return shape.Endless{UpTo: func(limit int64) ([]int64, error) {
		rec := r.recordWithin(moves, []int64{limit})
		if rec.grows {
			r.machine.Stop(errors.New("a move does not make the heap smaller"))
		}
		amounts := set.Distinct(&r.machine.Arithmetic, rec.singles, 1)
		return amounts, r.machine.End()
	}}
}

// rays gives the shape of what was recorded for several heaps.
func (r *recognizer) rays(rec *recorder) shape.Shape {
	jumps := rec.singleVectors()
	var rays [][]int64 // each is its first vector, then its step
	for _, run := range rec.runs {
		switch {
		case run.count == noEnd:
			rays = append(rays, slices.Concat(run.first, run.step))
		case run.count > maxJumps:
			return nil
		default:
			r.hasLongRun = r.hasLongRun || run.count > longRun
			jumps = append(jumps, run.vectors()...)
		}
	}
	s := shape.Rays{Jumps: r.arrange(jumps)}
	for _, ray := range r.arrange(rays) {
		s.Rays = append(s.Rays, shape.Ray{First: ray[:r.Heaps], Step: ray[r.Heaps:]})
	}
	return s
}

func (r *recognizer) vectors(moves []*ir.Move) shape.Vectors {
	return shape.Vectors{Within: func(corner []int64) ([][]int64, error) {
		if r.Unordered {
			corner = slices.Repeat([]int64{slices.Max(corner)}, r.Heaps)
		}
		rec := r.recordWithin(moves, corner)
		r.machine.Room(moves[0].At, vectorCopies*len(rec.singles))
		if err := r.machine.End(); err != nil {
			return nil, err
		}
		return r.arrange(rec.singleVectors()), nil
	}}
}

// arrange sorts lists of vectors, and drops repeats. If the heaps are
// unordered it first adds every arrangement, applied to a list's vectors alike.
func (r *recognizer) arrange(lists [][]int64) [][]int64 {
	order := make([]int, r.Heaps)
	for c := range order {
		order[c] = c
	}
	written := lists
	for r.Unordered && ir.NextArrangement(order) {
		for _, list := range written {
			arranged := make([]int64, 0, len(list))
			for vector := range slices.Chunk(list, r.Heaps) {
				for _, c := range order {
					arranged = append(arranged, vector[c])
				}
			}
			lists = append(lists, arranged)
		}
	}
	slices.SortFunc(lists, slices.Compare)
	return slices.CompactFunc(lists, slices.Equal)
}

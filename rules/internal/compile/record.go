package compile

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	noEnd      = -1      // the count of a run that only the position ends
	maxJumps   = 1 << 12 // in a run of vectors that is written out
	maxAmounts = 1 << 20 // in a finite set that is written out
)

// A recorder notes what the options of the position corner take from it.
type recorder struct {
	m       *machine
	corner  []int64
	singles []int64 // vectors, end to end
	runs    []takenRun
	grows   bool // some option is not below the corner
	expand  bool // write runs out as singles
	blind   bool // note nothing
}

type takenRun struct {
	first, step []int64
	count       int64
}

func (r takenRun) expand(vectors [][]int64) [][]int64 {
	for i := range r.count {
		v := slices.Clone(r.first)
		for c := range v {
			v[c] += i * r.step[c]
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func (r *recorder) list(moves []*move) {
	for _, mv := range moves {
		mv.fast(r.m)
	}
}

func (r *recorder) To(p grundy.Position) {
	if r.blind {
		return
	}
	for c, x := range r.corner {
		r.singles = append(r.singles, x-p[c])
	}
	v := r.singles[len(r.singles)-len(r.corner):]
	r.grows = r.grows || slices.Min(v) < 0 || slices.Max(v) == 0
	if len(r.singles)&0xffff < len(v) {
		r.m.room(r.m.lines[0].Pos, len(r.singles))
	}
}

func (r *recorder) Split(...grundy.Position) {}

func (r *recorder) Run(count int64, first, step []grundy.Position) {
	if r.blind {
		return
	}
	p, by := slices.Clone(first[0]), step[0]
	if r.expand || count < 16 {
		for ; count > 0 && r.m.step(2); count-- {
			r.To(p)
			for c := range r.corner {
				p[c] += by[c]
			}
		}
		return
	}
	// Start from the end that takes least, and see what ends the other.
	flip := slices.Max(by[:len(r.corner)]) > 0
	run := takenRun{count: count}
	for c, x := range r.corner {
		near, far, down := p[c], p[c]+(count-1)*by[c], -by[c]
		if flip {
			near, far, down = far, near, -down
		}
		run.first, run.step = append(run.first, x-near), append(run.step, down)
		if r.grows = r.grows || down < 0; far < down {
			run.count = noEnd
		}
	}
	r.grows = r.grows || slices.Max(run.first) == 0 || slices.Max(run.step) == 0
	r.runs = append(r.runs, run)
}

// amounts gives the shape of what was recorded for one heap.
func (r *recorder) amounts(otherwise func() shape.Shape) shape.Shape {
	var rays shape.Rays
	amounts := r.singles
	for _, run := range r.runs {
		first, step := run.first[0], run.step[0]
		switch alone := len(r.runs) == 1 && r.singles == nil && step == 1; {
		case alone && run.count == noEnd:
			return shape.Interval{Least: first}
		case alone:
			return shape.Interval{Least: first, Most: first + run.count - 1}
		case run.count == noEnd:
			rays.Rays = append(rays.Rays, shape.Ray{First: run.first, Step: run.step})
		case run.count > maxAmounts-int64(len(amounts)):
			return otherwise()
		default:
			for i := range run.count {
				amounts = append(amounts, first+i*step)
			}
		}
	}
	slices.Sort(amounts)
	amounts = slices.Compact(amounts)
	if n := len(amounts); rays.Rays != nil {
		rays.Jumps = slices.Collect(slices.Chunk(amounts, 1))
		return rays
	} else if n > 0 && amounts[n-1]-amounts[0] == int64(n-1) {
		return shape.Interval{Least: amounts[0], Most: amounts[n-1]}
	}
	return shape.Amounts(amounts)
}

// Package rays is the kernel for moves along rays and by fixed jumps, as in
// Wythoff's game and its kin.
//
// The options that a ray gives to a position are those that it gave to the
// previous position on the same line, and one more. So each line keeps the set
// of values seen so far, or for losing positions alone, one bit.
//
// Tables are indexed with the last coordinate running fastest; the positions
// that differ in that coordinate alone are a row.
package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// A grid is the box of positions from 0 up to but not including size.
type grid struct {
	size  []int
	width int // of a row
	rows  int
}

func newGrid(size []int) grid {
	g := grid{size: size, width: size[len(size)-1], rows: 1}
	for _, n := range size[:len(size)-1] {
		g.rows *= n
	}
	return g
}

// Volume is the number of positions, as a float so that it cannot overflow.
func Volume(size []int) float64 {
	volume := 1.0
	for _, n := range size {
		volume *= float64(n)
	}
	return volume
}

// prefix sets p to the first position of a row.
func (g grid) prefix(p []int, row int) {
	for c := len(p) - 2; c >= 0; c-- {
		row, p[c] = row/g.size[c], row%g.size[c]
	}
}

// back is the row that taking v leads to from the row at p, or -1.
func (g grid) back(p []int, v []int64) (row int) {
	for c := range len(p) - 1 {
		if int64(p[c]) < v[c] {
			return -1
		}
		row = row*g.size[c] + p[c] - int(v[c])
	}
	return row
}

func (g grid) holds(v []int64) bool {
	for c, n := range g.size {
		if v[c] >= int64(n) {
			return false
		}
	}
	return true
}

// fit drops the moves that cannot be made in the grid. A ray that starts in
// its own row and then leaves it, or has one vector only, starts as a jump.
func (g grid) fit(s shape.Rays) (fitted shape.Rays) {
	jumps := slices.Clone(s.Jumps)
	for _, ray := range s.Rays {
		if !g.holds(ray.First) {
			continue
		}
		if !g.holds(ray.Step) {
			jumps = append(jumps, ray.First)
			continue
		}
		if inRow(ray.First) && !inRow(ray.Step) {
			jumps = append(jumps, ray.First)
			ray.First = add(ray.First, ray.Step)
		}
		fitted.Rays = append(fitted.Rays, ray)
	}
	fitted.Jumps = slices.DeleteFunc(jumps, func(v []int64) bool { return !g.holds(v) })
	return fitted
}

func inRow(v []int64) bool { return !slices.ContainsFunc(v[:len(v)-1], positive) }

func positive(x int64) bool { return x > 0 }

func last(v []int64) int { return int(v[len(v)-1]) }

func add(u, v []int64) []int64 {
	sum := slices.Clone(u)
	for c := range sum {
		sum[c] += v[c]
	}
	return sum
}

// lines numbers the lines of one direction. A line is named by the point at
// which it enters the first coordinate that the direction moves in. Along a
// row the numbers go up by one, unless the lines lie in the row.
type lines struct {
	step   []int64
	axis   int
	extent []int
	turns  int // the most steps that fit along the axis
}

func newLines(g grid, step []int64) lines {
	l := lines{step: step, axis: slices.IndexFunc(step, positive), extent: slices.Clone(g.size)}
	l.turns = (g.size[l.axis] - 1) / int(step[l.axis])
	for c := range l.extent {
		l.extent[c] += l.turns * int(step[c])
	}
	l.extent[l.axis] = int(step[l.axis])
	return l
}

// first is the number of the line through the first position of the row at p.
func (l lines) first(p []int) (id int) {
	k := p[l.axis] / int(l.step[l.axis])
	for c, extent := range l.extent {
		x := p[c] - k*int(l.step[c])
		if c != l.axis {
			x += l.turns * int(l.step[c])
		}
		id = id*extent + x
	}
	return id
}

// stuck reports whether position b of the row at p has no move.
func stuck(g grid, s shape.Rays, p []int, b int) bool {
	legal := func(v []int64) bool { return last(v) <= b && g.back(p, v) >= 0 }
	return !slices.ContainsFunc(s.Jumps, legal) &&
		!slices.ContainsFunc(s.Rays, func(r shape.Ray) bool { return legal(r.First) })
}

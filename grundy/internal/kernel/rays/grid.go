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

// locate sets p to the first position of a row.
func (g grid) locate(p []int, row int) {
	for c := len(p) - 2; c >= 0; c-- {
		row, p[c] = row/g.size[c], row%g.size[c] // one division gives both
	}
}

// next moves p on by one row.
func (g *grid) next(p []int) {
	for c := len(p) - 2; c >= 0; c-- {
		p[c]++
		if p[c] < g.size[c] {
			return
		}
		p[c] = 0
	}
}

// back is the row that taking v leads to from the row at p, or -1.
func (g *grid) back(p []int, v []int64) (row int) {
	for c := range len(p) - 1 {
		if int64(p[c]) < v[c] {
			return -1
		}
		row = row*g.size[c] + p[c] - int(v[c])
	}
	return row
}

// holds reports whether v can be taken from some position of the grid.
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
			ray.First = slices.Clone(ray.First)
			addTo(ray.First, ray.Step)
		}
		fitted.Rays = append(fitted.Rays, ray)
	}
	fitted.Jumps = slices.DeleteFunc(jumps, func(v []int64) bool { return !g.holds(v) })
	return fitted
}

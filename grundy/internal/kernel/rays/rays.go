// Package rays is the kernel for moves along rays and by fixed jumps, as in
// Wythoff's game and its kin.
//
// The options that a ray gives to a position are those that it gave to the
// previous position on the same line, and one more. So each line keeps the set
// of values seen so far (values.go), or for losing positions alone, one bit
// (losing.go). A plain set of vectors is first cut into rays (decompose.go).
//
// Tables are indexed with the last coordinate running fastest. The positions
// that differ in that coordinate alone are a row, and its value is their column.
package rays

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// inRow reports whether taking v changes the column alone.
func inRow(v []int64) bool { return !slices.ContainsFunc(v[:len(v)-1], positive) }

func positive(x int64) bool { return x > 0 }

// columns is what v takes from the column.
func columns(v []int64) int { return int(v[len(v)-1]) }

func addTo(v, step []int64) {
	for c := range v {
		v[c] += step[c]
	}
}

// terminal reports whether a column of the row at p has no move.
func terminal(g grid, s shape.Rays, p []int, column int) bool {
	legal := func(v []int64) bool { return columns(v) <= column && g.back(p, v) >= 0 }
	return !slices.ContainsFunc(s.Jumps, legal) &&
		!slices.ContainsFunc(s.Rays, func(r shape.Ray) bool { return legal(r.First) })
}

// symmetric reports whether swapping two heaps leaves the moves as they are.
func symmetric(s shape.Rays) bool {
	mirrors := func(u, v []int64) bool { return u[0] == v[1] && u[1] == v[0] }
	for _, u := range s.Jumps {
		isImage := func(v []int64) bool { return mirrors(u, v) }
		if !slices.ContainsFunc(s.Jumps, isImage) {
			return false
		}
	}
	for _, u := range s.Rays {
		isImage := func(v shape.Ray) bool { return mirrors(u.First, v.First) && mirrors(u.Step, v.Step) }
		if !slices.ContainsFunc(s.Rays, isImage) {
			return false
		}
	}
	return true
}

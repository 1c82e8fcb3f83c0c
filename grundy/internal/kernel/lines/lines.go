// Package lines is the kernel for any relation whose moves are jumps, runs or cones,
// whatever guards, stops and states it has.
//
// The options of a run are a window on a line of the table. For values, each line
// keeps the set of values in the window that it was last asked for. The next window is
// mostly that one, moved a little, so a run costs the same however long it is. A cone
// is a run on each of many lines.
//
// For outcomes it goes a row at a time. What reaches the losing positions of earlier
// rows is struck out 64 columns at once, or skipped in long runs, and the first column
// that is left loses.
package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/internal/integer"
)

// A grid numbers the positions of a table, the last heap running fastest. A cell is
// a position in one layer, and the layers run faster still.
type grid struct {
	size        []int
	strides     []int // of positions
	rows, width int
	layers      int
}

func newGrid(size []int, layers int) grid {
	g := grid{size: size, strides: make([]int, len(size)), width: size[len(size)-1], layers: layers}
	positions := 1
	for c, n := range slices.Backward(size) {
		g.strides[c] = positions
		positions *= n
	}
	g.rows = positions / g.width
	return g
}

// last is the heap that is the column.
func (g *grid) last() int { return len(g.size) - 1 }

// index is the number of a position, or how far a vector moves that.
func (g *grid) index(p []int64) int {
	i := 0
	for c, stride := range g.strides {
		i += stride * int(p[c])
	}
	return i
}

// rowOf is index for whole rows.
func (g *grid) rowOf(p []int64) int { return (g.index(p) - int(p[g.last()])) / g.width }

// locate gives p the heaps of a row, and leaves its column.
func (g *grid) locate(p []int64, row int) {
	for c := g.last() - 1; c > 0; c-- {
		p[c] = int64(row % g.size[c])
		row /= g.size[c]
	}
	if g.last() > 0 {
		p[0] = int64(row)
	}
}

// nextRow moves the heaps of p on by one row.
func (g *grid) nextRow(p []int64) {
	c := len(g.size) - 2
	for ; c > 0 && int(p[c]) == g.size[c]-1; c-- {
		p[c] = 0
	}
	p[c]++
}

// spans reports whether two positions of the table differ by a vector.
func (g *grid) spans(v []int64) bool {
	for c, x := range v {
		if max(x, -x) >= int64(g.size[c]) {
			return false
		}
	}
	return true
}

// A pencil numbers the parallel lines of one step. Each is followed back to where the
// pivot, which is the first heap that the step changes, is below its step.
type pencil struct {
	pivot     int
	pivotStep int64
	// The line of p is offset + weights·p − ⌊p[pivot]/pivotStep⌋·keyStep.
	weights         []int
	offset, keyStep int
	count           float64
}

// newPencil needs a step that the grid spans, and whose first entry that is not 0 is positive.
func newPencil(g grid, step []int64) pencil {
	pivot := slices.IndexFunc(step, isNotZero)
	p := pencil{pivot: pivot, pivotStep: step[pivot], weights: make([]int, len(step))}
	mostSteps := (g.size[pivot] - 1) / int(p.pivotStep)
	extents := slices.Clone(g.size)
	weight := 1
	for c := g.last(); c >= 0; c-- {
		shift := mostSteps * int(step[c])
		if c == pivot {
			extents[c] = int(p.pivotStep)
		} else {
			extents[c] += max(shift, -shift)
			p.offset += weight * max(shift, 0)
		}
		p.weights[c] = weight
		p.keyStep += weight * int(step[c])
		weight *= extents[c]
	}
	p.count = kernel.Volume(extents)
	return p
}

func isNotZero(x int64) bool { return x != 0 }

// through is the line of a position.
func (p *pencil) through(q []int64) int {
	var key int64
	for c, weight := range p.weights {
		key += int64(weight) * q[c]
	}
	return p.line(key, q[p.pivot])
}

// line is that of a position with this sum of weights, and this pivot.
func (p *pencil) line(key, pivot int64) int {
	return p.offset + int(key) - int(integer.FloorDivide(pivot, p.pivotStep))*p.keyStep
}

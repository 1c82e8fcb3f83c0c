package lines

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/dense"
	"github.com/sprague/sprague/grundy/internal/kernel/subtract"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// A list is many jumps that lie on no line, such as the squares. The kernels for
// subtraction sets look at their options.
type list struct {
	kernel.List // whose vectors ascend in the last heap
	heaps       int
	layer       int // of the positions
	isDense     bool
}

func newList(g grid, vectors kernel.List, layer int) *list {
	l := &list{List: vectors, heaps: len(g.size), layer: layer}
	l.isDense = l.heaps == 1 && dense.Fits(len(l.Taken), g.width)
	if l.heaps > 1 {
		sorted := slices.Collect(slices.Chunk(l.Taken, l.heaps))
		slices.SortFunc(sorted, func(v, w []int64) int { return cmp.Compare(v[g.last()], w[g.last()]) })
		l.Taken = slices.Concat(sorted...)
	}
	return l
}

// steps is the least cost for one position.
func (l *list) steps() float64 {
	if l.isDense {
		return denseSteps
	}
	return runSteps + float64(len(l.Taken)/l.heaps)/listedPerStep
}

// jumps is some vectors of a list, ascending by the columns that they take.
type jumps struct {
	columns []int64
	back    []int64 // from the cell of a position to that of its option
}

// upTo is how many of them can be taken from a column.
func (j *jumps) upTo(column int) int {
	count, _ := slices.BinarySearch(j.columns, int64(column)+1)
	return count
}

// A listRow finds the entries that the options of a list have, along a row.
type listRow[T cells.Cell] struct {
	*list
	*scratch
	grid
	g     []T
	guard layers.Union
	// near has the jumps that may stay within a block, and far the others.
	near, far jumps

	// The block is the columns from start up to but not including end. Each has room marks.
	start, end int
	room       int
	marks      []byte

	// A dense list has no marks but a seeker, which knows the heaps below noted.
	seeker *dense.Seeker
	noted  int
}

func newListRow[T cells.Cell](m *meter.Meter, l *list, table grid, g []T) (r *listRow[T], err error) {
	r = &listRow[T]{list: l, grid: table, g: g}
	if l.isDense {
		has := func(heap, entry int) bool { return int(g[heap*table.layers+l.To]) == entry }
		r.seeker, err = dense.NewSeeker(m, l.Taken, table.width, has)
	}
	return r, err
}

// bind starts on some columns of the row of p, and reports whether the guard may hold in any.
func (r *listRow[T]) bind(p []int64, from, to int) bool {
	if !r.guard.Bind(from, to) {
		return false
	}
	r.end = 0
	r.near = jumps{columns: r.near.columns[:0], back: r.near.back[:0]}
	r.far = jumps{columns: r.far.columns[:0], back: r.far.back[:0]}
	if r.isDense {
		return true
	}
	for v := range slices.Chunk(r.Taken, r.heaps) {
		if !isBelow(v[:r.last()], p) {
			continue
		}
		part := &r.far
		if v[r.last()] < subtract.Lanes && r.rowOf(v) == 0 {
			part = &r.near
		}
		part.columns = append(part.columns, v[r.last()])
		part.back = append(part.back, int64(r.index(v)*r.layers+r.layer-r.To))
	}
	r.work += len(r.Taken)
	return true
}

func isBelow(v, p []int64) bool {
	for c, x := range v {
		if x > p[c] {
			return false
		}
	}
	return true
}

// look turns to the position in a column, which is after the last one.
func (r *listRow[T]) look(column, cell int) {
	if r.isDense {
		for ; r.noted < column; r.noted++ {
			r.seeker.Note(r.noted, int(r.g[r.noted*r.layers+r.To]))
		}
		return
	}
	if column >= r.end || r.largest >= r.room-1 {
		r.markBlock(column, cell)
	}
	marks := r.marks[(column-r.start)*r.room:]
	for i, back := range r.near.back {
		if int(r.near.columns[i]) > column {
			break
		}
		marks[r.g[cell-int(back)]] = 1
	}
}

// markBlock marks the options of the far jumps, for a block that starts at a column.
func (r *listRow[T]) markBlock(column, cell int) {
	r.room = max(r.room, subtract.ByteRoom)
	for r.largest >= r.room-1 { // the last mark stays clear, to end a search
		r.room *= 2
	}
	r.marks = slices.Grow(r.marks[:0], subtract.Lanes*r.room)[:subtract.Lanes*r.room]
	clear(r.marks)
	r.start = column
	r.end = min(column+subtract.Lanes, r.width)
	block := subtract.Cells{First: cell, Stride: r.layers, Count: r.end - r.start}
	legalForAll := r.far.upTo(column)
	subtract.Mark(r.marks, r.room, r.g, block, r.far.back[:legalForAll])
	for i := legalForAll; i < r.far.upTo(r.end-1); i++ {
		skip := int(r.far.columns[i]) - column // the heaps that are too small for it
		rest := subtract.Cells{First: cell + skip*r.layers, Stride: r.layers, Count: block.Count - skip}
		subtract.Mark(r.marks[skip*r.room:], r.room, r.g, rest, r.far.back[i:i+1])
	}
	r.work += r.room / scannedPerWork
}

// missing is the least entry from some entry on that no option has.
func (r *listRow[T]) missing(column, entry int) int {
	if r.isDense {
		entry = r.seeker.Missing(column, entry)
		r.work += workPerStep * int(r.seeker.Steps())
		return entry
	}
	return entry + bytes.IndexByte(r.marks[(column-r.start)*r.room+entry:], 0)
}

// hasOption reports whether some option is in the game.
func (r *listRow[T]) hasOption(column int) bool {
	if !r.isDense {
		return bytes.IndexByte(r.marks[(column-r.start)*r.room:][ofZero:r.room], 1) >= 0
	}
	for _, amount := range r.Taken {
		r.work++
		if int(amount) > column {
			break
		}
		if r.g[(column-int(amount))*r.layers+r.To] != outside {
			return true
		}
	}
	return false
}

// mexWithLists is the entry of a position, whose other options are in the scratch.
func (r *layerRow[T]) mexWithLists(column, cell, full int) int {
	applying := r.applying[:0]
	for _, l := range r.liveLists {
		if l.guard.Holds(column) {
			l.look(column, cell)
			applying = append(applying, l)
		}
	}
	r.applying = applying
	r.sets = append(r.sets, &r.single[0])
	entry := full << 6
	for before := -1; entry != before; {
		before = r.missing(entry)
		entry = before
		for _, l := range applying {
			entry = l.missing(column, entry)
		}
	}
	hasOption := func(l *listRow[T]) bool { return l.hasOption(column) }
	if r.misere && entry == ofZero && !slices.ContainsFunc(applying, hasOption) && r.hasNoOption() {
		entry = ofOne
	}
	r.clearSingles()
	return entry
}

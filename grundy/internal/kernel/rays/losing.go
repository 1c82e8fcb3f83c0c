package rays

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// stretch is how much of a long row is searched between two ticks.
	stretch = 1 << 20
	// listedTickMask ticks once in 1024 rows of a list, as such a row costs little.
	listedTickMask = 1<<10 - 1
	// A listed position takes 8 bytes, and as much again for the list to grow into.
	listedBytes = 16
	// listedRowBytes is for a row's start, and one position.
	listedRowBytes = 8 + listedBytes
	// loserSteps is for finding a losing position, and again for each move that reaches it.
	loserSteps = 2
	// largestVolume keeps the index of a position from overflowing.
	largestVolume = 1 << 62
)

// A finder finds a row's losing positions without visiting the others.
type finder struct {
	grid
	moves  shape.Rays
	misere bool
	across []*winningLines // of the rays that leave the row
	along  []shape.Ray     // the rays whose lines lie in a row
	found  *Losers

	// Of the current row:
	blocked bitset.Set // columns that win by a jump or by a ray along the row
	touched []int      // the words of blocked that are not 0
	limit   int        // columns from here on win

	steps int // since the last charge, on losing positions and the columns that they block
}

// Losing finds the losing positions of t, taking over what earlier tables hold.
func Losing(m *meter.Meter, s shape.Rays, t *partial.Table, earlier []*partial.Table, misere bool) (*Losers, error) {
	f, err := newFinder(m, s, t, misere)
	if err != nil {
		return nil, err
	}
	p := make([]int, len(t.Size))
	for row := range f.rows {
		f.locate(p, row)
		f.enter(p, row)
		known, start, final := partial.Longest(earlier, p)
		final = min(final, f.width)
		if final > 0 {
			f.takeOver(row, known, start, final)
		}
		// The first stretch is entered even if it is empty, for its tick.
		for from := final; from == final || from < f.limit; from += stretch {
			if !f.found.listed() || row&listedTickMask == 0 || from > final {
				if err := m.TickAndFit(row*f.width+from, listedBytes*float64(len(t.List))); err != nil {
					return nil, err
				}
			}
			f.search(p, row, from, from+stretch)
			if err := m.Work(int64(f.steps)); err != nil {
				return nil, err
			}
			f.steps = 0
		}
	}
	return f.found, nil
}

func newFinder(m *meter.Meter, s shape.Rays, t *partial.Table, misere bool) (*finder, error) {
	if Volume(t.Size) > largestVolume {
		return nil, m.Fits(Volume(t.Size) / 8)
	}
	f := &finder{grid: newGrid(t.Size), misere: misere}
	f.moves = f.fit(s)
	f.found = &Losers{Table: t, width: f.width}

	bytes := float64(f.width) / 8
	for _, ray := range f.moves.Rays {
		if inRow(ray.Step) {
			f.along = append(f.along, ray)
			continue
		}
		l := newLines(f.grid, ray.Step)
		bytes += Volume(l.extent) / 8
		if err := m.Fits(bytes); err != nil {
			return nil, err
		}
		f.across = append(f.across, newWinningLines(l, ray))
	}
	listed := slices.ContainsFunc(f.along, f.leavesFewLosers)
	if listed {
		bytes += listedRowBytes * float64(f.rows)
	} else {
		bytes += Volume(t.Size) / 8
	}
	if err := m.Fits(bytes); err != nil {
		return nil, err
	}

	f.blocked = bitset.New(f.width)
	if listed {
		f.found.starts = make([]int, f.rows)
	} else {
		f.found.Bits = bitset.New(f.rows * f.width)
	}
	return f, nil
}

// leavesFewLosers reports whether a ray along the rows leaves so few losing
// positions in each that a list is smaller than a bit for each column. If it takes
// any amount from k on, at most k lose.
func (f *finder) leavesFewLosers(ray shape.Ray) bool {
	const listedBits = 8 * listedBytes
	return inRow(ray.First) && columns(ray.Step) == 1 && listedBits*(columns(ray.First)+1) < f.width
}

// enter brings the losing positions of earlier rows to bear on a new row.
func (f *finder) enter(p []int, row int) {
	for _, word := range f.touched {
		f.blocked[word] = 0
	}
	f.touched = f.touched[:0]
	f.limit = f.width
	if f.found.listed() {
		f.found.starts[row] = len(f.found.List)
	}
	for _, w := range f.across {
		w.line = w.through(p)
		f.found.each(f.back(p, w.first), func(loser int) {
			column := loser + columns(w.first)
			if column < f.width {
				w.add(w.line + column)
			}
		})
	}
	for _, ray := range f.along {
		f.found.each(f.back(p, ray.First), func(loser int) { f.blockRay(ray, loser) })
	}
	for _, v := range f.moves.Jumps {
		f.found.each(f.back(p, v), func(loser int) { f.block(loser + columns(v)) })
	}
}

// block notes that a column of the current row wins.
func (f *finder) block(column int) {
	if column >= f.width {
		return
	}
	if f.blocked[column>>6] == 0 {
		f.touched = append(f.touched, column>>6)
	}
	f.blocked.Add(column)
}

// blockRay blocks the columns from which a ray reaches a losing column.
func (f *finder) blockRay(ray shape.Ray, loser int) {
	column := loser + columns(ray.First)
	if columns(ray.Step) == 1 {
		f.limit = min(f.limit, column)
		return
	}
	f.steps += max(f.limit-column, 0) / columns(ray.Step)
	for ; column < f.limit; column += columns(ray.Step) {
		f.block(column)
	}
}

// takeOver copies the first count columns of a row from a table that has them at start.
func (f *finder) takeOver(row int, t *partial.Table, start, count int) {
	end := start + count
	if len(t.Bits) > 0 {
		for i := t.Bits.Next(start, end); i < end; i = t.Bits.Next(i+1, end) {
			f.lose(row, i-start)
		}
		return
	}
	for i, _ := slices.BinarySearch(t.List, int64(start)); i < len(t.List) && int(t.List[i]) < end; i++ {
		f.lose(row, int(t.List[i])-start)
	}
}

// search finds the losing positions among the columns from..to of the row at p,
// looking at a word of them at a time.
func (f *finder) search(p []int, row, from, to int) {
	for column := from; column < min(f.limit, to); {
		wins := f.blocked.Window(column)
		for _, w := range f.across {
			wins |= w.levels[0].Window(w.line + column)
		}
		if wins == math.MaxUint64 {
			column += 64
			for _, w := range f.across {
				if column < f.limit {
					column = w.nextFree(0, w.line+column) - w.line
				}
			}
			continue
		}
		column += bits.TrailingZeros64(^wins)
		// No option loses. In misère play, though, a position with no option wins.
		if column < min(f.limit, to) && (!f.misere || !terminal(f.grid, f.moves, p, column)) {
			f.lose(row, column)
		}
		column++
	}
}

// lose notes a losing position, and blocks the columns of its row that reach it.
func (f *finder) lose(row, column int) {
	f.found.add(row*f.width + column)
	f.steps += loserSteps * (1 + len(f.moves.Rays) + len(f.moves.Jumps))
	for _, ray := range f.along {
		if inRow(ray.First) {
			f.blockRay(ray, column)
		}
	}
	for _, v := range f.moves.Jumps {
		if inRow(v) {
			f.block(column + columns(v))
		}
	}
}

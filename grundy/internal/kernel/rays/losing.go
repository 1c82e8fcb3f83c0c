package rays

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// tickTurns is how many turns of a search, and steps, lie between two ticks.
	tickTurns = 1 << 14
	// A listed position takes 8 bytes, and as much again for the list to grow into.
	listedBytes = 16
	// listedRowBytes is for a row's start, its mirror image, and one position.
	listedRowBytes = 12 + listedBytes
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
	meter  *meter.Meter
	// mirrored is set if two heaps may be swapped, and each column has at most one losing
	// position. For each column, it has one more than that row.
	mirrored []int32

	// Of the current row:
	blocked bitset.Set // columns that win by a jump or by a ray along the row
	touched []int      // the words of blocked that are not 0
	limit   int        // columns from here on win
	// listed has the losing columns of listedRow, which several moves may lead to.
	listed    []int
	listedRow int

	steps int // since the last charge, on losing positions and the columns that they block
	turns int // of searches, since the last tick
}

// Losing finds the losing positions of t, taking over what earlier tables hold.
func Losing(m *meter.Meter, s shape.Rays, t *partial.Table, earlier []*partial.Table, misere bool) (*Losers, error) {
	f, err := newFinder(m, s, t, misere)
	if err != nil {
		return nil, err
	}
	f.meter = m
	if err := f.tick(0); err != nil {
		return nil, err
	}
	p := make([]int, len(t.Size))
	for row := range f.rows {
		f.enter(p, row)
		final := 0
		if len(earlier) > 0 {
			final = f.takeOver(p, row, earlier)
		}
		final = f.mirror(row, final)
		if err := f.search(p, row, final); err != nil {
			return nil, err
		}
		f.next(p)
	}
	return f.found, m.Work(int64(f.steps))
}

// tick says that so many positions are final, and charges for the steps since the last one.
func (f *finder) tick(done int) error {
	if err := f.meter.TickAndFit(done, listedBytes*float64(len(f.found.List))); err != nil {
		return err
	}
	steps := f.steps
	f.steps = 0
	f.turns = 0
	return f.meter.Work(int64(steps))
}

func newFinder(m *meter.Meter, s shape.Rays, t *partial.Table, misere bool) (*finder, error) {
	if kernel.Volume(t.Size) > largestVolume {
		return nil, m.Fits(kernel.Volume(t.Size) / 8)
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
		bytes += kernel.Volume(l.extent) / 8
		if err := m.Fits(bytes); err != nil {
			return nil, err
		}
		f.across = append(f.across, newWinningLines(l, ray))
	}
	listed := slices.ContainsFunc(f.along, f.leavesFewLosers)
	if listed {
		bytes += listedRowBytes * float64(f.rows)
	} else {
		bytes += kernel.Volume(t.Size) / 8
	}
	if err := m.Fits(bytes); err != nil {
		return nil, err
	}

	f.blocked = bitset.New(f.width)
	if listed {
		f.found.starts = make([]int, f.rows)
		f.found.List = slices.Grow(f.found.List, f.rows)
	} else {
		f.found.Bits = bitset.New(f.rows * f.width)
	}
	if listed && f.isMirrored() {
		f.mirrored = make([]int32, f.rows)
	}
	return f, nil
}

func (f *finder) isMirrored() bool {
	takesAny := func(ray shape.Ray) bool { return slices.Equal(ray.First, ray.Step) && columns(ray.Step) == 1 }
	isSquare := len(f.size) == 2 && f.rows <= f.width && f.rows < math.MaxInt32
	return isSquare && slices.ContainsFunc(f.along, takesAny) && symmetric(f.moves)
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
	f.listedRow = row // whose list is empty for now
	f.listed = f.listed[:0]
	if f.found.listed() {
		f.found.starts[row] = len(f.found.List)
	}
	for _, w := range f.across {
		w.line = w.through(p)
		shift := columns(w.first)
		for _, loser := range f.losersOf(f.back(p, w.first)) {
			if loser+shift < f.width {
				w.set.Add(w.line + loser + shift)
			}
		}
	}
	for _, ray := range f.along {
		if inRow(ray.First) {
			continue
		}
		for _, loser := range f.losersOf(f.back(p, ray.First)) {
			f.blockRay(ray, loser)
		}
	}
	for _, v := range f.moves.Jumps {
		for _, loser := range f.losersOf(f.back(p, v)) {
			f.block(loser + columns(v))
		}
	}
}

// losersOf lists the losing columns of a row, until it is called again. Row -1 has none.
func (f *finder) losersOf(row int) []int {
	if row != f.listedRow {
		f.listed = f.found.appendColumns(f.listed[:0], row)
		f.listedRow = row
	}
	return f.listed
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

// takeOver copies the first columns of a row from the earlier table that has the most, and counts them.
func (f *finder) takeOver(p []int, row int, earlier []*partial.Table) int {
	t, start, count := partial.Longest(earlier, p)
	count = min(count, f.width)
	end := start + count
	switch {
	case count == 0:
	case len(t.Bits) > 0:
		for i := t.Bits.Next(start, end); i < end; i = t.Bits.Next(i+1, end) {
			f.lose(row, i-start)
		}
	default:
		for i, _ := slices.BinarySearch(t.List, int64(start)); i < len(t.List) && int(t.List[i]) < end; i++ {
			f.lose(row, int(t.List[i])-start)
		}
	}
	return count
}

// mirror copies the columns of a row that lie below the diagonal of a symmetric table, from a
// column on. It returns the column from which the row must be searched.
func (f *finder) mirror(row, from int) int {
	if f.mirrored == nil || from >= row {
		return from
	}
	if column := int(f.mirrored[row]) - 1; column >= from {
		f.lose(row, column)
	}
	return row
}

// search finds the losing positions of the row at p from a column on, looking at a word of them at a time.
func (f *finder) search(p []int, row, from int) error {
	for column := from; column < f.limit; {
		f.turns++
		if f.turns+f.steps > tickTurns {
			if err := f.tick(row*f.width + column); err != nil {
				return err
			}
		}
		var wins uint64
		if len(f.touched) > 0 {
			wins = f.blocked.Window(column)
		}
		start := column
		for _, w := range f.across {
			lines := w.set.Window(w.line + column)
			if lines == math.MaxUint64 {
				column = w.nextFree(w.line+column) - w.line
				break
			}
			wins |= lines
		}
		if column > start {
			continue
		}
		column += bits.TrailingZeros64(^wins)
		if wins == math.MaxUint64 {
			continue
		}
		// No option loses. In misère play, though, a position with no option wins.
		if column < f.limit && (!f.misere || !terminal(f.grid, f.moves, p, column)) {
			f.lose(row, column)
		}
		column++
	}
	return nil
}

// lose notes a losing position, and blocks the columns of its row that reach it.
func (f *finder) lose(row, column int) {
	f.found.add(row*f.width + column)
	if column < len(f.mirrored) {
		f.mirrored[column] = int32(row + 1)
	}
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

package rays

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// Losers is a set of positions by their index. Where a ray runs along the
// rows each has few, and they are in List; otherwise each position has a bit.
type Losers struct {
	*partial.Table
	width  int
	starts []int // of each row, in List
}

// Next is the least member from i up to but not including end, or else end.
// Both lie in one row, or end just after it.
func (l *Losers) Next(i, end int) int {
	if l.starts == nil || i >= end {
		return l.Bits.Next(i, end)
	}
	for _, member := range l.List[l.starts[i/l.width]:] {
		if int(member) >= i {
			return min(int(member), end)
		}
	}
	return end
}

// each visits the columns of the members in a row; row -1 has none.
func (l *Losers) each(row int, visit func(b int)) {
	if row >= 0 {
		start, end := row*l.width, (row+1)*l.width
		for i := l.Next(start, end); i < end; i = l.Next(i+1, end) {
			visit(i - start)
		}
	}
}

// taken is the lines of one ray on which a losing position lies behind.
type taken struct {
	lines
	start  []int64
	levels []bitset.Set // a bit of a level says that a word of the one below is full
	line   int          // through the current row's first position
}

func (t *taken) add(i int) {
	for _, level := range t.levels {
		level.Add(i)
		if i >>= 6; level[i] != ^uint64(0) {
			return
		}
	}
}

// free is the first line from i on that is not taken.
func (t *taken) free(depth, i int) int {
	level := t.levels[depth]
	if open := ^level[i>>6] >> (i & 63); open != 0 {
		return i + bits.TrailingZeros64(open)
	}
	word := t.free(depth+1, i>>6+1)
	return word<<6 + bits.TrailingZeros64(^level[word])
}

// A finder finds a row's losing positions without visiting the others.
type finder struct {
	grid
	moves   shape.Rays
	misere  bool
	across  []*taken
	along   []shape.Ray // the rays whose lines lie in a row
	blocked bitset.Set  // columns that win by a jump or by a ray along the row
	touched []int
	limit   int // columns from here on win
	found   *Losers
}

// Losing finds the losing positions of t, taking over what earlier tables hold.
func Losing(m *meter.Meter, s shape.Rays, t *partial.Table, earlier []*partial.Table, misere bool) (*Losers, error) {
	f, err := newFinder(m, s, t)
	if err != nil {
		return nil, err
	}
	f.misere = misere
	p := make([]int, len(t.Size))
	for row := range f.rows {
		f.prefix(p, row)
		f.enter(p, row)
		known, start, final := partial.Longest(earlier, p)
		if final = min(final, f.width); final > 0 {
			f.copy(row, known, start, final)
		}
		for from := final; from == final || from < f.limit; from += stretch {
			if f.found.starts == nil || row&0x3ff == 0 || from > final {
				if err := m.Tick(row*f.width + from); err != nil {
					return nil, err
				} else if err := m.Fits(16 * float64(len(t.List))); err != nil {
					return nil, err
				}
			}
			f.search(p, row, from, from+stretch)
		}
	}
	return f.found, nil
}

// stretch is how much of a long row is searched between two ticks.
const stretch = 1 << 20

// copy takes the first count columns of a row from a table that has them at start.
func (f *finder) copy(row int, t *partial.Table, start, count int) {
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

func newFinder(m *meter.Meter, s shape.Rays, table *partial.Table) (*finder, error) {
	size := table.Size
	rows := Volume(size[:len(size)-1])
	if Volume(size) > 1<<62 {
		return nil, m.Fits(Volume(size) / 8)
	}
	f := &finder{grid: newGrid(size)}
	f.moves, f.found = f.fit(s), &Losers{Table: table, width: f.width}
	bytes, listed := float64(f.width)/8, false
	for _, ray := range f.moves.Rays {
		if inRow(ray.Step) {
			f.along = append(f.along, ray)
			listed = listed || inRow(ray.First) && last(ray.Step) == 1 && 128*(last(ray.First)+1) < f.width
			continue
		}
		t := &taken{lines: newLines(f.grid, ray.Step), start: ray.First}
		bytes += Volume(t.extent) / 8
		if err := m.Fits(bytes); err != nil {
			return nil, err
		}
		for n := int(Volume(t.extent)) + 64; n > 0; n /= 64 {
			t.levels = append(t.levels, bitset.New(n))
		}
		f.across = append(f.across, t)
	}
	if listed {
		bytes += 24 * rows
	} else {
		bytes += Volume(size) / 8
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

// enter brings the losing positions of earlier rows to bear on a new row.
func (f *finder) enter(p []int, row int) {
	for _, word := range f.touched {
		f.blocked[word] = 0
	}
	f.touched, f.limit = f.touched[:0], f.width
	if f.found.starts != nil {
		f.found.starts[row] = len(f.found.List)
	}
	for _, t := range f.across {
		t.line = t.first(p)
		f.found.each(f.back(p, t.start), func(b int) {
			if b += last(t.start); b < f.width {
				t.add(t.line + b)
			}
		})
	}
	for _, ray := range f.along {
		f.found.each(f.back(p, ray.First), func(b int) { f.blockRay(ray, b) })
	}
	for _, v := range f.moves.Jumps {
		f.found.each(f.back(p, v), func(b int) { f.block(b + last(v)) })
	}
}

func (f *finder) block(b int) {
	if b < f.width {
		if f.blocked[b>>6] == 0 {
			f.touched = append(f.touched, b>>6)
		}
		f.blocked.Add(b)
	}
}

// blockRay blocks the columns from which a ray reaches the losing column b.
func (f *finder) blockRay(ray shape.Ray, b int) {
	b += last(ray.First)
	if last(ray.Step) == 1 {
		f.limit = min(f.limit, b)
		return
	}
	for ; b < f.limit; b += last(ray.Step) {
		f.block(b)
	}
}

func (f *finder) search(p []int, row, from, to int) {
	for b := from; b < min(f.limit, to); {
		wins := f.blocked.Window(b)
		for _, t := range f.across {
			wins |= t.levels[0].Window(t.line + b)
		}
		if wins == ^uint64(0) {
			b += 64
			for _, t := range f.across {
				if b < f.limit {
					b = t.free(0, t.line+b) - t.line
				}
			}
			continue
		}
		if b += bits.TrailingZeros64(^wins); b < min(f.limit, to) && (!f.misere || !stuck(f.grid, f.moves, p, b)) {
			f.lose(row, b)
		}
		b++
	}
}

func (f *finder) lose(row, b int) {
	if f.found.starts == nil {
		f.found.Bits.Add(row*f.width + b)
	} else {
		f.found.List = append(f.found.List, int64(row*f.width+b))
	}
	for _, ray := range f.along {
		if inRow(ray.First) {
			f.blockRay(ray, b)
		}
	}
	for _, v := range f.moves.Jumps {
		if inRow(v) {
			f.block(b + last(v))
		}
	}
}

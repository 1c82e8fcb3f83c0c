package rays

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A row holds what the positions of one row share.
type row[T cells.Cell] struct {
	*solver
	g      []T
	room   int // the solver's, one load nearer
	index  int
	p      []int // its first position
	rays   []source
	jumps  []source
	jumped []uint64  // the values that the jumps reach from one position
	sets   []*uint64 // scratch: the sets whose union is a position's options

	// The earlier table that has the most of this row, if any: so many columns,
	// from its entry knownStart on.
	known                    *partial.Table
	knownStart, knownColumns int
}

// A source is where a jump, or the first vector of a ray, leads from a row.
type source struct {
	*family     // nil for a jump
	from    int // the first column from which it can be taken
	cell    int // plus the column, the cell that it leads to
	line    int // through the row's first position
	cycle   int // if the lines lie in the row, how many there are; else 0
}

// lineAt is the line through a column.
func (s *source) lineAt(column int) int {
	switch s.cycle {
	case 0:
		return s.line + column
	case 1: // spares the division
		return s.line
	}
	return s.line + column%s.cycle
}

func newRow[T cells.Cell](k *solver, g []T) *row[T] {
	return &row[T]{solver: k, g: g, room: k.room, p: make([]int, len(k.size)), jumped: make([]uint64, k.words)}
}

// MoveTo makes r the row of an index, and finds the moves that it has.
func (r *row[T]) MoveTo(index int) {
	r.index = index
	r.locate(r.p, index)
	r.known, r.knownStart, r.knownColumns = partial.Longest(r.earlier, r.p)

	r.rays = r.rays[:0]
	for i := range r.families {
		f := &r.families[i]
		back := r.back(r.p, f.first)
		if back < 0 {
			continue
		}
		s := source{family: f, from: columns(f.first), cell: back*r.width - columns(f.first), line: f.through(r.p)}
		if inRow(f.step) {
			s.cycle = columns(f.step)
		}
		r.rays = append(r.rays, s)
	}

	r.jumps = r.jumps[:0]
	for _, v := range r.moves.Jumps {
		back := r.back(r.p, v)
		if back >= 0 {
			r.jumps = append(r.jumps, source{from: columns(v), cell: back*r.width - columns(v)})
		}
	}
}

// takeOver fills in the columns from..to as far as they are known: below the
// diagonal of a symmetric table, or in an earlier one. It returns how far that is.
func (r *row[T]) takeOver(from, to int) (end int, fits bool) {
	g, width, index := r.g, r.width, r.index // in registers for the loops
	for end = from; r.mirrored && end < min(to, index); end++ {
		g[index*width+end] = g[end*width+index]
	}
	for ; end < min(to, r.knownColumns); end++ {
		v := r.known.Cells.At(r.knownStart + end)
		if int(v) > r.room {
			return end, false
		}
		g[index*width+end] = T(v)
	}
	if from < end {
		r.feedLines(from, end)
	}
	return end, true
}

// feedLines adds to the lines what the columns from..to would, had they been computed.
func (r *row[T]) feedLines(from, to int) {
	g := r.g
	for i := range r.rays {
		s := &r.rays[i]
		first := max(from, s.from)
		if r.mirrored && s.step[1] <= s.step[0] { // a line that stays below the diagonal is never asked
			first = max(first, r.index)
		}
		seen, words := s.seen, s.words // in registers for the loop
		for column := first; column < to; column++ {
			v := g[s.cell+column]
			seen[s.lineAt(column)*words+int(v>>6)] |= 1 << (v & 63)
		}
	}
}

// Fill computes the columns from..to, unless a value has no room. It counts the words of
// sets that the searches for a mex pass over. It is one function, as a call for each
// ray of each position would cost as much as the work.
func (r *row[T]) Fill(from, to int) (scanned int, fits bool) {
	from, fits = r.takeOver(from, to)
	if !fits {
		return 0, false
	}
	g, sets := r.g, r.sets // in registers for the loop
	for column := from; column < to; column++ {
		// Each ray adds one value to its line. A word that is full on one line is
		// full in the union, so the search for the mex starts after those.
		sets = sets[:0]
		word := 0
		for i := range r.rays {
			s := &r.rays[i]
			if column < s.from {
				continue
			}
			line := s.lineAt(column)
			seen := s.seen[line*s.words:]
			v := g[s.cell+column]
			seen[v>>6] |= 1 << (v & 63)
			full := s.full[line]
			for seen[full] == math.MaxUint64 {
				full++
				s.full[line] = full
			}
			word = max(word, int(full))
			sets = append(sets, &seen[0])
		}
		if len(r.jumps) > 0 || len(sets) == 0 { // FirstGap needs a set
			r.markJumps(column, 1)
			sets = append(sets, &r.jumped[0])
		}
		gap, union := simd.FirstGap(sets, word)
		scanned += (gap - word) * len(sets)
		r.markJumps(column, 0)

		value := gap<<6 + bits.TrailingZeros64(^union)
		if r.misere && value == 0 && terminal(r.grid, r.moves, r.p, column) {
			value = 1
		}
		if value > r.room {
			return scanned, false
		}
		g[r.index*r.width+column] = T(value)
	}
	r.sets = sets
	return scanned, true
}

// markJumps sets to bit the marks of the values that jumps reach from a column.
func (r *row[T]) markJumps(column int, bit uint64) {
	for i := range r.jumps {
		if s := &r.jumps[i]; column >= s.from {
			v := r.g[s.cell+column]
			r.jumped[v>>6] = r.jumped[v>>6]&^(1<<(v&63)) | bit<<(v&63)
		}
	}
}

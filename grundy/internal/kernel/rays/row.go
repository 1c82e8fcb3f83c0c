package rays

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A row holds what the positions of one row share.
type row[T cells.Cell] struct {
	*solver
	g      []T
	room   int
	index  int
	p      []int
	rays   []source
	jumps  []source
	jumped []uint64 // the values that the jumps reach from one position
	sets   []*uint64

	known        *partial.Table // an earlier table, which has this row
	start, final int            // from start on, for so many columns
}

// A source is where a move leads from a row.
type source struct {
	*family
	from, cell  int // from column from on, it leads to cell plus the column
	line, cycle int // the first line; in a row's own direction, how many there are
}

func (s *source) lineAt(b int) int {
	switch s.cycle {
	case 0:
		return s.line + b
	case 1:
		return s.line
	}
	return s.line + b%s.cycle
}

func newRow[T cells.Cell](k *solver, g []T, room int) *row[T] {
	return &row[T]{solver: k, g: g, room: room, p: make([]int, len(k.size)), jumped: make([]uint64, k.words)}
}

func (r *row[T]) moveTo(index int) {
	r.index, r.rays, r.jumps = index, r.rays[:0], r.jumps[:0]
	r.prefix(r.p, index)
	r.known, r.start, r.final = partial.Longest(r.earlier, r.p)
	for i := range r.families {
		f := &r.families[i]
		if back := r.back(r.p, f.start); back >= 0 {
			s := source{family: f, from: last(f.start), cell: back*r.width - last(f.start), line: f.first(r.p)}
			if inRow(f.step) {
				s.cycle = last(f.step)
			}
			r.rays = append(r.rays, s)
		}
	}
	for _, v := range r.moves.Jumps {
		if back := r.back(r.p, v); back >= 0 {
			r.jumps = append(r.jumps, source{from: last(v), cell: back*r.width - last(v)})
		}
	}
}

// copy fills in the columns from..to as far as they are known: below the
// diagonal of a symmetric table, or in an earlier one. They only feed the lines.
func (r *row[T]) copy(from, to int) (end int, fits bool) {
	g, width, index := r.g, r.width, r.index
	for end = from; r.mirrored && end < min(to, index); end++ {
		g[index*width+end] = g[end*width+index]
	}
	for ; end < min(to, r.final); end++ {
		v := r.known.Cells.At(r.start + end)
		if int(v) > r.room {
			return end, false
		}
		g[r.index*r.width+end] = T(v)
	}
	for i := 0; i < len(r.rays) && from < end; i++ {
		s, b := &r.rays[i], from
		if r.mirrored && s.step[1] <= s.step[0] { // a line that stays below the diagonal is never asked
			b = max(b, r.index)
		}
		for b, seen, words := max(b, s.from), s.seen, s.words; b < end; b++ {
			v := g[s.cell+b]
			seen[s.lineAt(b)*words+int(v>>6)] |= 1 << (v & 63)
		}
	}
	return end, true
}

// fill computes the columns from..to, unless a value has no room.
func (r *row[T]) fill(from, to int) bool {
	from, fits := r.copy(from, to)
	if !fits {
		return false
	}
	g, sets := r.g, r.sets
	for b := from; b < to; b++ {
		sets = sets[:0]
		word := 0
		for i := range r.rays {
			s := &r.rays[i]
			if b < s.from {
				continue
			}
			line := s.lineAt(b)
			seen, v := s.seen[line*s.words:], g[s.cell+b]
			seen[v>>6] |= 1 << (v & 63)
			full := s.full[line]
			for seen[full] == ^uint64(0) {
				full++
				s.full[line] = full
			}
			word = max(word, int(full))
			sets = append(sets, &seen[0])
		}
		if len(r.jumps) > 0 || len(sets) == 0 {
			r.flipJumps(b, 1)
			sets = append(sets, &r.jumped[0])
		}
		word, union := simd.FirstGap(sets, word)
		r.flipJumps(b, 0)
		v := word<<6 + bits.TrailingZeros64(^union)
		if r.misere && v == 0 && stuck(r.grid, r.moves, r.p, b) {
			v = 1
		}
		if v > r.room {
			return false
		}
		g[r.index*r.width+b] = T(v)
	}
	r.sets = sets
	return true
}

// flipJumps sets to bit the marks of the values that jumps reach from column b.
func (r *row[T]) flipJumps(b int, bit uint64) {
	for i := range r.jumps {
		if s := &r.jumps[i]; b >= s.from {
			v := r.g[s.cell+b]
			r.jumped[v>>6] = r.jumped[v>>6]&^(1<<(v&63)) | bit<<(v&63)
		}
	}
}

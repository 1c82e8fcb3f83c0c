package rays

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/shape"
)

// A worker takes a band of rows and crosses it a block of columns at a time,
// so that the sets of the lines in the block stay in cache.
const band, block = 32, 64

// family is the lines of one ray, with the values seen on each.
type family struct {
	lines
	start []int64
	words int      // for each line
	seen  []uint64 // the lines' sets, end to end
	full  []int32  // how many words of each line's set are full
}

type kernel struct {
	grid
	moves    shape.Rays
	misere   bool
	mirrored bool // two heaps that may be swapped
	families []family
	words    int
}

// Values computes the values of all positions below size.
func Values(m *meter.Meter, s shape.Rays, size []int, misere bool) (*cells.Array, error) {
	if err := m.Fits(Volume(size)); err != nil {
		return nil, err
	}
	k := &kernel{grid: newGrid(size), misere: misere}
	k.moves = k.fit(s)
	k.mirrored = len(size) == 2 && size[0] <= size[1] && symmetric(k.moves)
	// A value is at most the number of options, and mostly far less. So try a
	// byte, then about the longest heap, starting again if that is too little.
	most := len(k.moves.Jumps) + 1
	for _, ray := range k.moves.Rays {
		most += newLines(k.grid, ray.Step).turns + 1
	}
	for room := min(most, 255); ; room = min(most, 2*max(room, slices.Max(size))) {
		a, done, err := k.attempt(m, room)
		if done || err != nil {
			return a, err
		}
		a.Release(m)
	}
}

// attempt computes the table if no value is above room.
func (k *kernel) attempt(m *meter.Meter, room int) (a *cells.Array, done bool, err error) {
	a = &cells.Array{}
	switch {
	case room > cells.Max[uint16]():
		a.U32 = []uint32{}
	case room > cells.Max[uint8]():
		a.U16 = []uint16{}
	}
	k.words = (room+1)/64 + 1 + simd.Slack
	k.families = nil
	bytes := Volume(k.size) * float64(a.Width())
	for _, ray := range k.moves.Rays {
		f := family{lines: newLines(k.grid, ray.Step), start: ray.First, words: k.words}
		bytes += Volume(f.extent) * float64(8*k.words+4)
		if err := m.Fits(bytes); err != nil {
			return nil, false, err
		}
		count := int(Volume(f.extent))
		f.seen, f.full = make([]uint64, count*k.words), make([]int32, count)
		k.families = append(k.families, f)
	}
	if err := a.Resize(m, k.rows*k.width); err != nil {
		return nil, false, err
	}
	switch a.Width() {
	case 1:
		done, err = fill(m, k, a.U8, room)
	case 2:
		done, err = fill(m, k, a.U16, room)
	default:
		done, err = fill(m, k, a.U32, room)
	}
	return a, done, err
}

func fill[T cells.Cell](m *meter.Meter, k *kernel, g []T, room int) (done bool, err error) {
	workers := min(m.Workers, k.width/(4*block)+1, k.rows/band+1)
	// Each worker's relay says how far it is, as the index of a position in
	// the first row of its band.
	relays := make([]*relay.Relay, workers)
	for w := range relays {
		relays[w] = relay.New(0)
	}
	stop := func() {
		for _, r := range relays {
			r.Stop()
		}
	}
	relay.Run(workers, func(w int) {
		rows := make([]*row[T], min(band, k.rows))
		for i := range rows {
			rows[i] = newRow(k, g, room)
		}
		before := relays[(w+workers-1)%workers]
		for top := w * band; top < k.rows; top += workers * band {
			height := min(band, k.rows-top)
			for i, r := range rows[:height] {
				r.moveTo(top + i)
			}
			for from := 0; from < k.width; from += block {
				to := min(from+block, k.width)
				if w == 0 && from%(64*block) == 0 {
					if err = m.Tick(top*k.width + from*height); err != nil {
						stop()
					}
				}
				needed := to
				if k.mirrored {
					needed = max(to, top+height)
				}
				if !before.Wait((top-band)*k.width + needed) {
					return
				}
				for _, r := range rows[:height] {
					if !r.fill(from, to) {
						stop()
						return
					}
				}
				relays[w].Pass(top*k.width + to)
			}
		}
	})
	return relays[0].Wait(0), err
}

// A row holds what the positions of one row share.
type row[T cells.Cell] struct {
	*kernel
	g      []T
	room   int
	index  int
	p      []int
	rays   []source
	jumps  []source
	jumped []uint64 // the values that the jumps reach from one position
	sets   []*uint64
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

func newRow[T cells.Cell](k *kernel, g []T, room int) *row[T] {
	return &row[T]{kernel: k, g: g, room: room, p: make([]int, len(k.size)), jumped: make([]uint64, k.words)}
}

func (r *row[T]) moveTo(index int) {
	r.index, r.rays, r.jumps = index, r.rays[:0], r.jumps[:0]
	r.prefix(r.p, index)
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

// fill computes the columns from..to, unless a value has no room.
func (r *row[T]) fill(from, to int) bool {
	g, sets := r.g, r.sets
	// Below the diagonal a symmetric table is copied, and only feeds the lines.
	if copied := min(to, r.index); r.mirrored && from < copied {
		for b := from; b < copied; b++ {
			g[r.index*r.width+b] = g[b*r.width+r.index]
		}
		for i := range r.rays {
			s := &r.rays[i]
			for b, seen, words := max(from, s.from), s.seen, s.words; b < copied; b++ {
				v := g[s.cell+b]
				seen[s.lineAt(b)*words+int(v>>6)] |= 1 << (v & 63)
			}
		}
		from = copied
	}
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

// symmetric reports whether swapping two heaps leaves the moves as they are.
func symmetric(s shape.Rays) bool {
	mirrors := func(u, v []int64) bool { return u[0] == v[1] && u[1] == v[0] }
	for _, u := range s.Jumps {
		if !slices.ContainsFunc(s.Jumps, func(v []int64) bool { return mirrors(u, v) }) {
			return false
		}
	}
	for _, u := range s.Rays {
		if !slices.ContainsFunc(s.Rays, func(v shape.Ray) bool { return mirrors(u.First, v.First) && mirrors(u.Step, v.Step) }) {
			return false
		}
	}
	return true
}

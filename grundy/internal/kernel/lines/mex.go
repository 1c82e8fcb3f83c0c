package lines

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A cell holds outside, or else one more than its value. So the first entry that
// no option has, when outside counts as had, is the cell of the mex.
const (
	outside = 0
	ofZero  = 1
	ofOne   = 2
)

// Work is counted in cells that are added to a set, of which a step is workPerStep.
const (
	workPerStep = 2
	windowWork  = 6
	// scannedPerWork is how many words of sets a search for a mex passes in the same time.
	scannedPerWork = 12
)

// A source is a move with the sets that hold the values of its options.
type source struct {
	*finder
	family *family // for a run that has a pencil
	sheaf  *sheaf  // for a cone
}

// A direct is a jump or a ray along one row, with all that its inner loop needs in one place.
type direct struct {
	from, to int
	tests    *layers.Guard // nil if there are none
	cell     int           // plus the cell of the position, that of the nearest option
	// A ray's line is line + lineSlope·column.
	line, lineSlope int
	family          *family
	finder          *finder
}

// A layerRow computes the values of one layer along a row.
type layerRow[T cells.Cell] struct {
	*scratch
	g       []T
	status  *layers.Status
	sources []source
	lists   []*listRow[T]

	// The moves whose guards may hold in the present row.
	jumps, rays []direct
	others      []source
	liveLists   []*listRow[T]
	// applying has the lists whose guards hold at the present position.
	applying []*listRow[T]
}

// scratch is what one worker needs for a mex.
type scratch struct {
	misere bool
	// single has the values of the options that are in no line's set, and marked those from 64 up.
	single []uint64
	marked []int
	sets   []*uint64
	work   int
	// largest is at least each entry that is an option so far.
	largest int
}

// bind starts the row of p, whose first cell in this layer is start.
func (r *layerRow[T]) bind(g grid, p []int64, start int) {
	r.status.Bind(p, 0, g.width)
	r.jumps = r.jumps[:0]
	r.rays = r.rays[:0]
	r.others = r.others[:0]
	r.liveLists = r.liveLists[:0]
	for _, l := range r.lists {
		if l.bind(p, r.status.MovingFrom, r.status.MovingTo) {
			r.liveLists = append(r.liveLists, l)
		}
	}
	for _, s := range r.sources {
		if !s.bind(r.status.MovingFrom, r.status.MovingTo) {
			continue
		}
		d := direct{from: s.guard.From, to: s.guard.To, cell: int(s.cell.Base) - start, family: s.family, finder: s.finder}
		if !s.guard.IsInterval() {
			d.tests = &s.guard
		}
		switch {
		case s.isJump():
			r.jumps = append(r.jumps, d)
		case s.isRay() && s.isDirect(g):
			d.line = s.line(0, 0)
			d.lineSlope = s.line(1, 0) - d.line
			r.rays = append(r.rays, d)
		default:
			r.others = append(r.others, s)
		}
	}
}

// entry finds what belongs in the cell of a position that may have moves. The jumps and
// rays are written out here, as a call for each would cost as much as the work.
func (r *layerRow[T]) entry(column, cell int) int {
	g := r.g
	low := uint64(1) << outside // the first word of single
	for i := range r.jumps {
		d := &r.jumps[i]
		if column < d.from || column >= d.to || d.tests != nil && !d.tests.Passes(column) {
			continue
		}
		if v := g[cell+d.cell]; v < 64 {
			low |= 1 << v
		} else {
			r.markSingle(int(v))
		}
	}
	sets := r.sets[:0]
	full := 0 // a word that is full in one set is full in the union
	for i := range r.rays {
		d := &r.rays[i]
		if column < d.from || column >= d.to || d.tests != nil && !d.tests.Passes(column) {
			continue
		}
		f := d.family
		line := d.line + d.lineSlope*column
		state := &f.lines[line]
		set := f.seen[line*f.words:]
		if near := cell + d.cell; state.end == near && near > 0 {
			v := g[near]
			set[v>>6] |= 1 << (v & 63)
			state.end += f.stride
			for set[state.full] == math.MaxUint64 {
				state.full++
			}
		} else if w, found := d.finder.window(column, 0); found {
			r.work += cover(f, g, line, w)
		}
		full = max(full, state.full)
		sets = append(sets, &set[0])
	}
	r.sets = sets
	r.single[0] = low
	if len(r.others) > 0 {
		full = max(full, r.addOthers(column))
	}
	if len(r.liveLists) > 0 {
		return r.mexWithLists(column, cell, full)
	}
	return r.mex(full)
}

// addOthers adds the options of the other moves, and returns how many words are full in one of their sets.
func (r *layerRow[T]) addOthers(column int) (full int) {
	for _, s := range r.others {
		if !s.guard.Holds(column) {
			continue
		}
		if s.sheaf != nil {
			r.work += coverCone(s.sheaf, r.g, s.finder, column)
			r.sets = append(r.sets, &s.sheaf.levels[0][0])
			full = max(full, s.sheaf.fullWords())
			continue
		}
		if s.family == nil {
			r.addSingles(s.finder, column)
			continue
		}
		if w, found := s.window(column, 0); found {
			line := s.line(column, 0)
			if !s.isRay() {
				s.family.weigh()
			}
			r.work += cover(s.family, r.g, line, w)
			r.sets = append(r.sets, &s.family.set(line)[0])
			full = max(full, s.family.lines[line].full)
		}
	}
	return full
}

// addSingles adds the options of a move that has at most one on each line.
func (r *layerRow[T]) addSingles(f *finder, column int) {
	least, most := f.acrossAt(column)
	for i := least; i <= most; i++ {
		r.work += windowWork
		if w, found := f.window(column, i); found {
			r.markSingle(int(r.g[w.near]))
		}
	}
}

func (s *scratch) markSingle(v int) {
	s.single[v>>6] |= 1 << (v & 63)
	if v >= 64 {
		s.marked = append(s.marked, v)
	}
}

// mex finds the first entry that is in none of the sets, whose first so many words are full.
func (s *scratch) mex(full int) int {
	low := s.single[0]
	if len(s.sets) == 0 && len(s.marked) == 0 && low != math.MaxUint64 {
		if s.misere && low == 1<<outside {
			return ofOne
		}
		return bits.TrailingZeros64(^low)
	}
	// Each of the other sets has outside too.
	if len(s.marked) > 0 || full == 0 {
		s.sets = append(s.sets, &s.single[0])
	}
	gap, union := simd.FirstGap(s.sets, full)
	s.work += (gap - full) * len(s.sets) / scannedPerWork
	entry := gap<<6 + bits.TrailingZeros64(^union)
	if s.misere && entry == ofZero && s.hasNoOption() {
		entry = ofOne
	}
	s.clearSingles()
	return entry
}

// missing is the least entry from some entry on that is in none of the sets.
func (s *scratch) missing(entry int) int {
	word := entry >> 6
	union := uint64(1)<<(entry&63) - 1
	for _, first := range s.sets {
		union |= unsafe.Slice(first, len(s.single))[word]
	}
	if union == math.MaxUint64 {
		word, union = simd.FirstGap(s.sets, word+1)
	}
	return word<<6 + bits.TrailingZeros64(^union)
}

func (s *scratch) clearSingles() {
	for _, v := range s.marked {
		s.single[v>>6] = 0
	}
	s.marked = s.marked[:0]
}

// hasNoOption reports whether the sets have no entry but outside.
func (s *scratch) hasNoOption() bool {
	for _, first := range s.sets {
		set := unsafe.Slice(first, len(s.single))
		if set[0]&^(1<<outside) != 0 || slices.Max(set[1:]) != 0 {
			return false
		}
	}
	return true
}

package grundy

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/shape"
)

const shortRow, longRow = 4, 256

// rows has the engine value a stretch of a table at a time, through shape.Rows.
// Where positions have few options, listing them one position at a time would
// cost many times what their mex does.
type rows struct {
	*engine
	shape.Rows
	along       Range // the last of the table that has several values
	index, axis int   // its place in the table, and in the game
	off         bool

	// Where the options of each position lie in the memo, or -1 for none.
	singles [][longRow]int
	spans   [][longRow]span
	unsure  [longRow]bool // the engine must list this position's options itself
	places  []int
	p       Position
	first   int64 // its coordinate axis at the start of the stretch
}

// A span is some cells of the memo, evenly spaced.
type span struct{ at, by, count int }

// newRows returns nil if the table cannot go by rows.
func (e *evaluator) newRows(t *Table, by *engine) *rows {
	g, free := e.game, t.Box.Free()
	s, ok := g.Shape.(shape.Rows)
	if !ok || g.Unordered || e.opt.Reference || by.fold != nil || by.known != nil || by.memo.Size == nil || free == nil {
		return nil
	}
	index := free[len(free)-1]
	return &rows{engine: by, Rows: s, along: t.Box[index], index: index, axis: g.coordinate(t.Box[index].Name)}
}

// fill values count positions of the table from p on, and moves p to the last.
func (r *rows) fill(p Position, widen func(Position) Position) (count int, err error) {
	if r == nil || r.off || r.along.Max-p[r.index] < shortRow {
		return 0, nil
	}
	count = int(min(r.along.Max-p[r.index]+1, longRow))
	r.p = append(r.p[:0], widen(p)...)
	r.first, r.p[r.axis] = p[r.index], p[r.index]+int64(count-1)
	end := r.memo.Index(r.p)
	r.p[r.axis] = r.first
	r.singles, r.spans, r.unsure = r.singles[:0], r.spans[:0], [longRow]bool{}
	if r.off = end < 0 || !r.List(r.p, r.axis, count, r.add); r.off {
		return 0, nil
	}
	start := r.memo.Index(r.p)
	own := span{start, (end - start) / (count - 1), count}
	for i := 0; i < count && err == nil; i++ {
		if i, err = r.quickly(own, i); i < count && err == nil {
			r.p[r.axis] = r.first + int64(i)
			_, err = r.value(r.p)
		}
	}
	p[r.index] += int64(count - 1)
	return count, err
}

// add notes where the options of each position lie in the memo.
func (r *rows) add(runs shape.Runs) {
	r.places = r.memo.Indexes(runs.First, r.places)
	for i, count := range runs.Count {
		if count <= 0 || count >= 1<<31 || r.places[i] < 0 {
			r.unsure[i], r.places[i] = r.unsure[i] || count != 0, -1
		}
	}
	if len(runs.Step) == 0 {
		r.singles = slices.Grow(r.singles, 1)[:len(r.singles)+1]
		copy(r.singles[len(r.singles)-1][:], r.places)
		return
	}
	r.spans = slices.Grow(r.spans, 1)[:len(r.spans)+1]
	spans := &r.spans[len(r.spans)-1]
	for i, at := range r.places {
		s := span{at: at}
		if at >= 0 {
			s.count = int(runs.Count[i])
			for c, size := range r.memo.Size {
				by := runs.Step[c][i]
				if s.by = s.by*int(size) + int(by); by != int64(int32(by)) || uint64(runs.First[c][i]+by*int64(s.count-1)) >= uint64(size) {
					r.unsure[i] = true
				}
			}
		}
		spans[i] = s
	}
}

// quickly values the row's own cells from number i on, and returns the number
// of the first that needs the engine.
func (r *rows) quickly(own span, i int) (int, error) {
	switch a := &r.memo.Cells; a.Width() {
	case 1:
		return quickly(r, a.U8, own, i)
	case 2:
		return quickly(r, a.U16, own, i)
	}
	return quickly(r, r.memo.Cells.U32, own, i)
}

func quickly[T cells.Cell](r *rows, codes []T, own span, i int) (int, error) {
	const stepEvery = 1 << 12
	work := 0
	for ; i < own.count; i++ {
		if work > stepEvery {
			if err := r.step(work); err != nil {
				return i, err
			}
			work = 0
		}
		cell := &codes[own.at+i*own.by]
		if *cell != unknown {
			continue
		} else if r.unsure[i] {
			break
		} else if r.game.Legal != nil {
			r.p[r.axis] = r.first + int64(i)
			if legal, err := r.game.Legal(r.p); err != nil {
				return i, err
			} else if !legal {
				*cell = illegal
				continue
			}
		}
		v, scanned, ok := mexOf(r, codes, i)
		if !ok || int(v)+valued > cells.Max[T]() {
			break
		}
		r.seen.admit(v)
		*cell, work = T(v+valued), work+scanned+len(r.singles)+6
	}
	return i, r.step(work)
}

func (r *rows) step(work int) error {
	r.meter.Advance()
	return r.meter.Step(int64(work / 3))
}

// mexOf is the value of position i of the row, if all its options have one.
// Values below 64 are marked in a word, which needs no store.
func mexOf[T cells.Cell](r *rows, codes []T, i int) (v uint32, scanned int, ok bool) {
	var small uint64
	large := false
	for j := range r.singles {
		if at := r.singles[j][i]; at < 0 {
			continue
		} else if v := uint32(codes[at]) - valued; v < 64 {
			small |= 1 << v
		} else if large, ok = r.mark(uint32(codes[at]), large); !ok {
			return 0, 0, false
		}
	}
	for j := range r.spans {
		s := &r.spans[j][i]
		scanned += s.count
		for at, by, left := s.at, s.by, s.count; left > 0; at, left = at+by, left-1 {
			if v := uint32(codes[at]) - valued; v < 64 {
				small |= 1 << v
			} else if large, ok = r.mark(uint32(codes[at]), large); !ok {
				return 0, 0, false
			}
		}
	}
	if r.misere && small == 0 && !large {
		return 1, scanned, true
	}
	v = uint32(bits.TrailingZeros64(^small))
	for large && v >= 64 && int(v) < len(r.seen.stamps) && r.seen.stamps[v] == r.seen.stamp {
		v++
	}
	return v, scanned, true
}

// mark deals with a code that is no small value. The first large one of a
// position empties the marks.
func (r *rows) mark(code uint32, large bool) (marked, ok bool) {
	if code < valued {
		return large, code == illegal
	} else if !large {
		r.seen.reset()
	}
	r.seen.add(code - valued)
	return true, true
}

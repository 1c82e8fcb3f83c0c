package search

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// shortestRow is the number of further positions that repays listing a row.
	shortestRow = 4
	// longestRow is the most positions that package rules evaluates at once.
	longestRow = 256
	// cellsPerPosition is the cost of a position beside its options, in cells read.
	cellsPerPosition = 24
	// cellsPerReport is how many cells are read before the meter hears of them.
	cellsPerReport = 1 << 12
	// wordValues is the number of values that are marked in a register.
	wordValues = 64
)

// Rows has an engine value a stretch of a table at a time, through shape.Rows.
// Where positions have few options, listing them one position at a time would
// cost many times what their mex does.
type Rows struct {
	engine   *Engine
	moves    shape.Rows
	axis     int   // the coordinate along which rows run
	most     int64 // where they end
	declined bool  // the game has said that it cannot list rows

	// The stretch under way:
	p     game.Position
	start int64 // its first coordinate along the axis
	// Where the options of each position lie in the memo. A single is -1 for none.
	singles [][longestRow]int
	spans   [][longestRow]span
	unsure  [longestRow]bool // the engine must list this position's options itself
	places  []int
}

// A span is some cells of the memo, evenly spaced.
type span struct{ at, by, count int }

// Rows returns nil if the box cannot go by rows.
func (e *Engine) Rows(box game.Box) *Rows {
	moves, listsRows := e.game.Shape.(shape.Rows)
	axis, hasRows := box.LastFree()
	plainMex := e.fold == nil && e.known == nil && !e.game.Unordered
	if !listsRows || !hasRows || !plainMex || e.memo.Size == nil {
		return nil
	}
	return &Rows{engine: e, moves: moves, axis: axis, most: box.Most[axis]}
}

// Fill values count positions of the box from p on, and moves p to the last of
// them. The count is 0 if it leaves p to the engine.
func (r *Rows) Fill(p game.Position) (count int, err error) {
	if r.declined || r.most-p[r.axis] < shortestRow {
		return 0, nil
	}
	count = int(min(r.most-p[r.axis]+1, longestRow))
	own, ok := r.list(p, count)
	if !ok {
		r.declined = true
		return 0, nil
	}
	r.engine.hasten()
	p[r.axis] += int64(count - 1)
	for i := 0; i < count; i++ {
		i, err = r.valueFrom(own, i)
		if err == nil && i < count {
			_, err = r.engine.Value(r.position(i))
		}
		if err != nil {
			return 0, err
		}
	}
	return count, nil
}

// position is number i of the stretch. It lasts until the next call.
func (r *Rows) position(i int) game.Position {
	r.p[r.axis] = r.start + int64(i)
	return r.p
}

// list finds the options of count positions from p on, and returns the cells of
// those positions themselves.
func (r *Rows) list(p game.Position, count int) (own span, ok bool) {
	r.p = append(r.p[:0], p...)
	r.start = p[r.axis]
	last := r.engine.memo.Index(r.position(count - 1))
	first := r.engine.memo.Index(r.position(0))
	if last < 0 {
		return span{}, false
	}
	r.singles = r.singles[:0]
	r.spans = r.spans[:0]
	r.unsure = [longestRow]bool{}
	ok = r.moves.List(r.p, r.axis, count, r.add)
	return span{at: first, by: (last - first) / (count - 1), count: count}, ok
}

// add notes where some options of each position lie in the memo.
func (r *Rows) add(runs shape.Runs) {
	memo := &r.engine.memo
	r.places = memo.Indexes(runs.First, r.places)
	for i, count := range runs.Count {
		if count <= 0 || count >= longestScan || r.places[i] < 0 {
			r.unsure[i] = r.unsure[i] || count != 0
			r.places[i] = -1
		}
	}
	if len(runs.Step) == 0 {
		r.singles = lengthen(r.singles)
		copy(r.singles[len(r.singles)-1][:], r.places)
		return
	}
	r.spans = lengthen(r.spans)
	spans := &r.spans[len(r.spans)-1]
	for i, at := range r.places {
		s := span{at: at}
		if at >= 0 {
			s.count = int(runs.Count[i])
			for c, size := range memo.Size {
				by := runs.Step[c][i]
				s.by = s.by*int(size) + int(by)
				if !staysBelow(size, runs.First[c][i], by, s.count) {
					r.unsure[i] = true
				}
			}
		}
		spans[i] = s
	}
}

// lengthen adds an element without clearing it, as it is about to be written.
func lengthen[T [longestRow]int | [longestRow]span](list []T) []T {
	return slices.Grow(list, 1)[:len(list)+1]
}

// valueFrom values the stretch's own cells from number i on, and returns the
// number of the first that needs the engine.
func (r *Rows) valueFrom(own span, i int) (int, error) {
	switch codes := &r.engine.memo.Cells; codes.Width() {
	case 1:
		return valueCells(r, codes.U8, own, i)
	case 2:
		return valueCells(r, codes.U16, own, i)
	default:
		return valueCells(r, codes.U32, own, i)
	}
}

func valueCells[T cells.Cell](r *Rows, codes []T, own span, i int) (int, error) {
	legal := r.engine.game.Legal
	read := 0
	for ; i < own.count; i++ {
		if read > cellsPerReport {
			if err := r.charge(read); err != nil {
				return i, err
			}
			read = 0
		}
		cell := &codes[own.at+i*own.by]
		if *cell != unknown {
			continue
		}
		if r.unsure[i] {
			break
		}
		if legal != nil {
			inside, err := legal(r.position(i))
			if err != nil {
				return i, err
			}
			if !inside {
				*cell = outside
				continue
			}
		}
		value, scanned, ok := mexOf(r, codes, i)
		if !ok || int(value)+valued > cells.Max[T]() {
			break
		}
		r.engine.seen.Admit(value)
		*cell = T(value + valued)
		read += scanned + len(r.singles) + cellsPerPosition
	}
	return i, r.charge(read)
}

func (r *Rows) charge(cellsRead int) error {
	r.engine.meter.Advance()
	return r.engine.meter.Step(int64(cellsRead / cellsPerStep))
}

// mexOf is the value of position i of the stretch, if all its options have one.
// Small values are marked in a word, which needs no store.
func mexOf[T cells.Cell](r *Rows, codes []T, i int) (value uint32, scanned int, ok bool) {
	var small uint64
	hasLarge := false
	for j := range r.singles {
		at := r.singles[j][i]
		if at < 0 {
			continue
		}
		v := uint32(codes[at]) - valued
		if v < wordValues {
			small |= 1 << v
			continue
		}
		if hasLarge, ok = r.markLarge(uint32(codes[at]), hasLarge); !ok {
			return 0, 0, false
		}
	}
	for j := range r.spans {
		s := r.spans[j][i]
		scanned += s.count
		for range s.count {
			code := uint32(codes[s.at])
			s.at += s.by
			if code-valued < wordValues {
				small |= 1 << (code - valued)
				continue
			}
			if hasLarge, ok = r.markLarge(code, hasLarge); !ok {
				return 0, 0, false
			}
		}
	}
	if r.engine.misere && small == 0 && !hasLarge {
		return 1, scanned, true
	}
	value = uint32(bits.TrailingZeros64(^small))
	if hasLarge && value == wordValues {
		value = r.engine.seen.mexFrom(value)
	}
	return value, scanned, true
}

// markLarge deals with a code that is no small value, and fails if it has none
// yet. The first large value of a position empties the marks.
func (r *Rows) markLarge(code uint32, hadLarge bool) (hasLarge, ok bool) {
	if code < valued {
		return hadLarge, code == outside
	}
	if !hadLarge {
		r.engine.seen.Reset()
	}
	r.engine.seen.Add(code - valued)
	return true, true
}

package lines

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// A valueRow computes all the layers along a row.
type valueRow[T cells.Cell] struct {
	*valuer
	*scratch
	g       []T
	byLayer []*layerRow[T]
	p       []int64
	start   int // its first cell

	// The earlier table that has the most of this row, if any: so many cells, from knownStart on.
	known                  *partial.Table
	knownStart, knownCells int
}

func newValueRow[T cells.Cell](k *valuer, g []T, s *scratch) *valueRow[T] {
	r := &valueRow[T]{valuer: k, scratch: s, g: g, p: make([]int64, len(k.size))}
	for layer, moves := range k.moves {
		l := &layerRow[T]{scratch: s, g: g, status: layers.NewStatus(k.job.System.Layers[layer], len(k.size))}
		for i, move := range moves {
			source := k.sources[layer][i]
			source.finder = newFinder(k.grid, l.status.Row, move)
			l.sources = append(l.sources, source)
		}
		r.byLayer = append(r.byLayer, l)
	}
	return r
}

// addLists readies the lists, in a table whose first so many cells are final.
func (r *valueRow[T]) addLists(done int) error {
	r.largest = cells.Largest(r.g[:done])
	for layer, l := range r.byLayer {
		for _, vectors := range r.lists[layer] {
			list, err := newListRow(r.job.Meter, vectors, r.grid, r.g)
			if err != nil {
				return err
			}
			list.scratch = r.scratch
			list.guard = l.status.Union(vectors.Guards)
			l.lists = append(l.lists, list)
		}
	}
	return nil
}

func (k *valuer) newScratch() *scratch {
	return &scratch{misere: k.job.Misere, single: make([]uint64, k.words)}
}

// MoveTo makes r a row of the table.
func (r *valueRow[T]) MoveTo(row int) {
	r.locate(r.p, row)
	r.start = row * r.width * r.layers
	for layer, l := range r.byLayer {
		l.bind(r.grid, r.p, r.start+layer)
	}
	if r.earlier != nil {
		place := make([]int, len(r.p))
		for c, x := range r.p {
			place[c] = int(x)
		}
		r.known, r.knownStart, r.knownCells = partial.Longest(r.earlier, place)
	}
}

// fill computes the columns from..to, and returns how far it got: to, unless an entry has no room.
func (r *valueRow[T]) fill(from, to int) int {
	for ; from < min(to, r.knownCells/r.layers); from++ {
		for cell := from * r.layers; cell < (from+1)*r.layers; cell++ {
			entry := r.known.Cells.At(r.knownStart + cell)
			if int(entry) > r.room {
				return from
			}
			r.g[r.start+cell] = T(entry)
			r.largest = max(r.largest, int(entry))
		}
	}
	terminal := ofZero
	if r.misere {
		terminal = ofOne
	}
	cell := r.start + from*r.layers
	for column := from; column < to; column++ {
		for _, l := range r.byLayer {
			entry := outside
			switch s := l.status; {
			case column >= s.MovingFrom && column < s.MovingTo && s.IsPlain():
				entry = l.entry(column, cell)
			case !s.IsInside(column):
			case s.IsStopped(column):
				entry = terminal
			default:
				entry = l.entry(column, cell)
			}
			if entry > r.room {
				return column
			}
			r.g[cell] = T(entry)
			r.largest = max(r.largest, entry)
			cell++
		}
	}
	return to
}

// fault is that of a term in this row or an earlier one.
func (r *valueRow[T]) fault() error {
	for _, l := range r.byLayer {
		if l.status.Err != nil {
			return l.status.Err
		}
	}
	return nil
}

package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// An outcomeReader reads the losing positions, and asks the rule which of the others are in the game.
type outcomeReader struct {
	*losers
	system   *layers.System
	statuses []*layers.Status
	bound    []int // the row of each status
	p        []int64
}

func (p *plan) outcomeTable(found *losers) *kernel.Table {
	system := p.job.System
	if p.job.Openings && system.HasOwnAxes() {
		found = p.inWrittenOrder(found)
		system = system.Written(p.job.Size)
	}
	r := &outcomeReader{losers: found, system: system, p: make([]int64, system.Width())}
	for _, l := range system.Layers {
		r.statuses = append(r.statuses, layers.NewStatus(l, system.Heaps()))
		r.bound = append(r.bound, -1)
	}
	t := &kernel.Table{Method: "the sieve for runs along lines"}
	t.At = r.at
	if !p.job.Openings {
		return t
	}
	t.NextLosing = func(p game.Position, most int64) int64 {
		row, layer, column := r.find(p)
		return int64(r.row(row, layer).next(column, int(most)+1))
	}
	if slices.ContainsFunc(system.Layers, func(l *layers.Layer) bool { return len(l.Outside) > 0 }) {
		t.CountInside = r.countInside
	}
	return t
}

// inWrittenOrder gives the losing positions of the job's box, by the heaps as they stand.
func (p *plan) inWrittenOrder(found *losers) *losers {
	system := p.job.System
	written := newLosers(newGrid(p.job.Size, p.layers), &partial.Table{List: []int64{0}})
	q := make([]int64, system.Width())
	position := make([]int64, system.Width())
	var places []int // of bits, with whole words for each row of a layer
	for i := range found.rows * p.layers {
		found.locate(q, i/p.layers)
		found.row(i/p.layers, i%p.layers).each(func(column int) {
			q[p.last()] = int64(column)
			system.Position(q, position)
			if layers.Within(position, written.size) {
				row := written.rowOf(position)*p.layers + i%p.layers
				places = append(places, row*written.rowWords<<6+int(position[p.last()]))
			}
		})
	}
	slices.Sort(places)
	row := bitset.New(written.width)
	var words []int
	for i := range written.rows * p.layers {
		words = words[:0]
		for ; len(places) > 0 && places[0]>>6 < (i+1)*written.rowWords; places = places[1:] {
			column := places[0] - i*written.rowWords<<6
			row.Add(column)
			words = append(words, column>>6)
		}
		written.addRow(row, slices.Compact(words))
	}
	return written
}

// find gives the place of a position, whose coordinates in the table it leaves in r.p.
func (r *outcomeReader) find(position game.Position) (row, layer, column int) {
	layer = r.system.Locate(position, r.p)
	return r.rowOf(r.p), layer, int(r.p[r.last()])
}

// status is that of a layer, in the row of r.p.
func (r *outcomeReader) status(row, layer int) *layers.Status {
	if r.bound[layer] != row {
		r.statuses[layer].Bind(r.p, 0, r.width)
		r.bound[layer] = row
	}
	return r.statuses[layer]
}

func (r *outcomeReader) at(position game.Position) (int64, error) {
	row, layer, column := r.find(position)
	if layer < 0 || !layers.Within(r.p, r.size) {
		return game.Outside, nil
	}
	if r.row(row, layer).next(column, column+1) == column {
		return 0, nil
	}
	status := r.status(row, layer)
	if !status.IsInside(column) {
		return game.Outside, status.Err
	}
	return 1, status.Err
}

func (r *outcomeReader) countInside(position game.Position, most int64) int64 {
	row, layer, column := r.find(position)
	return int64(r.status(row, layer).CountInside(column, int(most)+1))
}

package rays

import (
	"cmp"
	"sync/atomic"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

// A worker takes a band of rows and crosses it a block of columns at a time,
// so that the sets of the lines in the block stay in cache. A band must divide a
// block, or a symmetric table would copy cells that are not yet final.
const (
	band  = 64
	block = 64

	// scannedPerStep is how many words of sets a search for a mex passes in a step.
	scannedPerStep = 24
	// workerColumns is the width for which one more worker pays. Each stays at
	// least a block behind the one before, so in a narrow table they only wait.
	workerColumns = 4 * block
	// tickColumns is how much of a long band is crossed between two ticks.
	tickColumns = 64 * block
)

// A wavefront is workers that cross successive bands, each just behind the one before.
type wavefront[T cells.Cell] struct {
	*solver
	meter *meter.Meter
	g     []T
	// Each worker's relay says how far it is, as the index of a position in
	// the first row of its band.
	relays []*relay.Relay
	err    error // from the meter, which only worker 0 uses
	// scanned gathers the rows' counts, until worker 0 charges for them.
	scanned atomic.Int64
}

// fillBands computes g, and reports whether it is done: not if a value is above room.
func fillBands[T cells.Cell](m *meter.Meter, k *solver, g []T) (done bool, err error) {
	workers := min(m.Workers, k.width/workerColumns+1, k.rows/band+1)
	f := &wavefront[T]{solver: k, meter: m, g: g}
	for range workers {
		f.relays = append(f.relays, relay.New(0))
	}
	relay.Run(workers, f.work)
	if f.err == nil {
		f.err = f.charge()
	}
	return f.err == nil && !f.relays[0].Stopped(), f.err
}

// charge adds the searches for a mex to the cost that was known beforehand.
func (f *wavefront[T]) charge() error {
	f.meter.Advance()
	return f.meter.Step(f.scanned.Swap(0) / scannedPerStep)
}

// work crosses the bands that fall to a worker.
func (f *wavefront[T]) work(worker int) {
	rows := make([]*row[T], min(band, f.rows))
	for i := range rows {
		rows[i] = newRow(f.solver, f.g)
	}
	for top := worker * band; top < f.rows; top += len(f.relays) * band {
		if !f.cross(worker, top, rows[:min(band, f.rows-top)]) {
			f.stop()
			return
		}
	}
}

// cross computes the band whose first row is top, and reports whether to go on.
func (f *wavefront[T]) cross(worker, top int, rows []*row[T]) bool {
	workers := len(f.relays)
	before := f.relays[(worker+workers-1)%workers]
	for i, r := range rows {
		r.moveTo(top + i)
	}
	for from := 0; from < f.width; from += block {
		if worker == 0 && from%tickColumns == 0 {
			f.err = cmp.Or(f.meter.Tick(f.finalAt(top, from)), f.charge())
			if f.err != nil {
				return false
			}
		}
		to := min(from+block, f.width)
		needed := to
		if f.mirrored { // the band's own mirror image lies in the earlier bands
			needed = max(to, top+len(rows))
		}
		if !before.Wait((top-band)*f.width + needed) {
			return false
		}
		scanned := 0
		for _, r := range rows {
			r.scanned = 0
			if !r.fill(from, to) {
				return false
			}
			scanned += r.scanned
		}
		f.scanned.Add(int64(scanned))
		f.relays[worker].Pass(top*f.width + to)
	}
	return true
}

// finalAt is how many entries are surely final when worker 0 is at a column of
// the band at top: all to the end of its last band, or else part of the first row.
func (f *wavefront[T]) finalAt(top, column int) int {
	if top == 0 {
		return column
	}
	return (top - (len(f.relays)-1)*band) * f.width
}

func (f *wavefront[T]) stop() {
	for _, r := range f.relays {
		r.Stop()
	}
}

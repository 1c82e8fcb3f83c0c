// Package wavefront fills a table in which no option lies in a later row or a later column.
//
// A worker takes a band of rows and crosses it a block of columns at a time, so that
// what it keeps for the lines in the block stays in cache. The next worker crosses the
// next band, just behind it.
package wavefront

import (
	"sync/atomic"

	"github.com/sprague/sprague/grundy/internal/relay"
)

const (
	// Height is the rows of a band. It must divide a block, or a symmetric table would
	// copy cells that are not yet final.
	Height = 64
	block  = 64

	// WorkerColumns is the width for which one more worker pays. Each stays at
	// least a block behind the one before, so in a narrow table they only wait.
	WorkerColumns = 4 * block
	// tickColumns is how much of a long band is crossed between two ticks.
	tickColumns = 64 * block
)

// A Row computes one row after another.
type Row interface {
	// MoveTo makes it the row of an index.
	MoveTo(index int)
	// Fill computes the columns from up to but not including to. It says how much work
	// that was, and whether to go on.
	Fill(from, to int) (work int, ok bool)
}

// A Table is what is to be filled.
type Table struct {
	// The rows from First on are wanted.
	First, Rows, Width int
	// Mirrored says that a row reads its mirror image in the earlier ones.
	Mirrored bool
	// NewRow is called by the worker that will use the row.
	NewRow func(worker int) Row
	// Tick is told how many positions are final, and the work since it was last called.
	// Only the goroutine of Fill calls it.
	Tick func(done int, work int64) error
}

// A front is the workers on one table.
type front struct {
	Table
	// Each worker's relay says how far it is, as the index of a position in
	// the first row of its band.
	relays []*relay.Relay
	work   atomic.Int64
	// These are worker 0's.
	done int
	err  error
}

// Fill returns how many positions are final: all, unless a row or a tick has stopped it.
func (t Table) Fill(workers int) (done int, err error) {
	workers = min(workers, t.Width/WorkerColumns+1, (t.Rows-t.First)/Height+1)
	f := &front{Table: t, done: t.First * t.Width}
	for range workers {
		// It is as if each had just crossed the band before the first.
		f.relays = append(f.relays, relay.New((t.First-Height+1)*t.Width))
	}
	relay.Run(workers, f.run)
	if f.err != nil {
		return f.done, f.err
	}
	if !f.relays[0].Stopped() {
		f.done = t.Rows * t.Width
	}
	return f.done, t.Tick(f.done, f.work.Load())
}

// run crosses the bands that fall to a worker.
func (f *front) run(worker int) {
	rows := make([]Row, min(Height, f.Rows-f.First))
	for i := range rows {
		rows[i] = f.NewRow(worker)
	}
	for top := f.First + worker*Height; top < f.Rows; top += len(f.relays) * Height {
		if !f.cross(worker, top, rows[:min(Height, f.Rows-top)]) {
			f.stop()
			return
		}
	}
}

// cross computes the band whose first row is top, and reports whether to go on.
func (f *front) cross(worker, top int, rows []Row) bool {
	workers := len(f.relays)
	before := f.relays[(worker+workers-1)%workers]
	for i, r := range rows {
		r.MoveTo(top + i)
	}
	for from := 0; from < f.Width; from += block {
		if worker == 0 && from%tickColumns == 0 {
			f.done = f.finalAt(top, from)
			f.err = f.Tick(f.done, f.work.Swap(0))
			if f.err != nil {
				return false
			}
		}
		to := min(from+block, f.Width)
		needed := to
		if f.Mirrored { // the band's own mirror image lies in the earlier bands
			needed = max(to, top+len(rows))
		}
		if !before.Wait((top-Height)*f.Width + needed) {
			return false
		}
		total := 0
		for _, r := range rows {
			work, ok := r.Fill(from, to)
			if !ok {
				return false
			}
			total += work
		}
		f.work.Add(int64(total))
		f.relays[worker].Pass(top*f.Width + to)
	}
	return true
}

// finalAt is how many positions are surely final when worker 0 is at a column of
// the band at top: all to the end of its last band, or else part of the first row.
func (f *front) finalAt(top, column int) int {
	if top == f.First {
		return top*f.Width + column
	}
	return (top - (len(f.relays)-1)*Height) * f.Width
}

func (f *front) stop() {
	for _, r := range f.relays {
		r.Stop()
	}
}

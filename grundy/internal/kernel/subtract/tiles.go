package subtract

import (
	"bytes"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

const (
	tileWidth  = 512 // heaps that a worker takes at a time
	sharedFrom = 128 // the number of amounts at which a second worker pays
)

// byTiles marks the options of many heaps at once: for each large amount they
// are a contiguous slice that is already final. When a value outgrows the room
// for marks, it goes on with more room, or asks for wider cells.
func byTiles[T cells.Cell](m *meter.Meter, s *amountSet, g []T, from int) (int, error) {
	workers := 1
	if len(s.amounts) >= sharedFrom {
		workers = m.Workers
	}
	for {
		room := roomAfter(g[:from])
		if err := m.Fits(float64(workers * tileWidth * room)); err != nil {
			return from, err
		}
		done, err := fillTiles(m, s.amounts, g, from, room, workers)
		if err != nil || done == len(g) || room > cells.Max[T]() {
			return done, err
		}
		from = done
	}
}

// roomAfter is a power of two above the next new value, as far as a cell holds it.
func roomAfter[T cells.Cell](g []T) int {
	next := cells.Largest(g) + 1
	room := ByteRoom
	for room <= next && room <= cells.Max[T]() {
		room *= 2
	}
	return room
}

// fillTiles computes g[from:] up to the first value that is not below room, and
// returns how far it got.
func fillTiles[T cells.Cell](m *meter.Meter, amounts []int64, g []T, from, room, workers int) (done int, err error) {
	finished := relay.New(from)
	relay.Run(workers, func(w int) {
		t := tile[T]{g: g, room: room, seen: make([]byte, tileWidth*room)}
		for start := from + w*tileWidth; start < len(g); start += workers * tileWidth {
			if w == 0 && start > from {
				if err = m.Tick(finished.Done()); err != nil {
					finished.Stop()
				}
			}
			if !t.fill(finished, amounts, start, workers*tileWidth) {
				return
			}
		}
	})
	return finished.Done(), err
}

// A tile has a row of marks for each of its heaps.
type tile[T cells.Cell] struct {
	g    []T
	room int    // the length of a row: values below this can be marked
	seen []byte // the rows, end to end
}

// fill computes the tile at start, and reports whether the worker should go on.
// Amounts from reach up lead to finished tiles, and need no waiting.
func (t *tile[T]) fill(finished *relay.Relay, amounts []int64, start, reach int) bool {
	end := min(start+tileWidth, len(t.g))
	near := below(amounts, Lanes) // these may stay among the heaps that are marked together
	middle := below(amounts, reach)[len(near):]
	far := amounts[len(near)+len(middle):]

	clear(t.seen)
	for n := start; n < end; n += Lanes {
		t.mark(t.seen[(n-start)*t.room:], n, min(Lanes, end-n), far)
	}
	if !finished.Wait(start) {
		return false
	}
	for n := start; n < end; n++ {
		rows := t.seen[(n-start)*t.room:]
		if (n-start)%Lanes == 0 {
			t.mark(rows, n, min(Lanes, end-n), middle)
		}
		for _, amount := range near {
			if int(amount) <= n {
				rows[t.g[n-int(amount)]] = 1
			}
		}
		mex := bytes.IndexByte(rows[:t.room], 0)
		if mex < 0 {
			finished.Pass(n)
			finished.Stop()
			return false
		}
		t.g[n] = T(mex)
	}
	finished.Pass(end)
	return true
}

// mark notes the options that the amounts give to count heaps from n on.
func (t *tile[T]) mark(rows []byte, n, count int, amounts []int64) {
	legalForAll := below(amounts, n+1)
	Mark(rows, t.room, t.g, Cells{First: n, Stride: 1, Count: count}, legalForAll)
	for _, amount := range below(amounts, n+count)[len(legalForAll):] {
		skip := int(amount) - n // the heaps that are too small for it
		for j, v := range t.g[:count-skip] {
			rows[(skip+j)*t.room+int(v)] = 1
		}
	}
}

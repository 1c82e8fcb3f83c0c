package subtract

import (
	"bytes"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

const (
	lanes      = 64  // heaps whose marks fit the first-level cache together
	tileWidth  = 512 // heaps that a worker takes at a time
	sharedFrom = 128 // the number of amounts at which a second worker pays
	byteRoom   = 256 // the least room for marks: all the values of a byte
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
	room := byteRoom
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
	near := below(amounts, lanes) // these may stay among the heaps that are marked together
	middle := below(amounts, reach)[len(near):]
	far := amounts[len(near)+len(middle):]

	clear(t.seen)
	for n := start; n < end; n += lanes {
		t.mark(t.seen[(n-start)*t.room:], n, min(lanes, end-n), far)
	}
	if !finished.Wait(start) {
		return false
	}
	for n := start; n < end; n++ {
		rows := t.seen[(n-start)*t.room:]
		if (n-start)%lanes == 0 {
			t.mark(rows, n, min(lanes, end-n), middle)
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
	amounts = below(amounts, n+count)
	if count == lanes && t.room == byteRoom {
		legalForAll := below(amounts, n+1)
		markBytes((*[lanes * byteRoom]byte)(rows), t.g, n, legalForAll)
		amounts = amounts[len(legalForAll):]
	}
	for _, amount := range amounts {
		skip := max(int(amount)-n, 0) // the heaps that are too small for it
		for j, v := range t.g[n+skip-int(amount) : n+count-int(amount)] {
			rows[(skip+j)*t.room+int(v)] = 1
		}
	}
}

// markBytes is mark with sizes that the compiler knows, which leaves a load and
// a store for each option. It is unrolled, with eight loads before their eight
// stores, so that no store delays a load.
func markBytes[T cells.Cell](rows *[lanes * byteRoom]byte, g []T, n int, amounts []int64) {
	const row = byteRoom
	for _, amount := range amounts {
		options := (*[lanes]T)(g[n-int(amount):])
		for j := 0; j < lanes; j += 8 {
			o := (*[8]T)(options[j:])
			r := (*[8 * row]byte)(rows[j*row:])
			v0, v1, v2, v3 := uint8(o[0]), uint8(o[1]), uint8(o[2]), uint8(o[3])
			v4, v5, v6, v7 := uint8(o[4]), uint8(o[5]), uint8(o[6]), uint8(o[7])
			r[0*row+int(v0)], r[1*row+int(v1)], r[2*row+int(v2)], r[3*row+int(v3)] = 1, 1, 1, 1
			r[4*row+int(v4)], r[5*row+int(v5)], r[6*row+int(v6)], r[7*row+int(v7)] = 1, 1, 1, 1
		}
	}
}

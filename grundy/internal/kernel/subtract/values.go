// Package subtract is the kernel for subtraction sets that are finite or
// sparse, where it pays to visit every amount.
package subtract

import (
	"bytes"
	"math/bits"
	"sort"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

const (
	lanes     = 64  // heaps whose marks fit the first-level cache together
	tileWidth = 512 // heaps that a worker takes at a time
	// sharedFrom is the number of amounts at which a second worker pays.
	sharedFrom = 128
)

type set struct{ amounts []int64 }

// below is the amounts that are less than limit.
func below(amounts []int64, limit int) []int64 {
	return amounts[:sort.Search(len(amounts), func(i int) bool { return amounts[i] >= int64(limit) })]
}

// Values extends the Grundy values of the ascending amounts to n heaps.
func Values(m *meter.Meter, amounts []int64, a *cells.Array, n int) error {
	s := &set{below(amounts, n)}
	if len(s.amounts) < 64 {
		return cells.Extend(m, a, n, s, byMask[uint8], byMask[uint16], byMask[uint32])
	}
	return cells.Extend(m, a, n, s, byTiles[uint8], byTiles[uint16], byTiles[uint32])
}

// byMask needs fewer than 64 amounts, so that every value is a bit of a word.
func byMask[T cells.Cell](m *meter.Meter, s *set, g []T, n int) (int, error) {
	legal := below(s.amounts, n)
	for ; n < len(g); n++ {
		if n&0xffff == 0xffff {
			if err := m.Tick(n); err != nil {
				return n, err
			}
		}
		if len(legal) < len(s.amounts) && s.amounts[len(legal)] == int64(n) {
			legal = s.amounts[:len(legal)+1]
		}
		var seen uint64
		for _, amount := range legal {
			seen |= 1 << (g[n-int(amount)] & 63)
		}
		g[n] = T(bits.TrailingZeros64(^seen))
	}
	return n, nil
}

// byTiles marks the options of many heaps at once: for each large amount they
// are a contiguous slice that is already final.
func byTiles[T cells.Cell](m *meter.Meter, s *set, g []T, from int) (int, error) {
	workers := 1
	if len(s.amounts) >= sharedFrom {
		workers = m.Workers
	}
	for {
		room := 256 // values below this can be marked
		for top := cells.Largest(g[:from]); room <= top+1 && room <= cells.Max[T](); {
			room *= 2
		}
		if err := m.Fits(float64(workers * tileWidth * room)); err != nil {
			return from, err
		}
		var err error
		r := relay.New(from)
		relay.Run(workers, func(w int) {
			t := tile[T]{g: g, room: room, seen: make([]byte, tileWidth*room)}
			for start := from + w*tileWidth; start < len(g); start += workers * tileWidth {
				if w == 0 && start > from {
					if err = m.Tick(r.Done()); err != nil {
						r.Stop()
					}
				}
				if !t.fill(r, s.amounts, start, workers*tileWidth) {
					return
				}
			}
		})
		if from = r.Done(); err != nil || from == len(g) || room > cells.Max[T]() {
			return from, err
		}
	}
}

// A tile has a row of marks for each of its heaps.
type tile[T cells.Cell] struct {
	g    []T
	room int
	seen []byte
}

// fill computes the tile at start. Amounts from reach up need no waiting.
func (t *tile[T]) fill(r *relay.Relay, amounts []int64, start, reach int) bool {
	end := min(start+tileWidth, len(t.g))
	near, middle := below(amounts, lanes), below(amounts, reach)
	clear(t.seen)
	for n := start; n < end; n += lanes {
		t.mark(t.seen[(n-start)*t.room:], n, min(lanes, end-n), amounts[len(middle):])
	}
	if !r.Wait(start) {
		return false
	}
	for n := start; n < end; n++ {
		rows := t.seen[(n-start)*t.room:]
		if (n-start)%lanes == 0 {
			t.mark(rows, n, min(lanes, end-n), middle[len(near):])
		}
		for _, amount := range near {
			if int(amount) <= n {
				rows[t.g[n-int(amount)]] = 1
			}
		}
		v := bytes.IndexByte(rows[:t.room], 0)
		if v < 0 {
			r.Pass(n)
			r.Stop()
			return false
		}
		t.g[n] = T(v)
	}
	r.Pass(end)
	return true
}

// mark notes the options that the amounts give to count heaps from n on.
func (t *tile[T]) mark(rows []byte, n, count int, amounts []int64) {
	amounts = below(amounts, n+count)
	if count == lanes && t.room == 256 {
		whole := below(amounts, n+1)
		markBytes((*[lanes * 256]byte)(rows), t.g, n, whole)
		amounts = amounts[len(whole):]
	}
	for _, amount := range amounts {
		skip := max(int(amount)-n, 0)
		for j, v := range t.g[n+skip-int(amount) : n+count-int(amount)] {
			rows[(skip+j)*t.room+int(v)] = 1
		}
	}
}

// markBytes is mark with sizes that the compiler knows: a load and a store
// for each option.
func markBytes[T cells.Cell](rows *[lanes * 256]byte, g []T, n int, amounts []int64) {
	for _, amount := range amounts {
		options := (*[lanes]T)(g[n-int(amount):])
		for j := 0; j < lanes; j += 8 { // loads first, so that no store delays one
			o, r := (*[8]T)(options[j:]), (*[8 * 256]byte)(rows[j*256:])
			a, b, c, d, e, f, h, i := uint8(o[0]), uint8(o[1]), uint8(o[2]), uint8(o[3]), uint8(o[4]), uint8(o[5]), uint8(o[6]), uint8(o[7])
			r[0x000+int(a)], r[0x100+int(b)], r[0x200+int(c)], r[0x300+int(d)] = 1, 1, 1, 1
			r[0x400+int(e)], r[0x500+int(f)], r[0x600+int(h)], r[0x700+int(i)] = 1, 1, 1, 1
		}
	}
}

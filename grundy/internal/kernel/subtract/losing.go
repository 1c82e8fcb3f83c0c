package subtract

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

// segment is the number of heaps sieved at a time: a byte each, in cache.
const segment = 1 << 15

// Losing adds the losing heaps below n to those below from, a multiple of 64.
// It goes a word at a time while they are common, and sieves once they are
// rarer than one in a word.
func Losing(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) error {
	amounts = below(amounts, n)
	for done := from; done < n; done += segment {
		if err := m.Tick(done); err != nil {
			return err
		}
		found := byWords(amounts, losing, done, min(done+segment, n))
		if found < segment/64 && len(amounts) >= 64 && n <= math.MaxUint32 && done+segment < n {
			return sieve(m, amounts, losing, done+segment, n)
		}
	}
	return nil
}

// byWords fills in the heaps from..to and counts those that lose.
func byWords(amounts []int64, losing bitset.Set, from, to int) (found int) {
	var near uint64
	for _, amount := range below(amounts, 64) {
		near |= 1 << amount
	}
	for n := from; n < to; n += 64 {
		var wins, word uint64
		for _, amount := range amounts {
			if int(amount) >= n+64 {
				break
			}
			wins |= losing.Window(n - int(amount))
		}
		for wins != math.MaxUint64 {
			j := bits.TrailingZeros64(^wins)
			word |= 1 << j
			wins |= (near | 1) << j
		}
		losing[n>>6] = word
		found += bits.OnesCount64(word)
	}
	return found
}

// sieve strikes out each losing heap plus each amount, a segment at a time.
func sieve(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) (err error) {
	var list []uint32 // the losing heaps, ascending; only the relay's holder appends
	for h := losing.Next(0, from); h < from; h = losing.Next(h+1, from) {
		list = append(list, uint32(h))
	}
	initial, workers := list, m.Workers
	near, middle := below(amounts, segment), below(amounts, workers*segment)
	r := relay.New(from)
	relay.Run(workers, func(w int) {
		known, cursors := initial, make([]uint32, len(amounts))
		wins := new([segment]byte)
		for start := from + w*segment; start < n; start += workers * segment {
			if w == 0 {
				if err = m.Tick(r.Done()); err != nil {
					r.Stop()
				}
			}
			clear(wins[:])
			strike(wins, start, known, amounts[len(middle):], cursors[len(middle):])
			if !r.Wait(start) {
				return
			}
			strike(wins, start, list, middle, cursors)
			end := min(segment, n-start)
			for j := 0; ; j++ {
				gap := bytes.IndexByte(wins[j:end], 0)
				if gap < 0 {
					break
				}
				j += gap
				losing.Add(start + j)
				list = append(list, uint32(start+j))
				for _, amount := range below(near, end-j) {
					wins[j+int(amount)] = 1
				}
			}
			known = list
			r.Pass(start + end)
		}
	})
	return err
}

// strike marks the heaps of the segment at start that an amount takes to a
// listed heap. Each amount keeps a cursor into the list.
func strike(wins *[segment]byte, start int, list []uint32, amounts []int64, cursors []uint32) {
	for k, amount := range below(amounts, start+segment) {
		low := start - int(amount)
		i := search(list, int(cursors[k]), low)
		end := search(list, i, low+segment)
		rest, shift := list[i:end], uint32(low)
		for ; len(rest) >= 8; rest = rest[8:] { // loads first, so that no store delays one
			a, b, c, d, e, f, g, h := rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7]
			wins[(a-shift)%segment], wins[(b-shift)%segment], wins[(c-shift)%segment], wins[(d-shift)%segment] = 1, 1, 1, 1
			wins[(e-shift)%segment], wins[(f-shift)%segment], wins[(g-shift)%segment], wins[(h-shift)%segment] = 1, 1, 1, 1
		}
		for _, h := range rest {
			wins[(h-shift)%segment] = 1
		}
		cursors[k] = uint32(end)
	}
}

// search is the first index from i on whose heap is at least h. That is near,
// so it strides there and finishes without branches.
func search(list []uint32, i, h int) int {
	const stride = 128
	for i+stride <= len(list) && int(list[i+stride-1]) < h {
		i += stride
	}
	if i+stride > len(list) {
		for i < len(list) && int(list[i]) < h {
			i++
		}
		return i
	}
	for step := stride / 2; step > 0; step /= 2 {
		i += step & ((int(list[i+step-1]) - h) >> 63)
	}
	return i
}

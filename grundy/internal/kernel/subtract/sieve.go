package subtract

import (
	"bytes"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/relay"
)

// segment is the number of heaps sieved at a time: a byte each, in cache.
const segment = 1 << 15

// sieve strikes out each losing heap plus each amount. Workers take segments in
// turn, and strike with the far amounts while the segments before are unfinished.
func sieve(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) (err error) {
	var initial []uint32
	for h := losing.Next(0, from); h < from; h = losing.Next(h+1, from) {
		initial = append(initial, uint32(h))
	}
	list := initial // the losing heaps, ascending; only the worker whose turn it is may use it

	workers := m.Workers
	near := below(amounts, segment)
	waiting := below(amounts, workers*segment) // these may lead into an unfinished segment
	far := amounts[len(waiting):]
	finished := relay.New(from)
	relay.Run(workers, func(w int) {
		known := initial // the list as this worker last left it
		cursors := make([]uint32, len(amounts))
		wins := new([segment]byte)
		for start := from + w*segment; start < n; start += workers * segment {
			if w == 0 {
				if err = m.Tick(finished.Done()); err != nil {
					finished.Stop()
				}
			}
			clear(wins[:])
			strike(wins, start, known, far, cursors[len(waiting):])
			if !finished.Wait(start) {
				return
			}
			strike(wins, start, list, waiting, cursors)
			length := min(segment, n-start)
			list = collect(wins, start, length, near, losing, list)
			known = list
			finished.Pass(start + length)
		}
	})
	return err
}

// collect goes through the first length heaps of the segment at start. Each that
// is not struck loses: it joins the set and the list, and strikes later ones.
func collect(wins *[segment]byte, start, length int, near []int64, losing bitset.Set, list []uint32) []uint32 {
	for j := 0; ; j++ {
		gap := bytes.IndexByte(wins[j:length], 0)
		if gap < 0 {
			return list
		}
		j += gap
		losing.Add(start + j)
		list = append(list, uint32(start+j))
		for _, amount := range below(near, length-j) {
			wins[j+int(amount)] = 1
		}
	}
}

// strike marks the heaps of the segment at start that an amount takes to a
// listed heap. Each amount keeps a cursor into the list.
//
// The loop is unrolled, with eight loads before their eight stores, so that no
// store delays a load. The remainders change no index, but spare its bounds check.
func strike(wins *[segment]byte, start int, list []uint32, amounts []int64, cursors []uint32) {
	for k, amount := range below(amounts, start+segment) {
		lowest := start - int(amount)
		first := firstAtLeast(list, int(cursors[k]), lowest)
		end := firstAtLeast(list, first, lowest+segment)
		rest := list[first:end]
		low := uint32(lowest)
		for ; len(rest) >= 8; rest = rest[8:] {
			a, b, c, d, e, f, g, h := rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7]
			wins[(a-low)%segment], wins[(b-low)%segment], wins[(c-low)%segment], wins[(d-low)%segment] = 1, 1, 1, 1
			wins[(e-low)%segment], wins[(f-low)%segment], wins[(g-low)%segment], wins[(h-low)%segment] = 1, 1, 1, 1
		}
		for _, h := range rest {
			wins[(h-low)%segment] = 1
		}
		cursors[k] = uint32(end)
	}
}

// firstAtLeast is the first index from i on whose heap is at least h. That is
// near, so it strides there, and finishes with a binary search without branches.
func firstAtLeast(list []uint32, i, h int) int {
	const stride = 128 // a power of two, of the order of a segment's losing heaps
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
		// The shift spreads the sign: all ones if that heap is below h, and else 0.
		i += step & ((int(list[i+step-1]) - h) >> 63)
	}
	return i
}

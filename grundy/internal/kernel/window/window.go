// Package window is the kernel for moves to any heap of a range.
//
// It keeps the last heap at which each value stood. The mex of the heaps
// lo..hi is then the least value last seen before lo: a descent in a tree of
// minima. For losing heaps alone it keeps just the last of them.
package window

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// tickMask ticks the meter once in 2^14 heaps, so that ticks cost next to nothing.
const tickMask = 1<<14 - 1

// Values extends the Grundy values to n heaps. The upper end of the range
// must never fall, or the answer is [meter.ErrUnfit].
func Values(m *meter.Meter, s shape.HeapRange, a *cells.Array, n int) error {
	if n >= math.MaxUint32 { // the tree holds heaps in 32 bits
		return meter.ErrUnfit
	}
	if a.Largest() > a.Len() { // no heap has more options than that
		return checkpoint.ErrDamaged
	}
	return cells.Extend(m, a, n, &s, fill[uint8], fill[uint16], fill[uint32])
}

// fill is the [cells.Filler] of Values.
func fill[T cells.Cell](m *meter.Meter, s *shape.HeapRange, g []T, n int) (int, error) {
	values := min(len(g), cells.Max[T]()) + 1
	if err := m.Fits(treeBytes * float64(values)); err != nil {
		return n, err
	}
	t := newTree(values)
	noted := 0 // the heaps below this are in the tree
	for ; n < len(g); n++ {
		lo, hi, err := options(m, s, n)
		if err != nil {
			return n, err
		}
		value := 0
		if lo <= hi {
			if hi+1 < noted {
				return n, meter.ErrUnfit
			}
			for ; noted <= hi; noted++ {
				t.note(int(g[noted]), noted)
			}
			value = t.mex(lo)
		}
		if value > cells.Max[T]() {
			break
		}
		g[n] = T(value)
	}
	return n, nil
}

// Losing adds the losing heaps below n to those below from, under the same
// condition as Values.
func Losing(m *meter.Meter, s shape.HeapRange, losing bitset.Set, from, n int) error {
	noted := 0
	last := -1 // the last losing heap below noted
	for h := from; h < n; h++ {
		lo, hi, err := options(m, &s, h)
		if err != nil {
			return err
		}
		if lo > hi {
			losing.Add(h)
			continue
		}
		if hi+1 < noted {
			return meter.ErrUnfit
		}
		for ; noted <= hi; noted++ {
			if losing.Has(noted) {
				last = noted
			}
		}
		if last < lo {
			losing.Add(h)
		}
	}
	return nil
}

// options gives the range of heap n, which is empty if lo > hi, and reports progress.
func options(m *meter.Meter, s *shape.HeapRange, n int) (lo, hi int, err error) {
	if n&tickMask == tickMask {
		if err := m.Tick(n); err != nil {
			return 0, 0, err
		}
	}
	m.Advance()
	from, to, err := s.Heaps(int64(n))
	if err != nil {
		return 0, 0, err
	}
	from = max(from, 0)
	if from <= to && to >= int64(n) { // a move that does not go down
		return 0, 0, meter.ErrUnfit
	}
	return int(from), int(to), nil
}

// Package window is the kernel for moves to any heap of a range.
//
// It keeps the last heap at which each value stood. The mex of the heaps
// lo..hi is then the least value last seen before lo: a descent in a tree of
// minima.
package window

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

const fan = 8

// A tree's level 0 holds, for each value, one more than its last heap. Each
// further level holds the minima of groups of fan. The top has one group.
type tree [][]uint32

func newTree(values int) tree {
	var t tree
	for size := values + 1; ; size = size/fan + 1 {
		t = append(t, make([]uint32, (size/fan+1)*fan))
		if size < fan {
			return t
		}
	}
}

func (t tree) note(value, heap int) {
	least := uint32(heap + 1)
	for _, level := range t {
		if level[value] == least {
			return
		}
		level[value] = least
		value /= fan
		least = slices.Min(level[value*fan:][:fan])
	}
}

func (t tree) mex(lo int) (value int) {
	for i := len(t) - 1; i >= 0; i-- {
		for value *= fan; int(t[i][value]) > lo; {
			value++
		}
	}
	return value
}

// Values extends the Grundy values to n heaps. The upper end of the range
// must never fall, or the answer is [meter.ErrUnfit].
func Values(m *meter.Meter, s shape.HeapRange, a *cells.Array, n int) error {
	if n >= math.MaxUint32 {
		return meter.ErrUnfit
	} else if a.Largest() > a.Len() { // no heap has more options than that
		return checkpoint.ErrDamaged
	}
	return cells.Extend(m, a, n, &s, fill[uint8], fill[uint16], fill[uint32])
}

func fill[T cells.Cell](m *meter.Meter, s *shape.HeapRange, g []T, n int) (int, error) {
	values := min(len(g), cells.Max[T]()) + 1
	if err := m.Fits(4.6 * float64(values)); err != nil {
		return n, err
	}
	t, noted := newTree(values), 0
	for ; n < len(g); n++ {
		lo, hi, err := options(m, s, n)
		if err != nil {
			return n, err
		}
		v := 0
		if lo <= hi {
			if hi+1 < noted {
				return n, meter.ErrUnfit
			}
			for ; noted <= hi; noted++ {
				t.note(int(g[noted]), noted)
			}
			v = t.mex(lo)
		}
		if v > cells.Max[T]() {
			break
		}
		g[n] = T(v)
	}
	return n, nil
}

// Losing adds the losing heaps below n to those below from, under the same
// condition as Values.
func Losing(m *meter.Meter, s shape.HeapRange, losing bitset.Set, from, n int) error {
	noted, last := 0, -1 // last is the last losing heap below noted
	for h := from; h < n; h++ {
		lo, hi, err := options(m, &s, h)
		if err != nil {
			return err
		}
		if lo <= hi && hi+1 < noted {
			return meter.ErrUnfit
		}
		for ; lo <= hi && noted <= hi; noted++ {
			if losing.Has(noted) {
				last = noted
			}
		}
		if lo > hi || last < lo {
			losing.Add(h)
		}
	}
	return nil
}

func options(m *meter.Meter, s *shape.HeapRange, n int) (lo, hi int, err error) {
	if n&0x3fff == 0x3fff {
		if err := m.Tick(n); err != nil {
			return 0, 0, err
		}
	}
	m.Advance()
	from, to, err := s.Heaps(int64(n))
	if from = max(from, 0); err == nil && from <= to && to >= int64(n) {
		err = meter.ErrUnfit
	}
	return int(from), int(to), err
}

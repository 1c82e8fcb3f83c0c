// Package dense is the kernel for subtraction sets with so many amounts that
// it is quicker to look for a value than to visit every option.
//
// A value is among the options of n if some heap that has it lies a legal
// distance away. The first few such heaps settle that for most of a block of
// heaps at once. For the rest, only heaps in a residue class that the set does not
// avoid can serve, beside the set's few exceptions (2, for the primes).
package dense

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// A set is dense below n if it has more than densityFactor·n^densityExponent
// amounts there. The line lies between the squares, whose many values are slow
// to look for, and the primes, which are slow to visit.
const (
	densityFactor   = 4
	densityExponent = 0.6
)

// tickMask ticks the meter once in 4096 heaps, so that ticks cost next to nothing.
const tickMask = 1<<12 - 1

// Fits reports whether count amounts below n are dense enough for this kernel.
func Fits(count, n int) bool {
	return n <= math.MaxUint32 && float64(count) > densityFactor*math.Pow(float64(n), densityExponent)
}

// Values extends the Grundy values of the ascending amounts to n heaps.
func Values(m *meter.Meter, amounts []int64, a *cells.Array, n int) error {
	k, err := newSolver(m, amounts, n)
	if err != nil {
		return err
	}
	return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fill[uint32])
}

// fill gives out a block's values from 0 up, as which heaps have one depends only
// on the smaller values, and on which smaller heaps have it. A cell's largest
// value stands for "none yet", so a heap that needs it asks for wider cells.
func fill[T cells.Cell](m *meter.Meter, k *solver, g []T, from int) (int, error) {
	k.values = nil
	k.has = func(heap, value int) bool { return int(g[heap]) == value }
	for heap, v := range g[:from] {
		k.note(heap, int(v))
	}
	for at := from &^ 63; at < len(g); at += simd.Block { // a block starts with a word of bits
		from = max(from, at)
		if at&tickMask < simd.Block {
			if err := m.Tick(from); err != nil {
				return from, err
			}
		}
		if err := k.charge(m); err != nil {
			return from, err
		}
		to := min(at+simd.Block, len(g))
		for n := from; n < to; n++ {
			g[n] = ^T(0)
		}
		open := lanesOf(from-at, to-at) // the heaps that have no value yet
		for value := 0; open != (simd.Lanes{}); value++ {
			if value == cells.Max[T]() {
				return from, nil
			}
			for w, candidates := range k.unreached(at, open, value) {
				open[w] &^= assign(k, g, at+64*w, candidates, value)
			}
		}
	}
	return len(g), nil
}

// assign gives a value to those of the heaps at+j, for the bits j of candidates,
// that do not have it among their options, and returns them.
func assign[T cells.Cell](k *solver, g []T, at int, candidates uint64, value int) (assigned uint64) {
	h := &k.values[value]
	base := at % k.modulus
	k.tests += bits.OnesCount64(candidates) * (testsPerStep + len(k.exceptions))
	// Each round clears the lowest bit.
heaps:
	for ; candidates != 0; candidates &= candidates - 1 {
		j := bits.TrailingZeros64(candidates)
		n := at + j
		residue := k.reduced[(base+j)&(len(k.reduced)-1)] // the mask spares a bounds check
		// This is solver.takes, without its call for each amount.
		for _, amount := range k.exceptions {
			if int(amount) <= n && g[n-int(amount)] == T(value) {
				continue heaps
			}
		}
		if h.residues&k.sources[residue] != 0 && k.reaches(n, int(residue), value) {
			continue
		}
		g[n] = T(value)
		assigned |= 1 << j
		if len(h.byResidue[residue]) < listLimit {
			k.note(n, value)
		}
	}
	return assigned
}

// Losing adds the losing heaps below n to those below from, a multiple of 64.
func Losing(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) error {
	k, err := newSolver(m, amounts, n)
	if err != nil {
		return err
	}
	k.has = func(heap, _ int) bool { return losing.Has(heap) }
	for h := losing.Next(0, from); h < from; h = losing.Next(h+1, from) {
		k.note(h, 0)
	}
	for at := from; at < n; at += simd.Block {
		if at&tickMask < simd.Block {
			if err := m.Tick(at); err != nil {
				return err
			}
		}
		if err := k.charge(m); err != nil {
			return err
		}
		for w, candidates := range k.unreached(at, lanesOf(0, n-at), 0) {
			for ; candidates != 0; candidates &= candidates - 1 {
				h := at + 64*w + bits.TrailingZeros64(candidates)
				if !k.takes(h, k.exceptions, 0) && !k.reaches(h, h%k.modulus, 0) {
					losing.Add(h)
					k.note(h, 0)
				}
			}
		}
	}
	return nil
}

// lanesOf has the bits from up to but not including to.
func lanesOf(from, to int) (l simd.Lanes) {
	for w := range l {
		// A shift by 64 or more gives 0, and one less than that is the whole word.
		belowTo := uint64(1)<<max(to-64*w, 0) - 1
		belowFrom := uint64(1)<<max(from-64*w, 0) - 1
		l[w] = belowTo &^ belowFrom
	}
	return l
}

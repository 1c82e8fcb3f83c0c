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
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	samples   = 256            // heaps of a value that are tried on a whole block
	margin    = 2 * simd.Block // of legal, for the heaps that lie ahead
	listLimit = 1 << 14        // heaps of a value that are kept for one residue
)

// Fits reports whether count amounts below n are dense enough for this kernel.
func Fits(count, n int) bool {
	return n <= math.MaxUint32 && float64(count) > 4*math.Pow(float64(n), 0.6)
}

// holders are the heaps that have one value.
type holders struct {
	sample    []simd.Probe
	byResidue [][]uint32
	residues  uint64 // those whose list is not empty
	// targets has bit i set if some list can reach the residue of i.
	targets bitset.Set
}

type solver struct {
	amounts []int64
	legal   bitset.Set // each amount plus margin
	residues
	values []holders
	has    func(heap, value int) bool
}

func newSolver(m *meter.Meter, amounts []int64, n int) (*solver, error) {
	if err := m.Fits(float64(n)); err != nil {
		return nil, err
	}
	end, _ := slices.BinarySearch(amounts, int64(n))
	k := &solver{amounts: amounts[:end], legal: bitset.New(n + 2*margin), residues: findResidues(amounts[:end])}
	for _, amount := range k.amounts {
		k.legal.Add(int(amount) + margin)
	}
	return k, nil
}

// Values extends the Grundy values of the ascending amounts to n heaps.
func Values(m *meter.Meter, amounts []int64, a *cells.Array, n int) error {
	k, err := newSolver(m, amounts, n)
	if err != nil {
		return err
	}
	return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fill[uint32])
}

// fill deals out a block's values in turn, as which heaps have one depends only
// on the smaller values, and on which smaller heaps have it.
func fill[T cells.Cell](m *meter.Meter, k *solver, g []T, from int) (int, error) {
	k.values = nil
	k.has = func(heap, value int) bool { return int(g[heap]) == value }
	for heap, v := range g[:from] {
		k.note(heap, int(v))
	}
	for at := from &^ 63; at < len(g); at += simd.Block {
		from = max(from, at)
		if at&0xfff < simd.Block {
			if err := m.Tick(from); err != nil {
				return from, err
			}
		}
		to := min(at+simd.Block, len(g))
		open := lanes(from-at, to-at)
		for n := from; n < to; n++ {
			g[n] = ^T(0) // no value yet
		}
		for v := 0; open != (simd.Lanes{}); v++ {
			if v == cells.Max[T]() {
				return from, nil
			}
			for w, left := range k.unreached(at, open, v) {
				open[w] &^= deal(k, g, at+64*w, left, v)
			}
		}
	}
	return len(g), nil
}

// deal gives a value to those of the heaps at+j, for the bits j of left, that do
// not have it among their options, and returns them.
func deal[T cells.Cell](k *solver, g []T, at int, left uint64, value int) (dealt uint64) {
	h, base := &k.values[value], at%k.modulus
heaps:
	for ; left != 0; left &= left - 1 {
		j := bits.TrailingZeros64(left)
		n, residue := at+j, k.reduced[(base+j)&127]
		for _, amount := range k.exceptions {
			if int(amount) <= n && g[n-int(amount)] == T(value) {
				continue heaps
			}
		}
		if h.residues&k.sources[residue] != 0 && k.reaches(n, int(residue), value) {
			continue
		}
		if g[n], dealt = T(value), dealt|1<<j; len(h.byResidue[residue]) < listLimit {
			k.note(n, value)
		}
	}
	return dealt
}

// lanes has the bits from up to but not including to.
func lanes(from, to int) (l simd.Lanes) {
	for w := range l {
		l[w] = (1<<max(to-64*w, 0) - 1) &^ (1<<max(from-64*w, 0) - 1)
	}
	return l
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
		if at&0xfff < simd.Block {
			if err := m.Tick(at); err != nil {
				return err
			}
		}
		for w, left := range k.unreached(at, lanes(0, n-at), 0) {
			for ; left != 0; left &= left - 1 {
				if h := at + 64*w + bits.TrailingZeros64(left); !k.takes(h, k.exceptions, 0) && !k.reaches(h, h%k.modulus, 0) {
					losing.Add(h)
					k.note(h, 0)
				}
			}
		}
	}
	return nil
}

func (k *solver) holders(value int) *holders {
	for value >= len(k.values) {
		k.values = append(k.values, holders{byResidue: make([][]uint32, k.modulus), targets: bitset.New(k.modulus + simd.Block)})
	}
	return &k.values[value]
}

func (k *solver) note(heap, value int) {
	h, residue := k.holders(value), heap%k.modulus
	list := h.byResidue[residue]
	if len(list) == listLimit {
		return
	}
	h.byResidue[residue] = append(list, uint32(heap))
	h.residues |= 1 << residue
	for i := 0; list == nil && i < k.modulus+simd.Block; i++ {
		if h.residues&k.sources[i%k.modulus] != 0 {
			h.targets.Add(i)
		}
	}
	// A value that crowds into one class would fill the sample with it.
	if len(h.sample) < samples && len(list) <= 2*samples/k.modulus {
		h.sample = append(h.sample, simd.NewProbe(-heap))
	}
}

// unreached drops, of the open heaps of the block at, those that have a sampled
// heap of a value among their options.
func (k *solver) unreached(at int, open simd.Lanes, value int) simd.Lanes {
	h, residue := k.holders(value), at%k.modulus
	var asked simd.Lanes
	for w := range open {
		asked[w] = open[w] & h.targets.Window(residue+64*w)
		open[w] &^= asked[w]
	}
	simd.Strike(&asked, k.legal, at+margin, h.sample)
	for w := range open {
		open[w] |= asked[w]
	}
	return open
}

// reaches decides whether an amount that is no exception takes n to the value.
// It may say yes for an exception too.
func (k *solver) reaches(n, residue, value int) bool {
	h, whole := &k.values[value], true
	for classes := h.residues & k.sources[residue]; classes != 0; classes &= classes - 1 {
		list := h.byResidue[bits.TrailingZeros64(classes)]
		for _, heap := range list {
			if k.legal.Has(n - int(heap) + margin) {
				return true
			}
		}
		whole = whole && len(list) < listLimit
	}
	return !whole && k.takes(n, k.amounts, value)
}

// takes reports whether one of some ascending amounts takes n to the value.
func (k *solver) takes(n int, amounts []int64, value int) bool {
	for _, amount := range amounts {
		if int(amount) > n {
			break
		} else if k.has(n-int(amount), value) {
			return true
		}
	}
	return false
}

// Package dense is the kernel for subtraction sets with so many amounts that
// it is quicker to look for a value than to visit every option.
//
// A value is among the options of n if some heap that has it lies a legal
// distance away. The first few such heaps settle that for most of 64 heaps at
// once. For the rest, only heaps in a residue class that the set does not
// avoid can serve, beside the set's few exceptions (2, for the primes).
package dense

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	samples   = 256     // heaps of a value that are tried on a whole word
	listLimit = 1 << 14 // heaps of a value that are kept for one residue
)

// Fits reports whether count amounts below n are dense enough for this kernel.
func Fits(count, n int) bool {
	return n <= math.MaxUint32 && float64(count) > 4*math.Pow(float64(n), 0.6)
}

// holders are the heaps that have one value.
type holders struct {
	sample    []uint32
	byResidue [][]uint32
	residues  uint64 // those whose list is not empty
}

type kernel struct {
	amounts []int64
	legal   bitset.Set
	residues
	values []holders
	has    func(heap, value int) bool
}

func newKernel(m *meter.Meter, amounts []int64, n int) (*kernel, error) {
	if err := m.Fits(float64(n)); err != nil {
		return nil, err
	}
	end, _ := slices.BinarySearch(amounts, int64(n))
	k := &kernel{amounts: amounts[:end], legal: bitset.New(n + 64), residues: findResidues(amounts[:end])}
	for _, amount := range k.amounts {
		k.legal.Add(int(amount))
	}
	return k, nil
}

// Values extends the Grundy values of the ascending amounts to n heaps.
func Values(m *meter.Meter, amounts []int64, a *cells.Array, n int) error {
	k, err := newKernel(m, amounts, n)
	if err != nil {
		return err
	}
	return cells.Extend(m, a, n, k, fill[uint8], fill[uint16], fill[uint32])
}

func fill[T cells.Cell](m *meter.Meter, k *kernel, g []T, from int) (int, error) {
	k.values = nil
	k.has = func(heap, value int) bool { return int(g[heap]) == value }
	for heap, v := range g[:from] {
		k.note(heap, heap%k.modulus, int(v))
	}
	var reached []uint64
	for start := from; start < len(g); start += 64 {
		if start&0x7ff < 64 {
			if err := m.Tick(start); err != nil {
				return start, err
			}
		}
		reached = reached[:0]
		residue, least := start%k.modulus, 0 // the values below least are reached from all 64
		for n := start; n < min(start+64, len(g)); n++ {
			for least < len(reached) && reached[least] == math.MaxUint64 {
				least++
			}
			v := least
			for ; v < len(k.values); v++ {
				if v == len(reached) {
					reached = append(reached, k.reachWord(start, v))
				}
				if reached[v]>>((n-start)&63)&1 == 0 && !k.reaches(n, residue, v) {
					break
				}
			}
			if v > cells.Max[T]() {
				return n, nil
			}
			g[n] = T(v)
			if v >= len(k.values) || len(k.values[v].byResidue[residue]) < listLimit {
				k.note(n, residue, v)
			}
			if residue++; residue == k.modulus {
				residue = 0
			}
		}
	}
	return len(g), nil
}

// Losing adds the losing heaps below n to those below from, a multiple of 64.
func Losing(m *meter.Meter, amounts []int64, losing bitset.Set, from, n int) error {
	k, err := newKernel(m, amounts, n)
	if err != nil {
		return err
	}
	k.has = func(heap, _ int) bool { return losing.Has(heap) }
	k.values = []holders{{byResidue: make([][]uint32, k.modulus)}}
	for h := losing.Next(0, from); h < from; h = losing.Next(h+1, from) {
		k.note(h, h%k.modulus, 0)
	}
	for start := from; start < n; start += 64 {
		if start&0x7ff == 0 {
			if err := m.Tick(start); err != nil {
				return err
			}
		}
		for open := ^k.reachWord(start, 0); open != 0; open &= open - 1 {
			if h := start + bits.TrailingZeros64(open); h < n && !k.reaches(h, h%k.modulus, 0) {
				losing.Add(h)
				k.note(h, h%k.modulus, 0)
			}
		}
	}
	return nil
}

func (k *kernel) note(heap, residue, value int) {
	for value >= len(k.values) {
		k.values = append(k.values, holders{byResidue: make([][]uint32, k.modulus)})
	}
	h := &k.values[value]
	if list := h.byResidue[residue]; len(list) < listLimit {
		h.byResidue[residue] = append(list, uint32(heap))
		h.residues |= 1 << residue
		// A value that crowds into one class would fill the sample with it.
		if len(h.sample) < samples && len(list) <= 2*samples/k.modulus {
			h.sample = append(h.sample, uint32(heap))
		}
	}
}

// reachWord has bit j set if a sampled heap shows value among the options of
// start+j.
func (k *kernel) reachWord(start, value int) (reached uint64) {
	// Once a group of samples adds nothing, the rest seldom would.
	const group = 16
	for sample := k.values[value].sample; len(sample) > 0; sample = sample[min(group, len(sample)):] {
		before := reached
		for _, heap := range sample[:min(group, len(sample))] {
			reached |= k.legal.Window(start - int(heap))
		}
		if reached == before || reached == math.MaxUint64 {
			break
		}
	}
	return reached
}

// reaches decides whether value is among the options of n.
func (k *kernel) reaches(n, residue, value int) bool {
	h := &k.values[value]
	amounts := k.exceptions
	for classes := h.residues & k.sources[residue]; classes != 0; classes &= classes - 1 {
		list := h.byResidue[bits.TrailingZeros64(classes)]
		for _, heap := range list {
			if k.legal.Has(n - int(heap)) {
				return true
			}
		}
		if len(list) == listLimit {
			amounts = k.amounts // the list is not whole, so it proves nothing
		}
	}
	for _, amount := range amounts {
		if int(amount) > n {
			break
		}
		if k.has(n-int(amount), value) {
			return true
		}
	}
	return false
}

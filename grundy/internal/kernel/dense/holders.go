package dense

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	// samples is how many heaps of a value are tried on a whole block. Each strikes
	// out a share of the block, so further ones find ever less.
	samples = 256
	// margin lets a sampled heap lie ahead of the block, at a negative distance.
	margin = 2 * simd.Block
	// listLimit is how many heaps of a value are kept for one residue. It bounds
	// the memory; what so many do not reach is left to a pass over the amounts.
	listLimit = 1 << 14
)

// holders are the heaps that have one value.
type holders struct {
	sample    simd.Probes
	byResidue [][]uint32
	residues  uint64 // those whose list is not empty
	// targets has bit i set if some list can be reached from the residue of i.
	targets bitset.Set
}

// A solver decides whether a heap has a value among its options.
type solver struct {
	amounts []int64
	legal   bitset.Set // each amount plus margin
	residues
	values []holders
	has    func(heap, value int) bool // reads the table that is being computed
	// tests counts the single looks at a bit or a value since the last charge.
	tests int
}

// The cost of the kernel's parts, in tests.
const (
	testsPerStep = 3
	// A block is put to one value. Each heap of its sample adds half a test.
	blockTests = 60
	// An amount is tried through a call, and misses the cache.
	amountTests = 2
)

// charge reports the work since the last charge.
func (k *solver) charge(m *meter.Meter) error {
	steps := k.tests / testsPerStep
	k.tests = 0
	return m.Work(int64(steps))
}

func newSolver(m *meter.Meter, amounts []int64, n int) (*solver, error) {
	if err := m.Fits(float64(n)); err != nil { // a byte a heap, for legal and the lists
		return nil, err
	}
	end, _ := slices.BinarySearch(amounts, int64(n))
	amounts = amounts[:end]
	k := &solver{amounts: amounts, legal: bitset.New(n + 2*margin), residues: findResidues(amounts)}
	for _, amount := range amounts {
		k.legal.Add(int(amount) + margin)
	}
	return k, nil
}

func (k *solver) holders(value int) *holders {
	for value >= len(k.values) {
		k.values = append(k.values, holders{
			byResidue: make([][]uint32, k.modulus),
			targets:   bitset.New(k.modulus + simd.Block),
		})
	}
	return &k.values[value]
}

// note records that a heap has a value.
func (k *solver) note(heap, value int) {
	h := k.holders(value)
	residue := heap % k.modulus
	before := len(h.byResidue[residue])
	if before == listLimit {
		return
	}
	h.byResidue[residue] = append(h.byResidue[residue], uint32(heap))
	h.residues |= 1 << residue
	if before == 0 {
		for i := range k.modulus + simd.Block {
			if h.residues&k.sources[i%k.modulus] != 0 {
				h.targets.Add(i)
			}
		}
	}
	// A value that crowds into one class would fill the sample with it, so a
	// class gets at most twice its share.
	if h.sample.Len() < samples && before <= 2*samples/k.modulus {
		h.sample.Add(-heap)
	}
}

// unreached drops, of the open heaps of the block at, those that have a sampled
// heap of a value among their options.
func (k *solver) unreached(at int, open simd.Lanes, value int) simd.Lanes {
	h := k.holders(value)
	k.tests += blockTests + h.sample.Len()/2
	residue := at % k.modulus
	// A heap of a class that reaches no holder is not asked: it would never be
	// struck, and so keep Strike from stopping early.
	var asked simd.Lanes
	for w := range open {
		asked[w] = open[w] & h.targets.Window(residue+64*w)
		open[w] &^= asked[w]
	}
	simd.Strike(&asked, k.legal, at+margin, &h.sample)
	for w := range open {
		open[w] |= asked[w]
	}
	return open
}

// reaches decides whether an amount that is no exception takes n to the value.
// It may say yes for an exception too.
func (k *solver) reaches(n, residue, value int) bool {
	h := &k.values[value]
	complete := true // whether the lists have all the heaps of their classes
	for classes := h.residues & k.sources[residue]; classes != 0; classes &= classes - 1 {
		list := h.byResidue[bits.TrailingZeros64(classes)]
		for i, heap := range list {
			if k.legal.Has(n - int(heap) + margin) {
				k.tests += i + 1
				return true
			}
		}
		k.tests += len(list)
		complete = complete && len(list) < listLimit
	}
	return !complete && k.takes(n, k.amounts, value)
}

// takes reports whether one of some ascending amounts takes n to the value.
func (k *solver) takes(n int, amounts []int64, value int) bool {
	for _, amount := range amounts {
		if int(amount) > n {
			break
		}
		k.tests += amountTests
		if k.has(n-int(amount), value) {
			return true
		}
	}
	return false
}

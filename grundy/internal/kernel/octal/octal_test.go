package octal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

func codeOf(digits ...uint8) shape.TakeAndBreak { return shape.TakeAndBreak{Digits: digits} }

func digitAt(code shape.TakeAndBreak, take int) uint8 {
	if take < len(code.Digits) {
		return code.Digits[take]
	}
	if code.Repeat == 0 {
		return 0
	}
	fixed := len(code.Digits) - code.Repeat
	return code.Digits[fixed+(take-fixed)%code.Repeat]
}

func plainValues(code shape.TakeAndBreak, n int) []int {
	return variantValues(Variant{Codes: []shape.TakeAndBreak{code}, Applies: []bitset.Set{nil}}, n)
}

// checkCode extends a in two stages, the second with a new solver if resumed.
func checkCode(t *testing.T, code shape.TakeAndBreak, a *cells.Array, want []int, workers int, resumed bool) *Solver {
	t.Helper()
	m := testkit.Meter(workers)
	k := NewSolver(code)
	testkit.Must(t, k.Extend(m, a, len(want)*2/3))
	if resumed {
		k = NewSolver(code)
	}
	testkit.Must(t, k.Extend(m, a, len(want)))
	testkit.Equal(t, fmt.Sprintf("%+v on %d workers", code, workers), testkit.Ints(a), want)
	return k
}

func randomCode(random *rand.Rand, base int) shape.TakeAndBreak {
	digits := make([]uint8, 2+random.IntN(4))
	for take := range digits {
		digits[take] = uint8(random.IntN(base))
	}
	digits[0] &^= leavesNone | leavesOne
	return codeOf(digits...)
}

func TestRandomOctalCodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 60 {
		code := randomCode(random, 8)
		code.Unequal = random.IntN(4) == 0
		checkCode(t, code, testkit.EmptyCells(trial), plainValues(code, 1+random.IntN(3000)), 1, trial%2 == 0)
	}
}

func TestRandomCodesBySets(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 90 {
		code := randomCode(random, 8<<random.IntN(2))
		code.Repeat = random.IntN(len(code.Digits))
		code.Unequal = !hasThreeParts(code) && random.IntN(3) == 0
		checkCode(t, code, testkit.EmptyCells(trial), plainValues(code, 1+random.IntN(140)), 1, trial%2 == 0)
	}
}

func TestCellsWiden(t *testing.T) {
	codes := []shape.TakeAndBreak{
		codeOf(append([]uint8{0, 7}, slices.Repeat([]uint8{3}, 300)...)...),
		{Digits: []uint8{0, 7}, Repeat: 1},
	}
	for _, code := range codes {
		var a cells.Array
		checkCode(t, code, &a, plainValues(code, 330), 1, false)
		if a.Width() != 2 {
			t.Errorf("%+v has cells of %d bytes, want 2", code, a.Width())
		}
	}
}

func TestSparseSpace(t *testing.T) {
	cases := []struct {
		code           shape.TakeAndBreak
		heaps          int
		sparse, parity bool
	}{
		{code: codeOf(0, 5, 6), heaps: 20000, sparse: true},
		{code: codeOf(0, 1, 6), heaps: 9000, sparse: true},
		{code: codeOf(0, 4, 5, 4), heaps: 9000, sparse: true},
		{code: codeOf(0, 1, 0, 6), heaps: 9000, sparse: true, parity: true},
		{code: shape.TakeAndBreak{Digits: []uint8{4}, Unequal: true}, heaps: 20000, sparse: true},
		{code: codeOf(0, 0, 0, 7), heaps: 6000},
	}
	for i, c := range cases {
		want := plainValues(c.code, c.heaps)
		for workers := 1; workers <= 2; workers++ {
			k := checkCode(t, c.code, testkit.EmptyCells(i+workers), want, workers, workers == 1)
			if k.sparse != c.sparse || k.sparse && c.parity != (k.parityMask == 1) {
				t.Errorf("%+v: sparse is %v and the parity's mask %d", c.code, k.sparse, k.parityMask)
			}
		}
	}
}

// isMex checks one heap of a table against all its options.
func isMex(code shape.TakeAndBreak, g []int, n int) bool {
	seen := make([]bool, 1<<12)
	markOptions(seen, code, g[:n])
	return g[n] == slices.Index(seen, false)
}

// These tables are too long for the plain loop, and long enough for planes to slide
// and probes to be renewed. So heaps are checked at random, and the census in full.
func TestLongSparseTablesOnTwoWorkers(t *testing.T) {
	const heaps = 3 * longestPlane
	random := rand.New(rand.NewPCG(7, 7))
	for narrow, wide := 0, 0; narrow < 12 || wide < 1; {
		code := randomCode(random, 8)
		code.Digits = append(code.Digits, make([]uint8, random.IntN(2)*random.IntN(longestNarrowCode))...)
		code.Digits[len(code.Digits)-1] |= uint8(random.IntN(8))
		var a cells.Array
		k := NewSolver(code)
		testkit.Must(t, k.Extend(testkit.Meter(2), &a, sharedFrom))
		if !k.quiet() || k.splits == nil {
			continue
		}
		testkit.Must(t, k.Extend(testkit.Meter(2), &a, heaps))
		if k.room() <= 2*lowBits {
			narrow++
		} else {
			wide++
		}
		g := testkit.Ints(&a)
		for range 50 {
			if n := random.IntN(heaps); !isMex(code, g, n) {
				t.Fatalf("%+v: heap %d has %d", code, n, g[n])
			}
		}
		counts := make([]int64, len(k.counts))
		for heap := 1; heap < k.counted; heap++ {
			counts[2*g[heap]+(heap+k.phase)%2]++
		}
		testkit.Equal(t, fmt.Sprintf("the counts of %+v", code), k.counts, counts)
	}
}

// The tables are long enough for the workers to share the pipeline, and direct rounds.
func TestTwoWorkersAgreeWithOne(t *testing.T) {
	for heaps, code := range map[int]shape.TakeAndBreak{
		2 * batchShare * sharedBatch: codeOf(0, 5, 6),
		8 * batchShare * sharedBatch: codeOf(0, 3, 7, 6), // which has wrong guesses all along
		sharedFrom + 2*directRound:   codeOf(0, 0, 0, 7),
	} {
		var want cells.Array
		testkit.Must(t, NewSolver(code).Extend(testkit.Meter(1), &want, heaps))
		checkCode(t, code, &cells.Array{}, testkit.Ints(&want), 2, false)
	}
}

func TestCancelledTableGoesOn(t *testing.T) {
	for _, code := range []shape.TakeAndBreak{codeOf(0, 1, 6), {Digits: []uint8{0, 0, 4}, Repeat: 2}} {
		const n = 900
		var a cells.Array
		k := NewSolver(code)
		err := k.Extend(testkit.CancelledAt(100, 1), &a, n)
		if !errors.Is(err, context.Canceled) || a.Len() == 0 || a.Len() == n {
			t.Fatalf("%+v: got %v after %d heaps", code, err, a.Len())
		}
		testkit.Must(t, k.Extend(testkit.Meter(1), &a, n))
		testkit.Equal(t, fmt.Sprint(code), testkit.Ints(&a), plainValues(code, n))
	}
}

func TestSolverRefusals(t *testing.T) {
	if NewSolver(shape.TakeAndBreak{Digits: []uint8{0, 8}, Unequal: true}) != nil {
		t.Error("three unequal parts have a solver")
	}
	err := NewSolver(codeOf(0, 7)).Extend(testkit.Meter(1), &cells.Array{}, math.MaxInt32+1)
	if !meter.IsLimit(err) {
		t.Errorf("2^31 heaps give %v", err)
	}
}

func TestStepsFallOnceTheSpaceIsKnownToBeSparse(t *testing.T) {
	var a cells.Array
	k := NewSolver(codeOf(0, 1, 6))
	before := k.Steps(&a, 1e6)
	testkit.Must(t, k.Extend(testkit.Meter(1), &a, 4096))
	after := k.Steps(&a, 1e6)
	resumed := NewSolver(codeOf(0, 1, 6)).Steps(&a, 1e6)
	if after > before/10 || resumed != after {
		t.Errorf("steps: %v at first, %v with values, %v for a new solver with the same values", before, after, resumed)
	}
}

func TestBestMaskLeavesTheFewestRareHeaps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		c := census{parityHelps: random.IntN(2) == 0, phase: random.IntN(2)}
		g := make([]uint8, 50)
		for heap := range g {
			g[heap] = uint8(random.IntN(16))
		}
		count(&c, g)
		countRare := func(mask, parityMask int) (rare int) {
			under := census{mask: mask, parityMask: parityMask, phase: c.phase}
			for heap, value := range g {
				if heap > 0 && !under.common(heap, int(value)) {
					rare++
				}
			}
			return rare
		}
		fewest := len(g)
		for mask := range 16 {
			fewest = min(fewest, countRare(mask, 0))
			if c.parityHelps {
				fewest = min(fewest, countRare(mask, 1))
			}
		}
		mask, parityMask, rare := c.bestMask()
		if rare != fewest || countRare(mask, parityMask) != fewest {
			t.Fatalf("%v: mask %d is said to leave %d rare heaps; the best leaves %d", g, mask, rare, fewest)
		}
	}
}

func TestXorWordMovesEachBit(t *testing.T) {
	for v := range 128 {
		for i := range 64 {
			if xorWord(1<<i, v) != 1<<(i^v%64) {
				t.Fatalf("bit %d under %d gives %#x", i, v, xorWord(1<<i, v))
			}
		}
	}
}

func BenchmarkExtend(b *testing.B) {
	cases := []struct {
		name  string
		code  shape.TakeAndBreak
		heaps int
	}{
		{name: "sparse", code: codeOf(0, 5, 6), heaps: 1 << 16},
		{name: "direct", code: codeOf(0, 0, 0, 7), heaps: 1 << 15},
		{name: "sets", code: codeOf(0, 3, 15), heaps: 1 << 10},
	}
	for _, c := range cases {
		testkit.Compare(b, c.name,
			func(m *meter.Meter) error { return NewSolver(c.code).Extend(m, &cells.Array{}, c.heaps) },
			func() { plainValues(c.code, c.heaps) })
	}
}

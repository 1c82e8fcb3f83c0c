package octal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

func heapsWhere(heaps int, holds func(n int) bool) bitset.Set {
	s := bitset.New(heaps)
	for n := range heaps {
		if holds(n) {
			s.Add(n)
		}
	}
	return s
}

// randomHeaps is a set that is rare, early, periodic, dense, empty or full.
func randomHeaps(random *rand.Rand, heaps int) bitset.Set {
	few := 2 + random.IntN(12)
	many := 100 + random.IntN(900)
	kinds := []func(int) bool{
		func(n int) bool { return n == few },
		func(n int) bool { return n < few },
		func(n int) bool { return n%few == 1 },
		func(n int) bool { return n%many == few },
		func(int) bool { return random.IntN(many) == 0 },
		func(int) bool { return random.IntN(2) == 0 },
		func(int) bool { return few%2 == 0 },
	}
	return heapsWhere(heaps, kinds[random.IntN(len(kinds))])
}

func complement(s bitset.Set, heaps int) bitset.Set {
	return heapsWhere(heaps, func(n int) bool { return !s.Has(n) })
}

// markOptions sees the options that a code gives to the heap that follows those of g.
func markOptions(seen []bool, code shape.TakeAndBreak, g []int) {
	lastTake := len(g)
	if code.Repeat == 0 {
		lastTake = min(lastTake, len(code.Digits))
	}
	for take := 0; take <= lastTake; take++ {
		digit := digitAt(code, take)
		rest := len(g) - take
		leaves := digit&leavesNone != 0 && rest == 0 || digit&leavesOne != 0 && rest > 0
		if leaves && g[rest] != game.Outside {
			seen[g[rest]] = true
		}
		for a := 1; digit&leavesTwo != 0 && 2*a <= rest; a++ {
			if (2*a < rest || !code.Unequal) && min(g[a], g[rest-a]) != game.Outside {
				seen[g[a]^g[rest-a]] = true
			}
		}
		for a := 1; digit&leavesThree != 0 && 3*a <= rest; a++ {
			for b := a; a+2*b <= rest; b++ {
				if min(g[a], g[b], g[rest-a-b]) != game.Outside {
					seen[g[a]^g[b]^g[rest-a-b]] = true
				}
			}
		}
	}
}

func variantValues(v Variant, heaps int) []int {
	var g []int
	seen := make([]bool, 1<<12)
	for n := range heaps {
		if v.Outside != nil && v.Outside.Has(n) {
			g = append(g, game.Outside)
			continue
		}
		clear(seen)
		for i, code := range v.Codes {
			if v.Applies[i] == nil || v.Applies[i].Has(n) {
				markOptions(seen, code, g)
			}
		}
		g = append(g, slices.Index(seen, false))
	}
	return g
}

func jobFor(m *meter.Meter, store *kernel.Store, heaps int) *kernel.Job {
	return &kernel.Job{Request: kernel.Request{Size: []int{heaps}}, Meter: m, Store: store}
}

// checkVariant fills a table in two stages, and returns its values.
func checkVariant(t *testing.T, what string, v Variant, heaps, workers int) []int {
	t.Helper()
	m := testkit.Meter(workers)
	store := kernel.NewStore(m, true)
	_, err := fillVariant(jobFor(m, store, 1+heaps/2), v)
	testkit.Must(t, err)
	table, err := fillVariant(jobFor(m, store, heaps), v)
	testkit.Must(t, err)
	what = fmt.Sprintf("%s, %+v", what, v.Codes)
	want := variantValues(v, heaps)
	read := make([]int64, heaps)
	table.Read(game.Position{0}, read)
	for n := range heaps {
		at, err := table.At(game.Position{int64(n)})
		testkit.Must(t, err)
		if at != int64(want[n]) || read[n] != at {
			t.Fatalf("%s: heap %d has %d and is read as %d, want %d", what, n, at, read[n], want[n])
		}
	}
	if m.Steps() == 0 {
		t.Errorf("%s: nothing was charged", what)
	}
	return want
}

// randomVariant puts guards on codes, and now and then leaves heaps out.
func randomVariant(random *rand.Rand, heaps int, codes ...shape.TakeAndBreak) Variant {
	v := Variant{Codes: codes, Applies: make([]bitset.Set, len(codes))}
	if random.IntN(3) > 0 {
		v.Applies[0] = complement(randomHeaps(random, heaps), heaps)
	}
	for i := 1; i < len(codes); i++ {
		v.Applies[i] = randomHeaps(random, heaps)
	}
	if random.IntN(2) == 0 {
		v.Outside = randomHeaps(random, heaps)
	}
	return v
}

func TestRandomVariants(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for trial := range 200 {
		codes := make([]shape.TakeAndBreak, 1+random.IntN(3))
		for i := range codes {
			codes[i] = randomCode(random, 8)
			codes[i].Unequal = trial%5 == 0
		}
		heaps := 1 + random.IntN(3000)
		checkVariant(t, fmt.Sprint("trial ", trial), randomVariant(random, heaps, codes...), heaps, 1)
	}
}

func TestRandomVariantsBySets(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for trial := range 150 {
		codes := make([]shape.TakeAndBreak, 1+random.IntN(3))
		for i := range codes {
			codes[i] = randomCode(random, 8<<random.IntN(2))
			codes[i].Repeat = random.IntN(len(codes[i].Digits))
		}
		heaps := 1 + random.IntN(100)
		checkVariant(t, fmt.Sprint("trial ", trial), randomVariant(random, heaps, codes...), heaps, 1)
	}
}

// These codes mostly keep a sparse space, so their variants reach the pipeline.
func TestVariantsOfSparseCodesOnTwoWorkers(t *testing.T) {
	sparse := []shape.TakeAndBreak{
		codeOf(0, 5, 6), codeOf(0, 1, 6), codeOf(0, 4, 5, 4), codeOf(0, 1, 0, 6), codeOf(0, 7, 7),
	}
	random := rand.New(rand.NewPCG(6, 6))
	for trial := range 60 {
		const heaps = 7000
		codes := []shape.TakeAndBreak{sparse[trial%len(sparse)], randomCode(random, 8)}
		v := randomVariant(random, heaps, codes[:1+trial%2]...)
		checkVariant(t, fmt.Sprint("trial ", trial), v, heaps, 2)
	}
}

func TestVariantsWithWideValues(t *testing.T) {
	const heaps = 700
	long := codeOf(append([]uint8{0, 7}, slices.Repeat([]uint8{3}, 400)...)...)
	tenths := heapsWhere(heaps, func(n int) bool { return n%10 == 3 })
	for _, code := range []shape.TakeAndBreak{long, {Digits: []uint8{0, 7}, Repeat: 1}} {
		for _, outside := range []bitset.Set{nil, tenths} {
			stops := heapsWhere(heaps, func(n int) bool { return n != 5 })
			v := Variant{Codes: []shape.TakeAndBreak{code}, Applies: []bitset.Set{stops}, Outside: outside}
			largest := slices.Max(checkVariant(t, "wide", v, heaps, 1))
			if largest < 256 {
				t.Errorf("the largest value is only %d", largest)
			}
		}
	}
}

func TestVariantWithoutMoves(t *testing.T) {
	const heaps = 2000
	checkVariant(t, "no code", Variant{}, heaps, 1)
	stopped := Variant{Codes: []shape.TakeAndBreak{codeOf(0, 6)}, Applies: []bitset.Set{bitset.New(heaps)}}
	checkVariant(t, "all stopped", stopped, heaps, 1)
}

func TestOfficersWithAStop(t *testing.T) {
	const heaps = 1<<16 + 1
	moving := heapsWhere(heaps, func(n int) bool { return n != 5 })
	m := testkit.Meter(2)
	v := Variant{Codes: []shape.TakeAndBreak{codeOf(0, 6)}, Applies: []bitset.Set{moving}}
	table, err := fillVariant(jobFor(m, kernel.NewStore(m, false), heaps), v)
	testkit.Must(t, err)
	want := []int{176, 307, 397, 283, 302, 172, 291, 185}
	testkit.Equal(t, "the last values", testkit.Ints(table.Cells)[heaps-len(want):], want)
}

func TestCancelledVariantGoesOnFromItsStore(t *testing.T) {
	const heaps = 2000
	v := Variant{Codes: []shape.TakeAndBreak{codeOf(0, 1, 6)}, Applies: []bitset.Set{nil}}
	v.Outside = heapsWhere(heaps, func(n int) bool { return n%9 == 4 })
	m := testkit.CancelledAt(100, 1)
	store := kernel.NewStore(m, true)
	_, err := fillVariant(jobFor(m, store, heaps), v)
	saved := store.Saved()[0]
	if !errors.Is(err, context.Canceled) || saved.Done == 0 || !kernel.HasCells(saved, 1) {
		t.Fatalf("got %v after %d heaps", err, saved.Done)
	}
	m.Restart(context.Background())
	table, err := fillVariant(jobFor(m, store, heaps), v)
	testkit.Must(t, err)
	for n, want := range variantValues(v, heaps) {
		got, _ := table.At(game.Position{int64(n)})
		if got != int64(want) {
			t.Fatalf("heap %d has %d, want %d", n, got, want)
		}
	}
}

func TestVariantWithEqualAndUnequalPartsIsUnfit(t *testing.T) {
	m := testkit.Meter(1)
	codes := []shape.TakeAndBreak{codeOf(0, 4), {Digits: []uint8{4}, Unequal: true}}
	v := Variant{Codes: codes, Applies: make([]bitset.Set, 2)}
	if _, err := fillVariant(jobFor(m, kernel.NewStore(m, false), 9), v); !errors.Is(err, meter.ErrUnfit) {
		t.Errorf("got %v", err)
	}
}

package subtract

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func plainValues(amounts []int64, n int) []int {
	g := make([]int, n)
	seenAt := make([]int, len(amounts)+1) // one more than the last heap with such an option
	for h := range g {
		for _, amount := range amounts {
			if int(amount) > h {
				break
			}
			seenAt[g[h-int(amount)]] = h + 1
		}
		for seenAt[g[h]] == h+1 {
			g[h]++
		}
	}
	return g
}

func plainLosing(amounts []int64, n int) []bool {
	wins := make([]bool, n)
	loses := make([]bool, n)
	for h := range n {
		loses[h] = !wins[h]
		for i := 0; loses[h] && i < len(amounts) && h+int(amounts[i]) < n; i++ {
			wins[h+int(amounts[i])] = true
		}
	}
	return loses
}

func plainRemoteness(amounts []int64, n int) []uint32 {
	remote := make([]uint32, n)
	for h := range remote {
		var longest, quickestWin uint32
		for _, amount := range amounts {
			if int(amount) > h {
				break
			}
			length := remote[h-int(amount)] + 1
			longest = max(longest, length)
			if length%2 == 1 && (quickestWin == 0 || length < quickestWin) {
				quickestWin = length
			}
		}
		remote[h] = longest
		if quickestWin > 0 {
			remote[h] = quickestWin
		}
	}
	return remote
}

// drawAmounts picks count amounts from 1 to largest.
func drawAmounts(random *rand.Rand, count, largest int) []int64 {
	var amounts []int64
	for _, i := range random.Perm(largest)[:count] {
		amounts = append(amounts, int64(i+1))
	}
	slices.Sort(amounts)
	return amounts
}

func squaresBelow(n int) (amounts []int64) {
	for i := int64(1); i*i < int64(n); i++ {
		amounts = append(amounts, i*i)
	}
	return amounts
}

func TestValuesOnOneAndTwoWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 10 {
		// The counts lie on both sides of each change of method. The last outgrows a byte.
		for _, count := range []int{0, 3, 63, 64, sharedFrom, 900} {
			amounts := drawAmounts(random, count, count+1+random.IntN(1<<(trial+2)))
			n := 1 + random.IntN(5000)
			m := testkit.Meter(1 + trial%2)
			a := testkit.EmptyCells(trial)
			testkit.Must(t, Values(m, amounts, a, random.IntN(n)))
			testkit.Must(t, Values(m, amounts, a, n))
			testkit.Equal(t, fmt.Sprint(amounts), testkit.Ints(a), plainValues(amounts, n))
		}
	}
}

func TestCancelledValuesGoOnWithOtherWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	const n = 70000
	for _, count := range []int{5, sharedFrom} {
		amounts := drawAmounts(random, count, 2000)
		var a cells.Array
		err := Values(testkit.CancelledAt(3000, 2), amounts, &a, n)
		if !errors.Is(err, context.Canceled) || a.Len() < 3000 || a.Len() == n {
			t.Fatalf("%d amounts: got %v after %d heaps", count, err, a.Len())
		}
		testkit.Must(t, Values(testkit.Meter(3), amounts, &a, n))
		testkit.Equal(t, fmt.Sprint(amounts), testkit.Ints(&a), plainValues(amounts, n))
	}
}

func TestLosingOnOneAndTwoWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for trial := range 24 {
		n := 1 + random.IntN(6*segment)
		amounts := drawAmounts(random, 1+random.IntN(20), 200)
		if trial%3 > 0 { // so many that few heaps lose, and the sieve takes over
			amounts = slices.Concat(drawAmounts(random, 600, 700), drawAmounts(random, 300, 4*segment))
			slices.Sort(amounts)
			amounts = slices.Compact(amounts)
		}
		m := testkit.Meter(1 + trial%2)
		from := random.IntN(n) / 2 &^ 63
		losing := bitset.New(n)
		testkit.Must(t, Losing(m, amounts, losing, 0, from))
		testkit.Must(t, Losing(m, amounts, losing, from, n))
		testkit.Equal(t, fmt.Sprint("trial ", trial), testkit.Bools(losing, n), plainLosing(amounts, n))
	}
}

func TestCancelledSieveStopsItsWorkers(t *testing.T) {
	const n = 8 * segment
	amounts := drawAmounts(rand.New(rand.NewPCG(4, 4)), 600, 700)
	err := Losing(testkit.CancelledAt(2*segment, 2), amounts, bitset.New(n), 0, n)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFirstAtLeastIsABinarySearch(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var list []uint32
	for _, h := range drawAmounts(random, 500, 2000) {
		list = append(list, uint32(h))
	}
	for h := range 2002 {
		want, _ := slices.BinarySearch(list, uint32(h))
		got := firstAtLeast(list, random.IntN(want+1), h)
		if got != want {
			t.Fatalf("heap %d: got index %d, want %d", h, got, want)
		}
	}
}

func TestRemotenessFromAnyHeap(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 100 {
		amounts := drawAmounts(random, random.IntN(12), 40)
		remote := make([]uint32, 1+random.IntN(400))
		from := random.IntN(len(remote))
		testkit.Must(t, Remoteness(testkit.Meter(1), amounts, remote[:from], 0))
		testkit.Must(t, Remoteness(testkit.Meter(1), amounts, remote, from))
		testkit.Equal(t, fmt.Sprint(amounts), remote, plainRemoteness(amounts, len(remote)))
	}
}

func BenchmarkValues(b *testing.B) {
	const n = 1 << 19
	few := []int64{2, 5, 7, 11, 24}
	testkit.Compare(b, "few",
		func(m *meter.Meter) error { return Values(m, few, &cells.Array{}, n) },
		func() { plainValues(few, n) })
	squares := squaresBelow(n)
	testkit.Compare(b, "squares",
		func(m *meter.Meter) error { return Values(m, squares, &cells.Array{}, n) },
		func() { plainValues(squares, n) })
}

func BenchmarkLosing(b *testing.B) {
	const n = 1 << 23
	squares := squaresBelow(n)
	testkit.Compare(b, "squares",
		func(m *meter.Meter) error { return Losing(m, squares, bitset.New(n), 0, n) },
		func() { plainLosing(squares, n) })
}

func BenchmarkRemoteness(b *testing.B) {
	const n = 1 << 18
	squares := squaresBelow(n)
	testkit.Compare(b, "squares",
		func(m *meter.Meter) error { return Remoteness(m, squares, make([]uint32, n), 0) },
		func() { plainRemoteness(squares, n) })
}

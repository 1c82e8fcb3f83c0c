package lasttake

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

func limitedBy(limit func(last int64) int64) shape.LastTake {
	return shape.LastTake{Limit: func(last int64) (int64, error) { return limit(last), nil }}
}

func multipleOfLast(k int64) shape.LastTake {
	s := limitedBy(func(last int64) int64 { return k * last })
	s.Times = k
	return s
}

// drawLimits is a multiple, or else a table that never falls and may start below 0.
func drawLimits(random *rand.Rand, n int) shape.LastTake {
	if random.IntN(4) == 0 {
		return multipleOfLast(1 + random.Int64N(5))
	}
	growth := 2 + random.Int64N(6)
	table := []int64{random.Int64N(6) - 2}
	for take := range n {
		table = append(table, table[take]+random.Int64N(growth))
	}
	return limitedBy(func(last int64) int64 { return table[last] })
}

// plainValues has the value of each heap under each limit up to the heap.
func plainValues(s shape.LastTake, n int) [][]int {
	g := make([][]int, n)
	for heap := range g {
		seen := make([]bool, heap+2)
		g[heap] = []int{0}
		for take := 1; take <= heap; take++ {
			limit, _ := s.Limit(int64(take)) // limitedBy gives no error
			rest := heap - take
			seen[g[rest][max(min(int(limit), rest), 0)]] = true
			g[heap] = append(g[heap], slices.Index(seen, false))
		}
	}
	return g
}

func plainLeast(s shape.LastTake, n int) []int64 {
	least := []int64{never}
	for heap := int64(1); heap < int64(n); heap++ {
		for take := int64(1); ; take++ {
			limit, _ := s.Limit(take)
			if least[heap-take] > limit {
				least = append(least, take)
				break
			}
		}
	}
	return least
}

func ignoreTake(int, int64) error { return nil }

func TestLeastWinningTakes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		n := 1 + random.IntN(500)
		s := drawLimits(random, n)
		var got []int64
		visit := func(heap int, take int64) error {
			if heap != len(got) {
				return fmt.Errorf("heap %d is visited after %d others", heap, len(got))
			}
			got = append(got, take)
			return nil
		}
		var table partial.Table
		testkit.Must(t, Least(testkit.Meter(1), NewLimits(s), false, &table, random.IntN(n), visit))
		testkit.Must(t, Least(testkit.Meter(1), NewLimits(s), false, &table, n, visit))
		testkit.Equal(t, fmt.Sprint("trial ", trial), got, plainLeast(s, n))
	}
}

func TestStairsHoldEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 100 {
		n := 1 + random.IntN(120)
		s := drawLimits(random, n)
		var table partial.Table
		testkit.Must(t, Values(testkit.Meter(1), NewLimits(s), false, &table, random.IntN(n)))
		testkit.Must(t, Values(testkit.Meter(1), NewLimits(s), false, &table, n))
		stairs := NewStairs(table.List)
		if !stairs.Holds(n) {
			t.Fatalf("trial %d: the stairs do not hold %d heaps", trial, n)
		}
		for heap, want := range plainValues(s, n) {
			got := make([]int, len(want))
			for limit := range got {
				got[limit] = int(stairs.Value(int64(heap), int64(limit)))
			}
			testkit.Equal(t, fmt.Sprintf("trial %d, heap %d", trial, heap), got, want)
		}
	}
}

func TestDamagedStairsDoNotHold(t *testing.T) {
	for name, steps := range map[string][]int64{
		"a heap too few":     {lastStep},
		"an unfinished heap": {lastStep, lastStep, newStep(1, 1)},
		"too large a value":  {lastStep, newStep(1, 3), lastStep},
		"a negative value":   {lastStep, 1<<32 | 1<<31, lastStep},
	} {
		if NewStairs(steps).Holds(2) {
			t.Errorf("stairs with %s hold", name)
		}
	}
}

func TestFallingLimitIsUnfit(t *testing.T) {
	s := limitedBy(func(last int64) int64 { return 2 * (last % 5) })
	if err := Least(testkit.Meter(1), NewLimits(s), false, &partial.Table{}, 50, ignoreTake); !errors.Is(err, meter.ErrUnfit) {
		t.Errorf("Least gives %v", err)
	}
	if err := Values(testkit.Meter(1), NewLimits(s), false, &partial.Table{}, 50); !errors.Is(err, meter.ErrUnfit) {
		t.Errorf("Values gives %v", err)
	}
}

func BenchmarkFibonacciNim(b *testing.B) {
	const manyHeaps, fewHeaps = 1 << 22, 1 << 12
	s := multipleOfLast(2)
	testkit.Compare(b, "least",
		func(m *meter.Meter) error {
			return Least(m, NewLimits(s), false, &partial.Table{}, manyHeaps, ignoreTake)
		},
		func() { plainLeast(s, manyHeaps) })
	testkit.Compare(b, "values",
		func(m *meter.Meter) error { return Values(m, NewLimits(s), false, &partial.Table{}, fewHeaps) },
		func() { plainValues(s, fewHeaps) })
}

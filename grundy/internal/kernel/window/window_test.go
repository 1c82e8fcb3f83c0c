package window

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape"
)

func rangeOf(ends func(n int64) (lo, hi int64)) shape.HeapRange {
	return shape.HeapRange{Heaps: func(n int64) (int64, int64, error) {
		lo, hi := ends(n)
		return lo, hi, nil
	}}
}

func plainValues(s shape.HeapRange, n int) []int {
	g := make([]int, n)
	for h := range g {
		lo, hi, _ := s.Heaps(int64(h)) // rangeOf gives no error
		lo = max(lo, 0)
		if lo <= hi {
			g[h] = testkit.Mex(g[lo : hi+1])
		}
	}
	return g
}

// drawRanges has an upper end that never falls, and a lower end that jumps
// about, sometimes below 0 or above the upper.
func drawRanges(random *rand.Rand, n int) shape.HeapRange {
	lows := make([]int64, n)
	highs := make([]int64, n)
	width := 1 + random.Int64N(int64(n))
	hi := int64(-1)
	for h := range int64(n) {
		hi = min(hi+random.Int64N(4), h-1)
		highs[h] = hi
		lows[h] = hi + 1 - random.Int64N(width+1)
	}
	return rangeOf(func(h int64) (int64, int64) { return lows[h], highs[h] })
}

func TestRandomRanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 150 {
		n := 1 + random.IntN(1000)
		s := drawRanges(random, n)
		want := plainValues(s, n)
		from := random.IntN(n)
		m := testkit.Meter(1)

		a := testkit.EmptyCells(trial)
		testkit.Must(t, Values(m, s, a, from))
		testkit.Must(t, Values(m, s, a, n))
		testkit.Equal(t, fmt.Sprint("values of trial ", trial), testkit.Ints(a), want)

		losing := bitset.New(n)
		testkit.Must(t, Losing(m, s, losing, 0, from))
		testkit.Must(t, Losing(m, s, losing, from, n))
		testkit.Equal(t, fmt.Sprint("losing heaps of trial ", trial), testkit.Bools(losing, n), testkit.Zeros(want))
	}
}

func TestNimWidensCellsTwice(t *testing.T) {
	want := make([]int, 1<<16+10)
	for h := range want {
		want[h] = h
	}
	var a cells.Array
	nim := rangeOf(func(n int64) (int64, int64) { return 0, n - 1 })
	testkit.Must(t, Values(testkit.Meter(1), nim, &a, len(want)))
	testkit.Equal(t, "Nim", testkit.Ints(&a), want)
}

func TestRangesThatAreRefused(t *testing.T) {
	failure := errors.New("no range")
	fails := func(int64) (int64, int64, error) { return 0, 0, failure }
	cases := []struct {
		name string
		s    shape.HeapRange
		want error
	}{
		{name: "falling", s: rangeOf(func(n int64) (int64, int64) { return 0, n%9 - 1 }), want: meter.ErrUnfit},
		{name: "looping", s: rangeOf(func(n int64) (int64, int64) { return 0, n }), want: meter.ErrUnfit},
		{name: "failing", s: shape.HeapRange{Heaps: fails}, want: failure},
	}
	for _, c := range cases {
		if err := Values(testkit.Meter(1), c.s, &cells.Array{}, 20); !errors.Is(err, c.want) {
			t.Errorf("values of a %s range: got %v", c.name, err)
		}
		if err := Losing(testkit.Meter(1), c.s, bitset.New(20), 0, 20); !errors.Is(err, c.want) {
			t.Errorf("losing heaps of a %s range: got %v", c.name, err)
		}
	}
}

func upperHalf(n int64) (lo, hi int64) { return (n + 1) / 2, n - 1 }

func TestImpossibleValueIsDamage(t *testing.T) {
	err := Values(testkit.Meter(1), rangeOf(upperHalf), &cells.Array{U8: []uint8{0, 200}}, 20)
	if !errors.Is(err, checkpoint.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkUpperHalf(b *testing.B) {
	const n = 1 << 14
	s := rangeOf(upperHalf)
	testkit.Compare(b, "values",
		func(m *meter.Meter) error { return Values(m, s, &cells.Array{}, n) },
		func() { plainValues(s, n) })
	testkit.Compare(b, "losing",
		func(m *meter.Meter) error { return Losing(m, s, bitset.New(n), 0, n) },
		func() { testkit.Zeros(plainValues(s, n)) })
}

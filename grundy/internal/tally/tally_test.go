package tally

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

// plainCount goes through the sums that add so many parts to one with an xor.
func plainCount(values []int64, parts int64, unordered bool, xor int64) (all, zero int64) {
	if parts == 0 {
		if xor == 0 {
			return 1, 1
		}
		return 1, 0
	}
	for i, v := range values {
		rest := values
		if unordered {
			rest = values[i:]
		}
		more, moreZero := plainCount(rest, parts-1, unordered, xor^v)
		all += more
		zero += moreZero
	}
	return all, zero
}

func xorIsZero(sum []int64) (bool, error) {
	var xor int64
	for _, v := range sum {
		xor ^= v
	}
	return xor == 0, nil
}

// checkCounts counts the values' sums in a random manner, by their spectrum and one by one.
func checkCounts(t *testing.T, random *rand.Rand, s Spectrum, values []int64) {
	t.Helper()
	c := Counter{Meter: testkit.Meter(1), Parts: 1 + random.Int64N(4), Unordered: random.IntN(2) == 0}
	wantAll, wantZero := plainCount(values, c.Parts, c.Unordered, 0)
	if random.IntN(2) == 0 {
		c.Modulus = big.NewInt(1 + random.Int64N(20))
		wantAll %= c.Modulus.Int64()
		wantZero %= c.Modulus.Int64()
	}
	want := []int64{wantAll, wantZero}

	all, zero, err := c.Count(s)
	testkit.Must(t, err)
	testkit.Equal(t, fmt.Sprintf("Count of %v by %+v", values, c), []int64{all.Int64(), zero.Int64()}, want)

	all, zero, err = c.Enumerate(values, xorIsZero)
	testkit.Must(t, err)
	testkit.Equal(t, fmt.Sprintf("Enumerate of %v by %+v", values, c), []int64{all.Int64(), zero.Int64()}, want)
}

func TestSumsFromAHistogram(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		counts := make([]int64, 1+random.IntN(12))
		values := make([]int64, random.IntN(10))
		for i := range values {
			values[i] = random.Int64N(int64(len(counts)))
			counts[values[i]]++
		}
		s, err := OfHistogram(testkit.Meter(1), counts)
		testkit.Must(t, err)
		checkCounts(t, random, s, values)
	}
}

func TestSumsFromARange(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		lo := random.Int64N(1 << random.IntN(62))
		values := make([]int64, 1+random.IntN(12))
		for i := range values {
			values[i] = lo + int64(i)
		}
		checkCounts(t, random, OfRange(lo, values[len(values)-1]), values)
	}
}

func TestTransformSumsWithSigns(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for size := 1; size <= 64; size *= 2 {
		h := make([]int64, size)
		want := make([]int64, size)
		for v := range h {
			h[v] = random.Int64N(100)
			for mask := range want {
				if bits.OnesCount(uint(v&mask))%2 == 0 {
					want[mask] += h[v]
				} else {
					want[mask] -= h[v]
				}
			}
		}
		Transform(h)
		testkit.Equal(t, "transform", h, want)
	}
}

func TestHugeCountIsRefusedUnlessItHasAModulus(t *testing.T) {
	c := Counter{Meter: meter.New(context.Background(), 1<<20, 1e6), Parts: 1e12}
	if _, _, err := c.Count(OfRange(0, 7)); !meter.IsLimit(err) {
		t.Errorf("got %v", err)
	}
	c.Modulus = big.NewInt(7)
	all, zero, err := c.Count(OfRange(0, 7))
	testkit.Must(t, err)
	testkit.Equal(t, "powers of 8, modulo 7", []int64{all.Int64(), zero.Int64()}, []int64{1, 1})
}

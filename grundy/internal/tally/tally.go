// Package tally counts the sums of values whose xor is 0.
//
// Give each value the sign of its parity under a mask. Summed over all masks,
// the product of the signs of some values is the number of masks if their xor
// is 0, and else 0. So the count is the mean, over the masks, of a count with
// signs, which depends only on how many values are positive and negative.
package tally

import (
	"maps"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// A Spectrum describes the Walsh–Hadamard transform of a histogram.
type Spectrum struct {
	total int64
	bits  uint             // there are 2^bits masks
	masks map[int64]uint64 // how many give each excess of positive values
}

// Transform replaces h, whose length is a power of two, by its transform.
func Transform(h []int64) {
	for half := 1; half < len(h); half *= 2 {
		for block := range slices.Chunk(h, 2*half) {
			for i := range half {
				block[i], block[i+half] = block[i]+block[i+half], block[i]-block[i+half]
			}
		}
	}
}

// OfHistogram is the spectrum of the values v, each taken counts[v] times.
func OfHistogram(m *meter.Meter, counts []int64) (Spectrum, error) {
	s := Spectrum{bits: uint(bits.Len(uint(max(len(counts), 1) - 1))), masks: map[int64]uint64{}}
	if err := m.Fits(math.Ldexp(8, int(s.bits))); err != nil {
		return s, err
	}
	h := make([]int64, 1<<s.bits)
	copy(h, counts)
	Transform(h)
	for _, excess := range h {
		s.masks[excess]++
	}
	s.total = h[0]
	return s, nil
}

// OfRange is the spectrum of the values lo..hi, each taken once. Under a mask
// whose lowest bit is j, whole blocks of 2^(j+1) values cancel, which leaves a
// part of a block at each end, with a sign that the mask's higher bits give.
func OfRange(lo, hi int64) Spectrum {
	end := uint64(hi) + 1
	s := Spectrum{total: hi - lo + 1, bits: uint(bits.Len64(end)), masks: map[int64]uint64{hi - lo + 1: 1}}
	for j := range s.bits {
		rest := func(n uint64) int64 { return int64(min(n%(2<<j), 2<<j-n%(2<<j))) }
		a, b := uint64(lo)>>(j+1), end>>(j+1)
		// Every pair of signs that the higher bits can give is equally common.
		var excesses []int64
		for _, signs := range [][2]int64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			if (a != 0 || signs[0] == 1) && (b != 0 || signs[1] == 1) && (a != b || signs[0] == signs[1]) {
				excesses = append(excesses, signs[1]*rest(end)-signs[0]*rest(uint64(lo)))
			}
		}
		for _, excess := range excesses {
			s.masks[excess] += 1 << (s.bits - j - 1) / uint64(len(excesses))
		}
	}
	return s
}

// A Counter counts sums of Parts values, as sequences or as multisets.
type Counter struct {
	Meter     *meter.Meter
	Parts     int64
	Unordered bool
	Modulus   *big.Int // may be nil
}

// Count returns the number of sums, and of those whose xor is 0.
func (c Counter) Count(s Spectrum) (all, zero *big.Int, err error) {
	var modulus *big.Int // leaves the final division exact
	if c.Modulus != nil {
		modulus = new(big.Int).Lsh(c.Modulus, s.bits)
	}
	parts := float64(c.Parts)
	words := parts*math.Log2(float64(s.total)+2)/64 + 1
	cost := 20 + math.Pow(words, 1.6)/4
	if c.Unordered {
		words = min(words, float64(s.total)*math.Log2(parts+2)/64+1)
		cost = parts * (40 + words)
	} else if modulus != nil {
		cost = 1000
	}
	if err := c.Meter.Within(10*min(c.Meter.Limit(), 1<<59), func() error { return c.Meter.Afford(cost * float64(len(s.masks))) }); err != nil {
		return nil, nil, err
	}
	zero, c.Meter.Total = new(big.Int), int64(len(s.masks))
	for i, excess := range slices.Sorted(maps.Keys(s.masks)) {
		if err := c.Meter.Tick(i); err != nil {
			return nil, nil, err
		}
		// The last is that of mask 0, under which every value is positive.
		all = c.signed(s.total, excess, modulus)
		zero.Add(zero, new(big.Int).Mul(all, new(big.Int).SetUint64(s.masks[excess])))
	}
	return c.reduce(all), c.reduce(zero.Rsh(zero, s.bits)), nil
}

func (c Counter) reduce(n *big.Int) *big.Int {
	if c.Modulus != nil {
		n.Mod(n, c.Modulus)
	}
	return n
}

// signed counts sums with their signs. For multisets that is a coefficient of
// (1-x)^-positive · (1+x)^-negative, whose derivative gives the recurrence.
func (c Counter) signed(total, excess int64, modulus *big.Int) *big.Int {
	if !c.Unordered {
		return new(big.Int).Exp(big.NewInt(excess), big.NewInt(c.Parts), modulus)
	}
	before, term, factor := new(big.Int), big.NewInt(1), new(big.Int)
	for k := range c.Parts {
		before.Mul(before, factor.Add(big.NewInt(total), big.NewInt(k-1)))
		before.Add(before, factor.Mul(term, big.NewInt(excess)))
		before, term = term, before.Quo(before, big.NewInt(k+1))
	}
	return term
}

// Enumerate counts the sums of the items, and those that lose, by visiting
// each multiset.
func (c Counter) Enumerate(items []int64, loses func(sum []int64) (bool, error)) (all, losing *big.Int, err error) {
	all, losing = new(big.Int), new(big.Int)
	if err := c.Meter.Fits(16 * float64(c.Parts)); err != nil || len(items) == 0 {
		return all, losing, err
	}
	chosen, sum := make([]int, c.Parts), make([]int64, c.Parts)
	for {
		orders, same := big.NewInt(1), int64(0)
		for i, item := range chosen {
			if sum[i], same = items[item], same+1; i > 0 && item != chosen[i-1] {
				same = 1
			}
			if !c.Unordered {
				orders.Quo(orders.Mul(orders, big.NewInt(int64(i+1))), big.NewInt(same))
			}
			if err := c.Meter.Step(int64(20 + len(orders.Bits()))); err != nil {
				return nil, nil, err
			}
		}
		lost, err := loses(sum)
		if err != nil {
			return nil, nil, err
		} else if all.Add(all, orders); lost {
			losing.Add(losing, orders)
		}
		i := slices.Index(chosen, len(items)-1)
		if i == 0 {
			return c.reduce(all), c.reduce(losing), nil
		} else if i < 0 {
			i = len(chosen)
		}
		for j, next := i-1, chosen[i-1]+1; j < len(chosen); j++ {
			chosen[j] = next
		}
	}
}

// Package tally counts the sums of values whose xor is 0.
//
// Give each value the sign of its parity under a mask. Summed over all masks,
// the product of the signs of some values is the number of masks if their xor
// is 0, and else 0. So the count is the mean, over the masks, of a count with
// signs, which depends only on how many values are positive and negative. The
// Walsh–Hadamard transform gives those numbers for all masks (spectrum.go).
//
// Where xor does not decide a sum, its parts may add up in another monoid (monoid.go).
// Failing that, the sums are visited one by one (enumerate.go).
package tally

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// The cost of one count with signs, in the meter's steps.
const (
	powerSteps        = 20   // to raise to a power, beside its products
	karatsubaExponent = 1.6  // a product of n words takes about n^1.6 products of words,
	productsPerStep   = 4    // of which a step covers so many
	modularPowerSteps = 1000 // under a modulus, where the numbers stay small
	termSteps         = 40   // for a term of the recurrence, beside a step for each word

	// limitFactor lets a count take so many times the steps that may go by without
	// progress, as its end is certain.
	limitFactor = 10
	// largestLimit keeps that product from overflowing.
	largestLimit = 1 << 59
)

// A Counter counts sums of Parts values, as sequences or as multisets.
type Counter struct {
	Meter     *meter.Meter
	Parts     int64
	Unordered bool
	Modulus   *big.Int // may be nil
}

// Count returns the number of sums, and of those whose xor is 0.
func (c Counter) Count(s Spectrum) (all, zero *big.Int, err error) {
	budget := limitFactor * min(c.Meter.Limit(), largestLimit)
	steps := c.signedSteps(s.total) * float64(len(s.masks))
	if err := c.Meter.Within(budget, func() error { return c.Meter.Afford(steps) }); err != nil {
		return nil, nil, err
	}
	var modulus *big.Int
	if c.Modulus != nil { // times the number of masks, which leaves the final division exact
		modulus = new(big.Int).Lsh(c.Modulus, s.bits)
	}
	c.Meter.Total = int64(len(s.masks))
	zero = new(big.Int)
	for i, excess := range slices.Sorted(maps.Keys(s.masks)) {
		if err := c.Meter.Tick(i); err != nil {
			return nil, nil, err
		}
		signed := c.signed(s.total, excess, modulus)
		if excess == s.total { // every value is positive, as under mask 0
			all = signed
		}
		masks := new(big.Int).SetUint64(s.masks[excess])
		zero.Add(zero, new(big.Int).Mul(signed, masks))
	}
	zero.Rsh(zero, s.bits)
	return c.reduce(all), c.reduce(zero), nil
}

// signedSteps estimates the work of signed, for so many values.
func (c Counter) signedSteps(total int64) float64 {
	parts := float64(c.Parts)
	words := parts*math.Log2(float64(total)+2)/64 + 1 // of total^parts
	if c.Unordered {
		words = min(words, float64(total)*math.Log2(parts+2)/64+1) // multisets are also fewer than (parts+1)^total
		return parts * (termSteps + words)
	}
	if c.Modulus != nil {
		return modularPowerSteps
	}
	return powerSteps + math.Pow(words, karatsubaExponent)/productsPerStep
}

// signed counts sums with their signs. For sequences that is excess^Parts. For
// multisets it is the coefficient a(Parts) of (1-x)^-positive · (1+x)^-negative,
// whose derivative gives (k+1)·a(k+1) = excess·a(k) + (total+k-1)·a(k-1).
func (c Counter) signed(total, excess int64, modulus *big.Int) *big.Int {
	if !c.Unordered {
		return new(big.Int).Exp(big.NewInt(excess), big.NewInt(c.Parts), modulus)
	}
	previous := big.NewInt(0)
	current := big.NewInt(1)
	scratch := new(big.Int)
	for k := range c.Parts {
		next := previous // takes over its words
		scratch.Add(big.NewInt(total), big.NewInt(k-1))
		next.Mul(previous, scratch)
		scratch.Mul(current, big.NewInt(excess))
		next.Add(next, scratch)
		next.Quo(next, big.NewInt(k+1))
		previous, current = current, next
	}
	return current
}

func (c Counter) reduce(n *big.Int) *big.Int {
	if c.Modulus != nil {
		n.Mod(n, c.Modulus)
	}
	return n
}

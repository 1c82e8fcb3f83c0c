// Package numeration writes numbers in the systems in which a finite automaton can add.
//
// A system has weights U₀ = 1, U₁, U₂, …, with Uₙ₊₂ = P·Uₙ₊₁ + Q·Uₙ. A number is written
// greedily, most significant digit first, after any number of zeros. That covers each
// base, Zeckendorf's system and Fraenkel's. Addition is automatic because the larger
// root of x² = Px + Q is a Pisot number (C. Frougny, "Representations of numbers and
// finite automata", 1992).
package numeration

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

// A System is a numeration. Base, Rising and Falling make one.
type System struct {
	P, Q int64
	// Weights has all that fit an int64.
	Weights []int64
}

func newSystem(p, q, second int64) System {
	s := System{P: p, Q: q, Weights: []int64{1, second}}
	for _, weight := range s.BigWeights(2 * 64)[2:] {
		if weight.IsInt64() {
			s.Weights = append(s.Weights, weight.Int64())
		}
	}
	return s
}

// Base is the usual system, for k from 2 on.
func Base(k int64) System { return newSystem(k, 0, k) }

// Rising has the weights 1, p+1, …, for p ≥ q ≥ 1. Zeckendorf's is Rising(1, 1).
func Rising(p, q int64) System { return newSystem(p, q, p+1) }

// Falling has the weights 1, p, p²−1, …, for p from 3 on.
func Falling(p int64) System { return newSystem(p, -1, p) }

// IsBase reports whether the weights are powers.
func (s System) IsBase() bool { return s.Q == 0 }

// Radix is the number of digits.
func (s System) Radix() int { return int(s.Weights[1]) }

// Name is "base 2", "fibonacci", or the first weights.
func (s System) Name() string {
	switch {
	case s.IsBase():
		return fmt.Sprint("base ", s.P)
	case s.P == 1:
		return "fibonacci"
	}
	const shown = 4
	return "weights " + strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Weights[:shown]), "[]"), " ", ", ")
}

// Phrase is the name as it stands in a sentence.
func (s System) Phrase() string {
	switch {
	case s.IsBase():
		return s.Name()
	case s.P == 1:
		return "Fibonacci numeration"
	}
	return "the numeration that starts with the " + s.Name()
}

// BigWeights lists the first so many, of which there are at least two.
func (s System) BigWeights(count int) []*big.Int {
	weights := []*big.Int{big.NewInt(1), big.NewInt(s.Weights[1])}
	for n := 2; n < count; n++ {
		weight := new(big.Int).Mul(big.NewInt(s.P), weights[n-1])
		weights = append(weights, weight.Add(weight, new(big.Int).Mul(big.NewInt(s.Q), weights[n-2])))
	}
	return weights
}

// Write gives digits those of x, which must have room, the most significant first.
func (s System) Write(digits []uint8, x int64) {
	for i := range digits {
		place := len(digits) - 1 - i
		digits[i] = 0
		if place < len(s.Weights) && x >= s.Weights[place] {
			digits[i] = uint8(x / s.Weights[place])
			x %= s.Weights[place]
		}
	}
}

// Plus is x with a digit added at a place, or else false if that is too large.
func (s System) Plus(x int64, digit, place int) (int64, bool) {
	weight := s.Weights[place]
	if digit > 0 && weight > (math.MaxInt64-x)/int64(digit) {
		return 0, false
	}
	return x + int64(digit)*weight, true
}

// After runs the automaton of the greedy words. It starts out not tight, and accepts wherever it gets.
//
// With Q ≥ 1, the digit after a P is below Q. With Q = −1, two digits P−1 have one below P−2 between them.
func (s System) After(tight bool, digit int) (isTight, isValid bool) {
	d := int64(digit)
	switch {
	case s.Q > 0 && tight:
		return false, d < s.Q
	case s.Q > 0:
		return d == s.P, true
	case s.Q < 0 && tight:
		return d == s.P-2, d < s.P-1
	case s.Q < 0:
		return d == s.P-1, true
	}
	return false, true
}

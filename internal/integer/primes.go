package integer

import (
	"math/big"
	"math/bits"
	"slices"
)

// mostTrialDivisor is where Pollard's method becomes quicker than dividing.
const mostTrialDivisor = 1 << 11

// PrimeFactors lists those of x in ascending order, each as often as it divides x. Numbers below 2 have none.
func PrimeFactors(x int64) []int64 {
	var factors []int64
	for divisor := int64(2); divisor <= mostTrialDivisor && divisor*divisor <= x; divisor += 1 + divisor%2 {
		for ; x%divisor == 0; x /= divisor {
			factors = append(factors, divisor)
		}
	}
	factors = appendLargeFactors(factors, x)
	slices.Sort(factors)
	return factors
}

// appendLargeFactors takes a number that trial division has left.
func appendLargeFactors(factors []int64, x int64) []int64 {
	if x < 2 {
		return factors
	}
	if x < mostTrialDivisor*mostTrialDivisor || big.NewInt(x).ProbablyPrime(0) { // which is exact below 2^64
		return append(factors, x)
	}
	divisor := properDivisor(x)
	return appendLargeFactors(appendLargeFactors(factors, divisor), x/divisor)
}

// properDivisor finds one of a composite number, by Pollard's rho method.
func properDivisor(x int64) int64 {
	for shift := uint64(1); ; shift++ {
		next := func(y int64) int64 {
			high, low := bits.Mul64(uint64(y), uint64(y))
			return int64((bits.Rem64(high, low, uint64(x)) + shift) % uint64(x))
		}
		var slow, fast int64
		divisor := int64(1)
		for divisor == 1 {
			slow = next(slow)
			fast = next(next(fast))
			divisor = GCD(max(slow-fast, fast-slow), x)
		}
		if divisor != x {
			return divisor
		}
	}
}

// LeastFactor is the least prime that divides x, or x itself below 2.
func LeastFactor(x int64) int64 {
	if x < 2 {
		return x
	}
	return PrimeFactors(x)[0]
}

// Factors counts the prime factors of x with their repeats.
func Factors(x int64) int64 { return int64(len(PrimeFactors(x))) }

// DistinctFactors counts the primes that divide x.
func DistinctFactors(x int64) int64 { return int64(len(slices.Compact(PrimeFactors(x)))) }

// MostCounted is as far as PrimeCount goes in about a second.
const MostCounted = 1_000_000_000_000

// PrimeCount is the number of primes up to x. It runs Legendre's sieve on the quotients of x alone.
func PrimeCount(x int64) int64 {
	if x < 2 {
		return 0
	}
	root := Sqrt(x)
	// These count the numbers from 2 up to i, and up to x/i, that have not been struck out.
	small := make([]int64, root+1)
	large := make([]int64, root+1)
	for i := int64(1); i <= root; i++ {
		small[i] = i - 1
		large[i] = x/i - 1
	}
	for p := int64(2); p <= root; p++ {
		before := small[p-1]
		if small[p] == before {
			continue
		}
		for i := int64(1); i <= min(root, x/(p*p)); i++ {
			if i*p <= root {
				large[i] -= large[i*p] - before
			} else {
				large[i] -= small[x/(i*p)] - before
			}
		}
		for i := root; i >= p*p; i-- {
			small[i] -= small[i/p] - before
		}
	}
	return large[1]
}

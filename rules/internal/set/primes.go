package set

import (
	"math"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// sieveSegment is the odd numbers that are sieved at once; they fit the first cache.
	sieveSegment = 1 << 15
	// sieveToTest is the largest number for which a test of membership extends the list.
	sieveToTest = 1 << 24
	// primeTestSteps is the cost of testing a number of one word. It grows with the cube of the words.
	primeTestSteps = 2000
)

// Primes is the prime numbers.
func Primes(at syntax.Pos) Set {
	s := &Stream{known: 1}
	s.list = func(a *number.Arithmetic, limit int64) []int64 { return sieve(a, at, limit) }
	s.has = func(a *number.Arithmetic, x int64) bool {
		if x >= 0 && x <= max(s.known, sieveToTest) {
			return s.lists(a, x)
		}
		n := a.Big(x)
		words := int64(len(n.Bits()))
		return a.Step(primeTestSteps*words*words*words) && n.ProbablyPrime(0) // exact below 2^64
	}
	return Set{Stream: s}
}

// sieve lists the primes up to a limit of at least 2, by a segmented sieve of the odd numbers.
func sieve(a *number.Arithmetic, at syntax.Pos, limit int64) []int64 {
	estimate := 1.2*float64(limit)/math.Log(float64(limit)) + 8 // a little over the prime number theorem's
	if !a.Room(at, int(min(estimate, 2*effort.MaxMembers))) {
		return nil
	}
	const firstOdd = 3
	primes := append(make([]int64, 0, int(estimate)), 2)
	composite := make([]bool, min(sieveSegment, limit/2+1))
	for lo := int64(firstOdd); lo <= limit && a.Step(int64(len(composite))); lo += 2 * sieveSegment {
		clear(composite)
		count := min(sieveSegment, (limit-lo)/2+1)
		strike := func(p int64) {
			first := max(p, (lo+p-1)/p|1) * p // the first odd multiple in the segment, from p·p on
			for i := (first - lo) / 2; i < count; i += p {
				composite[i] = true
			}
		}
		for _, p := range primes[1:] {
			if p*p >= lo+2*count {
				break
			}
			strike(p)
		}
		for i, struck := range composite[:count] {
			if struck {
				continue
			}
			p := lo + 2*int64(i)
			primes = append(primes, p)
			if lo == firstOdd { // the first segment holds its own sieving primes
				strike(p)
			}
		}
	}
	return primes
}

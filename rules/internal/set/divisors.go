package set

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/number"
)

const (
	// mostPrimeFactors is of any number of 64 bits, without repeats.
	mostPrimeFactors = 15
	// Every prime above 3 lies next to a multiple of wheel.
	wheel = 6
	// divisorSteps is the cost of making a divisor and sorting it.
	divisorSteps = 3
)

// A primePower is one of the factors of a number.
type primePower struct {
	prime    int64
	exponent int
}

// Divisors lists the positive divisors of a small number, ascending. 0 has none.
func Divisors(a *number.Arithmetic, x int64) []int64 {
	if x == 0 {
		return nil
	}
	factors := appendFactors(a, make([]primePower, 0, mostPrimeFactors), max(x, -x))
	count := 1
	for _, factor := range factors {
		count *= factor.exponent + 1
	}
	if !a.Step(divisorSteps * int64(count)) {
		return nil
	}
	divisors := append(make([]int64, 0, count), 1)
	for _, factor := range factors {
		for i := range factor.exponent * len(divisors) {
			divisors = append(divisors, divisors[i]*factor.prime)
		}
	}
	slices.Sort(divisors)
	return divisors
}

// appendFactors factors a positive number by trial division.
func appendFactors(a *number.Arithmetic, factors []primePower, x int64) []primePower {
	divideOut := func(prime int64) {
		factor := primePower{prime: prime}
		for divides(prime, x) {
			x /= prime
			factor.exponent++
		}
		if factor.exponent > 0 {
			factors = append(factors, factor)
		}
	}
	divideOut(2)
	divideOut(3)
	// Without a sign, the square cannot overflow.
	for d := int64(wheel - 1); uint64(d*d) <= uint64(x) && a.Step(2); d += wheel {
		if divides(d, x) || divides(d+2, x) {
			divideOut(d)
			divideOut(d + 2)
		}
	}
	if x > 1 {
		factors = append(factors, primePower{prime: x, exponent: 1})
	}
	return factors
}

func divides(d, x int64) bool {
	if d|x <= math.MaxUint32 { // a division of 32 bits is quicker
		return uint32(x)%uint32(d) == 0
	}
	return x%d == 0
}

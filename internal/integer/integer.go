// Package integer has the functions of whole numbers that rules, relations and laws share:
// roots, divisors, prime factors and the nim product.
package integer

import (
	"math"
	"math/bits"
)

// Sqrt is ⌊√x⌋, for x ≥ 0.
func Sqrt(x int64) int64 {
	root := uint64(math.Sqrt(float64(x)))
	for root*root > uint64(x) {
		root--
	}
	for (root+1)*(root+1) <= uint64(x) {
		root++
	}
	return int64(root)
}

// GCD is the greatest common divisor, by Stein's method: shifts are quicker than division.
func GCD(x, y int64) int64 {
	a := uint64(max(x, -x))
	b := uint64(max(y, -y))
	if a == 0 || b == 0 {
		return int64(a | b)
	}
	twos := bits.TrailingZeros64(a | b)
	a >>= bits.TrailingZeros64(a)
	for b != 0 {
		b >>= bits.TrailingZeros64(b) & 63
		a, b = min(a, b), max(a, b)-min(a, b)
	}
	return int64(a << twos)
}

// FloorDivide rounds down. The divisor is positive.
func FloorDivide(x, divisor int64) int64 {
	if divisor == 1 { // the usual case, in which a division would cost more than all else
		return x
	}
	quotient := x / divisor
	if x%divisor < 0 {
		quotient--
	}
	return quotient
}

// Abs is |x|.
func Abs(x int64) int64 { return max(x, -x) }

// Valuation is how often a base of at least 2 divides x, and 0 unless x is positive.
func Valuation(x, base int64) int64 {
	var count int64
	for ; x > 0 && x%base == 0; x /= base {
		count++
	}
	return count
}

// DigitSum is for a base of at least 2, and is 0 unless x is positive.
func DigitSum(x, base int64) int64 {
	var sum int64
	for ; x > 0; x /= base {
		sum += x % base
	}
	return sum
}

// NimProduct multiplies in Conway's field of nimbers (On Numbers and Games, chapter 6).
func NimProduct(x, y uint64) uint64 {
	const wordBits = 64
	return nimProduct(x, y, wordBits)
}

// nimProduct splits numbers of so many bits at F = 2^(bits/2), for which F ⊗ F = F xor F/2.
func nimProduct(x, y uint64, width int) uint64 {
	if x < 2 || y < 2 {
		return x * y
	}
	half := width / 2
	if (x|y)>>half == 0 {
		return nimProduct(x, y, half)
	}
	mask := uint64(1)<<half - 1
	low := nimProduct(x&mask, y&mask, half)
	high := nimProduct(x>>half, y>>half, half)
	mixed := nimProduct(x&mask^x>>half, y&mask^y>>half, half)
	return (mixed^low)<<half ^ low ^ nimProduct(high, 1<<(half-1), half)
}

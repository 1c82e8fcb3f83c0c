// Package integer has the functions of whole numbers that laws are made of: roots, prime factors
// and the nim product. Formulas and the search for them share it.
package integer

import "math"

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

// GCD is for numbers that are not negative.
func GCD(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}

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
func nimProduct(x, y uint64, bits int) uint64 {
	if x < 2 || y < 2 {
		return x * y
	}
	half := bits / 2
	if (x|y)>>half == 0 {
		return nimProduct(x, y, half)
	}
	mask := uint64(1)<<half - 1
	low := nimProduct(x&mask, y&mask, half)
	high := nimProduct(x>>half, y>>half, half)
	mixed := nimProduct(x&mask^x>>half, y&mask^y>>half, half)
	return (mixed^low)<<half ^ low ^ nimProduct(high, 1<<(half-1), half)
}

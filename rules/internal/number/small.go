package number

import (
	"math/bits"
)

// Truth is 1 for true and 0 for false.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Add is x + y, if all three are small.
func Add(x, y int64) (int64, bool) {
	sum := x + y
	return sum, (sum^x)&(sum^y) >= 0 && min(x, y, sum) >= Least
}

// Subtract is x − y, if all three are small.
func Subtract(x, y int64) (int64, bool) {
	difference := x - y
	return difference, (x^y)&(x^difference) >= 0 && min(x, y, difference) >= Least
}

// Multiply is x·y, if all three are small.
func Multiply(x, y int64) (int64, bool) {
	if uint64(x|y) < 1<<31 {
		return x * y, true
	}
	return multiplyLarge(x, y)
}

func multiplyLarge(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	product := int64(lo)
	// The upper half of the signed product must only repeat the sign of the lower.
	upper := int64(hi) - (x>>63)&y - (y>>63)&x
	return product, upper == product>>63 && min(x, y, product) >= Least
}

// FloorDiv is ⌊x/y⌋, for y other than 0.
func FloorDiv(x, y int64) int64 {
	if x%y != 0 && (x < 0) != (y < 0) {
		return x/y - 1
	}
	return x / y
}

// Mod is x − y·⌊x/y⌋, for y above 0.
func Mod(x, y int64) int64 {
	rest := x % y
	return rest + y&(rest>>63) // adds y to a negative rest, without a branch
}

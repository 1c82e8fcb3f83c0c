package lane

import (
	"math/bits"

	"github.com/sprague/sprague/rules/internal/number"
)

// A Loop writes x[i] op y[i] to lane i of the buffer out, or doubts that lane.
// An operator of one argument ignores y.
type Loop func(b *Batch, x, y []int64, out int)

// quickSteps is the cost of one lane of an operator that has no loop of its own.
const quickSteps = 2

// General is the loop for any operator, from its evaluation in 64 bits.
func General(quick func(x, y int64) (int64, bool)) Loop {
	return func(b *Batch, x, y []int64, out int) {
		z := b.Buffer(out)
		b.arithmetic.Steps += quickSteps * int64(len(z))
		for i := range z {
			result, ok := quick(x[i], y[i])
			if !ok {
				result = b.Doubt(i)
			}
			z[i] = result
		}
		b.doubtUnsafe(z)
	}
}

// Less is the loop of <.
func Less(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x < y) })
}

// AtMost is the loop of <=.
func AtMost(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x <= y) })
}

// Greater is the loop of >.
func Greater(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x > y) })
}

// AtLeast is the loop of >=.
func AtLeast(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x >= y) })
}

// Equal is the loop of ==.
func Equal(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x == y) })
}

// Unequal is the loop of !=.
func Unequal(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x != y) })
}

// And is the loop of and.
func And(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x != 0) & number.Truth(y != 0) })
}

// Or is the loop of or.
func Or(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return number.Truth(x|y != 0) })
}

// Not is the loop of not.
func Not(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, _ int64) int64 { return number.Truth(x == 0) })
}

// Minimum is the loop of min.
func Minimum(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return min(x, y) })
}

// Maximum is the loop of max.
func Maximum(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return max(x, y) })
}

// BitAnd is the loop of &.
func BitAnd(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return x & y })
}

// BitOr is the loop of |.
func BitOr(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return x | y })
}

// Xor is the loop of xor.
func Xor(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return x ^ y })
}

// Add is the loop of +.
func Add(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return x + y })
	b.doubtUnsafe(b.Buffer(out))
}

// Subtract is the loop of -.
func Subtract(b *Batch, x, y []int64, out int) {
	Map(x, y, b.Buffer(out), func(x, y int64) int64 { return x - y })
	b.doubtUnsafe(b.Buffer(out))
}

// Multiply is the loop of *.
func Multiply(b *Batch, x, y []int64, out int) {
	z := b.Buffer(out)
	x = x[:len(z)]
	y = y[:len(z)]
	var unionX, unionY int64
	for i := range z {
		unionX |= x[i]
		unionY |= y[i]
		z[i] = x[i] * y[i]
	}
	if bits.Len64(uint64(unionX))+bits.Len64(uint64(unionY)) <= safeBits { // a negative number has 64
		return
	}
	for i := range z {
		product, ok := number.Multiply(x[i], y[i])
		if !ok {
			product = b.Doubt(i)
		}
		z[i] = product
	}
	b.doubtUnsafe(z)
}

// Divide is the loop of /.
func Divide(b *Batch, x, y []int64, out int) {
	z := b.Buffer(out)
	first := y[0]
	powerOfTwo := first > 0 && first&(first-1) == 0
	if powerOfTwo && uniform(y) {
		shift := bits.TrailingZeros64(uint64(first)) & 63
		Map(x, y, z, func(x, _ int64) int64 { return x >> shift })
		return
	}
	b.arithmetic.Steps += int64(len(z))
	for i := range z {
		dividend := x[i]
		divisor := y[i]
		switch {
		case divisor == 0:
			z[i] = b.Doubt(i)
		case uint64(dividend|divisor) < 1<<32: // a division of 32 bits is quicker
			z[i] = int64(uint32(dividend) / uint32(divisor))
		default:
			z[i] = number.FloorDiv(dividend, divisor)
		}
	}
}

// Remainder is the loop of %.
func Remainder(b *Batch, x, y []int64, out int) {
	Divide(b, x, y, out)
	z := b.Buffer(out)
	for i, quotient := range z {
		z[i] = x[i] - quotient*y[i]
	}
}

// uniform reports whether all lanes are equal. It compares arrays, as the
// compiler does that in vectors.
func uniform(column []int64) bool {
	const chunk = 32
	for ; len(column) > chunk; column = column[chunk:] {
		if *(*[chunk]int64)(column) != *(*[chunk]int64)(column[1:]) {
			return false
		}
	}
	for _, x := range column {
		if x != column[0] {
			return false
		}
	}
	return true
}

// EqualMask has a bit for each of up to 64 lanes in which x is equal to y.
func EqualMask(x, y []int64) uint64 {
	y = y[:len(x)]
	var mask uint64
	for i := len(x) - 1; i >= 0; i-- {
		mask = mask<<1 | uint64(number.Truth(x[i] == y[i]))
	}
	return mask
}

// LessMask has a bit for each of up to 64 lanes in which x is less than y.
func LessMask(x, y []int64) uint64 {
	y = y[:len(x)]
	var mask uint64
	for i := len(x) - 1; i >= 0; i-- {
		mask = mask<<1 | uint64(x[i]-y[i])>>63
	}
	return mask
}

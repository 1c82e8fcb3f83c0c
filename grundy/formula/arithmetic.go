package formula

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/sprague/sprague/internal/integer"
)

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func quotient(x, y int64) (int64, error) {
	if y == 0 {
		return 0, fmt.Errorf("%d is divided by zero", x)
	}
	return x / y, nil
}

func remainder(x, y int64) (int64, error) {
	if y == 0 {
		return 0, fmt.Errorf("%d is divided by zero", x)
	}
	return x % y, nil
}

func popcount(x int64) int64 { return int64(bits.OnesCount64(uint64(x))) }

func bitlen(x int64) int64 { return int64(bits.Len64(uint64(x))) }

func valuation(x, base int64) (int64, error) {
	if base < 2 {
		return 0, fmt.Errorf("valuation needs a base of at least 2, not %d", base)
	}
	return integer.Valuation(x, base), nil
}

func digitSum(x, base int64) (int64, error) {
	if base < 2 {
		return 0, fmt.Errorf("digitsum needs a base of at least 2, not %d", base)
	}
	return integer.DigitSum(x, base), nil
}

func isqrt(x int64) (int64, error) {
	if x < 0 {
		return 0, fmt.Errorf("%d has no square root", x)
	}
	return integer.Sqrt(x), nil
}

func primeCount(x int64) (int64, error) {
	if x > integer.MostCounted {
		return 0, fmt.Errorf("%w: primes are counted up to %d, and not to %d", ErrTooLarge, integer.MostCounted, x)
	}
	return integer.PrimeCount(x), nil
}

func nimProduct(x, y int64) (int64, error) {
	product := int64(integer.NimProduct(uint64(x), uint64(y)))
	if product < 0 {
		return 0, fmt.Errorf("%w: the nim product of %d and %d is 2^63 or more", ErrTooLarge, x, y)
	}
	return product, nil
}

// smallFactor bounds numbers of which any three have a product within 64 bits.
const smallFactor = 1 << 20

// side is the sign of x − y·√d. It compares x·|x| with y·|y|·d, which are in
// the same order as x and y·√d.
func side(x, y, d int64) int64 {
	if max(integer.Abs(x), integer.Abs(y), d) < smallFactor {
		return int64(cmp.Compare(x*integer.Abs(x), y*integer.Abs(y)*d))
	}
	left := big.NewInt(x)
	left.Mul(left, big.NewInt(integer.Abs(x)))
	right := big.NewInt(y)
	right.Mul(right, big.NewInt(integer.Abs(y)))
	right.Mul(right, big.NewInt(d))
	return int64(left.Cmp(right))
}

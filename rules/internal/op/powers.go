package op

import (
	"math/big"
	"math/bits"

	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Names of a power and the square root.
const (
	Power      Name = "**"
	Sqrt       Name = "isqrt"
	ShiftRight Name = ">>"
)

// bitsPerStep is how many bits of a power or a shift count as a step.
const bitsPerStep = 16

// exponent reads the right side of a power or a shift. One that no result could
// bear is cut down to another such, which is odd if it was, for the powers of -1.
func exponent(a *number.Arithmetic, at syntax.Pos, name Name, y *big.Int) (int64, bool) {
	if y.Sign() < 0 {
		a.Fail(at, "%s needs a right side of at least 0, not %v", name, y)
		return 0, false
	}
	tooLarge := 2*number.MaxBits + int64(y.Bit(0))
	if y.IsInt64() && y.Int64() < tooLarge {
		return y.Int64(), true
	}
	return tooLarge, true
}

// affords reports whether a result of at least so many bits may be worked out.
func affords(a *number.Arithmetic, at syntax.Pos, bits int64) bool {
	a.Step(bits / bitsPerStep)
	switch {
	case bits > 64 && !a.Exact:
		a.Overflow(at)
		return false
	case bits > number.MaxBits:
		a.TooManyBits(at)
		return false
	}
	return true
}

func power() *Op {
	return &Op{Name: Power, Arity: 2, Level: syntax.PowerLevel, Exact: exactPower, Quick: quickPower}
}

func exactPower(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	count, ok := exponent(a, at, Power, y)
	if !ok || !affords(a, at, count*int64(max(x.BitLen()-1, 0))) {
		return 0
	}
	return a.FromBig(at, new(big.Int).Exp(x, big.NewInt(count), nil))
}

func quickPower(x, y int64) (int64, bool) {
	result := int64(1)
	ok := y >= 0
	for ; y > 0 && ok; y >>= 1 {
		if y&1 == 1 {
			result, ok = number.Multiply(result, x)
		}
		if y > 1 && ok {
			x, ok = number.Multiply(x, x)
		}
	}
	return result, ok
}

func shiftLeft() *Op {
	return &Op{Name: "<<", Arity: 2, Level: syntax.ShiftLevel, Exact: exactShiftLeft, Quick: quickShiftLeft}
}

func exactShiftLeft(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	count, ok := exponent(a, at, "<<", y)
	if !ok || x.Sign() == 0 || !affords(a, at, count) {
		return 0
	}
	return a.FromBig(at, new(big.Int).Lsh(x, uint(count)))
}

func quickShiftLeft(x, y int64) (int64, bool) {
	return x << (y & 63), x|y >= 0 && y < int64(bits.LeadingZeros64(uint64(x)))
}

func shiftRight() *Op {
	return &Op{Name: ShiftRight, Arity: 2, Level: syntax.ShiftLevel, Exact: exactShiftRight, Quick: quickShiftRight}
}

func exactShiftRight(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	count, ok := exponent(a, at, ">>", y)
	if !ok {
		return 0
	}
	return a.FromBig(at, new(big.Int).Rsh(x, uint(count)))
}

func quickShiftRight(x, y int64) (int64, bool) { return x >> min(uint64(y), 63), x|y >= 0 }

func sqrt() *Op { return ofNatural(Sqrt, exactSqrt, quickSqrt) }

func exactSqrt(x *big.Int) *big.Int { return new(big.Int).Sqrt(x) }

func quickSqrt(x, _ int64) (int64, bool) { return integer.Sqrt(max(x, 0)), x >= 0 }

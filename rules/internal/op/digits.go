package op

import (
	"math/big"
	"math/bits"

	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// The names that other packages look for. A | is refused as a condition.
const (
	PopCount Name = "popcount"
	BitLen   Name = "bitlen"
	DigitSum Name = "digitsum"
	Xor      Name = "xor"
	BitOr    Name = "|"
	BitAnd   Name = "&"
)

func bitOr() *Op {
	return &Op{
		Name: BitOr, Arity: 2, Level: syntax.BitOrLevel,
		Exact: exactBitOr, Quick: quickBitOr, Lanes: lane.BitOr,
	}
}

func exactBitOr(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Or(x, y))
}

func quickBitOr(x, y int64) (int64, bool) { return x | y, x|y >= 0 }

func xor() *Op {
	return &Op{Name: Xor, Arity: 2, Level: syntax.XorLevel, Exact: exactXor, Quick: quickXor, Lanes: lane.Xor}
}

func exactXor(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Xor(x, y))
}

func quickXor(x, y int64) (int64, bool) { return x ^ y, x|y >= 0 }

func bitAnd() *Op {
	return &Op{
		Name: BitAnd, Arity: 2, Level: syntax.BitAndLevel,
		Exact: exactBitAnd, Quick: quickBitAnd, Lanes: lane.BitAnd,
	}
}

func exactBitAnd(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).And(x, y))
}

func quickBitAnd(x, y int64) (int64, bool) { return x & y, x|y >= 0 }

// ofNatural is the record of a function of one number that must not be negative.
func ofNatural(name Name, f func(x *big.Int) *big.Int, quick func(x, _ int64) (int64, bool)) *Op {
	exact := func(a *number.Arithmetic, at syntax.Pos, x, _ *big.Int) int64 {
		if x.Sign() < 0 {
			return a.Fail(at, "%s of the negative number %v has no value; guard it with if or ?:", name, x)
		}
		return a.FromBig(at, f(x))
	}
	return &Op{Name: name, Arity: 1, Exact: exact, Quick: quick}
}

func popCount() *Op { return ofNatural(PopCount, exactPopCount, quickPopCount) }

func exactPopCount(x *big.Int) *big.Int {
	count := 0
	for _, word := range x.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return big.NewInt(int64(count))
}

func quickPopCount(x, _ int64) (int64, bool) { return int64(bits.OnesCount64(uint64(x))), x >= 0 }

func bitLen() *Op { return ofNatural(BitLen, exactBitLen, quickBitLen) }

func exactBitLen(x *big.Int) *big.Int { return big.NewInt(int64(x.BitLen())) }

func quickBitLen(x, _ int64) (int64, bool) { return int64(bits.Len64(uint64(x))), x >= 0 }

func digitSum() *Op { return ofNatural(DigitSum, exactDigitSum, quickDigitSum) }

func exactDigitSum(x *big.Int) *big.Int {
	var total int64
	for _, digit := range x.String() {
		total += int64(digit - '0')
	}
	return big.NewInt(total)
}

func quickDigitSum(x, _ int64) (int64, bool) {
	var total int64
	for rest := x; rest > 0; rest /= 10 {
		total += rest % 10
	}
	return total, x >= 0
}

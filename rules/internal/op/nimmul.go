package op

import (
	"math/big"
	"math/bits"

	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// A product takes up to about a microsecond.
	nimProductSteps = 200
	// Those of so few bits are cheap enough for Quick, which is charged as one operation.
	smallNimberBits = 8
)

func nimMul() *Op { return &Op{Name: "nimmul", Arity: 2, Exact: exactNimMul, Quick: quickNimMul} }

func exactNimMul(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	if !x.IsUint64() || !y.IsUint64() {
		return a.Fail(at, "nimmul takes numbers from 0 to 2**64 - 1, not %v and %v", x, y)
	}
	a.Step(nimProductSteps)
	return a.FromBig(at, new(big.Int).SetUint64(nimProduct(x.Uint64(), y.Uint64())))
}

func quickNimMul(x, y int64) (int64, bool) {
	if uint64(x|y)>>smallNimberBits != 0 {
		return 0, false
	}
	return int64(nimProduct(uint64(x), uint64(y))), true
}

// nimProduct splits both numbers at the largest F = 2^(2^m) that one of them reaches. F times a smaller
// nimber is the ordinary product, and F ⊗ F = F xor F/2 (Conway, On Numbers and Games, chapter 6).
func nimProduct(x, y uint64) uint64 {
	if x < 2 || y < 2 {
		return x * y
	}
	half := 1 << (bits.Len(uint(bits.Len64(x|y)-1)) - 1)
	mask := uint64(1)<<half - 1
	low := nimProduct(x&mask, y&mask)
	high := nimProduct(x>>half, y>>half)
	mixed := nimProduct(x&mask^x>>half, y&mask^y>>half)
	return (mixed^low)<<half ^ low ^ nimProduct(high, 1<<(half-1))
}

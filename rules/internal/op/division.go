package op

import (
	"math/big"

	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Names of the operators of division, which rounds down.
const (
	Divide     Name = "/"
	Remainder  Name = "%"
	Valuation  Name = "valuation"
	CeilDivide Name = "ceildiv"
)

// floorDivide gives ⌊x/y⌋ and what remains. Dividing by zero is a fault, and gives zeros.
func floorDivide(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) (quotient, rest *big.Int) {
	quotient = new(big.Int)
	rest = new(big.Int)
	if y.Sign() == 0 {
		a.Fail(at, "division by zero")
		return quotient, rest
	}
	quotient.QuoRem(x, y, rest)
	if rest.Sign() != 0 && rest.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	return quotient, rest
}

func divide() *Op {
	return &Op{
		Name: Divide, Aliases: []string{"//"}, Arity: 2, Level: syntax.ProductLevel,
		Exact: exactDivide, Quick: QuickDivide, Lanes: lane.Divide,
	}
}

func exactDivide(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	quotient, _ := floorDivide(a, at, x, y)
	return a.FromBig(at, quotient)
}

// QuickDivide is the Quick of /, for an evaluator to inline.
func QuickDivide(x, y int64) (int64, bool) {
	if x < number.Least || y <= 0 {
		return 0, false
	}
	return number.FloorDiv(x, y), true
}

func remainder() *Op {
	return &Op{
		Name: Remainder, Aliases: []string{"mod"}, Arity: 2, Level: syntax.ProductLevel,
		Exact: exactRemainder, Quick: QuickRemainder, Lanes: lane.Remainder,
	}
}

func exactRemainder(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	_, rest := floorDivide(a, at, x, y)
	return a.FromBig(at, rest)
}

// QuickRemainder is the Quick of %, for an evaluator to inline.
func QuickRemainder(x, y int64) (int64, bool) {
	if x < number.Least || y <= 0 {
		return 0, false
	}
	return number.Mod(x, y), true
}

func ceilDiv() *Op { return &Op{Name: CeilDivide, Arity: 2, Exact: exactCeilDiv, Quick: quickCeilDiv} }

func exactCeilDiv(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	quotient, rest := floorDivide(a, at, x, y)
	if rest.Sign() != 0 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return a.FromBig(at, quotient)
}

func quickCeilDiv(x, y int64) (int64, bool) {
	if x < 0 || y <= 0 {
		return 0, false
	}
	return -number.FloorDiv(-x, y), true
}

func valuation() *Op {
	return &Op{Name: Valuation, Arity: 2, Exact: exactValuation, Quick: quickValuation}
}

func exactValuation(a *number.Arithmetic, at syntax.Pos, x, base *big.Int) int64 {
	if base.Cmp(big.NewInt(2)) < 0 {
		return a.Fail(at, "valuation needs a base of at least 2, not %v", base)
	}
	var count int64
	quotient := new(big.Int).Set(x)
	rest := new(big.Int)
	for quotient.Sign() != 0 && a.Step(words(x, base)) {
		quotient.QuoRem(quotient, base, rest)
		if rest.Sign() != 0 {
			break
		}
		count++
	}
	return count
}

func quickValuation(x, base int64) (int64, bool) {
	if x < 0 || base < 2 {
		return 0, false
	}
	var count int64
	for ; x > 0 && x%base == 0; x /= base {
		count++
	}
	return count, true
}

package op

import (
	"math/big"

	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Names of the operators that keep an expression linear.
const (
	Add      Name = "+"
	Subtract Name = "-"
	Multiply Name = "*"
	Negate   Name = "neg"
	Abs      Name = "abs"
)

func add() *Op {
	return &Op{Name: Add, Arity: 2, Level: syntax.SumLevel, Exact: exactAdd, Quick: number.Add, Lanes: lane.Add}
}

func exactAdd(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Add(x, y))
}

func subtract() *Op {
	return &Op{
		Name: Subtract, Arity: 2, Level: syntax.SumLevel,
		Exact: exactSubtract, Quick: number.Subtract, Lanes: lane.Subtract,
	}
}

func exactSubtract(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Sub(x, y))
}

func multiply() *Op {
	return &Op{
		Name: Multiply, Arity: 2, Level: syntax.ProductLevel,
		Exact: exactMultiply, Quick: number.Multiply, Lanes: lane.Multiply,
	}
}

func exactMultiply(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Mul(x, y))
}

func negate() *Op {
	return &Op{Name: Negate, Spelling: "-", Arity: 1, Level: syntax.SignLevel, Exact: exactNegate, Quick: quickNegate}
}

func exactNegate(a *number.Arithmetic, at syntax.Pos, x, _ *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Neg(x))
}

func quickNegate(x, _ int64) (int64, bool) { return -x, min(x, -x) >= number.Least }

func abs() *Op { return &Op{Name: Abs, Arity: 1, Exact: exactAbs, Quick: quickAbs} }

func exactAbs(a *number.Arithmetic, at syntax.Pos, x, _ *big.Int) int64 {
	return a.FromBig(at, new(big.Int).Abs(x))
}

func quickAbs(x, _ int64) (int64, bool) { return max(x, -x), x >= number.Least }

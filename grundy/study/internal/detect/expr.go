package detect

import (
	"github.com/sprague/sprague/grundy/formula"
)

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func argument(i int) *formula.Expr { return &formula.Expr{Op: "argument", Value: int64(i)} }

func apply(op string, args ...*formula.Expr) *formula.Expr { return &formula.Expr{Op: op, Args: args} }

// plus is x + k.
func plus(x *formula.Expr, k int64) *formula.Expr {
	switch {
	case k < 0:
		return apply("-", x, number(-k))
	case k > 0:
		return apply("+", x, number(k))
	}
	return x
}

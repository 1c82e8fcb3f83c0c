package law

import (
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// These functions build formulas. They leave out a factor of 1 and a term of 0,
// since a formula is also printed as code for people to read.

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func argument(i int) *formula.Expr { return &formula.Expr{Op: "argument", Value: int64(i)} }

func apply(op string, args ...*formula.Expr) *formula.Expr {
	return &formula.Expr{Op: op, Args: args}
}

// times is k·x.
func times(k int64, x *formula.Expr) *formula.Expr {
	switch {
	case x.Op == "number":
		return number(k * x.Value)
	case k == 0:
		return number(0)
	case k == 1:
		return x
	}
	return apply("*", number(k), x)
}

// plusTimes is sum + k·x.
func plusTimes(sum *formula.Expr, k int64, x *formula.Expr) *formula.Expr {
	if sum.Op == "number" && sum.Value == 0 {
		return times(k, x)
	}
	if x.Op == "number" {
		k *= x.Value
		x = number(1)
	}
	switch {
	case k == 0:
		return sum
	case k < 0:
		return apply("-", sum, times(-k, x))
	}
	return apply("+", sum, times(k, x))
}

// plus is sum + k.
func plus(sum *formula.Expr, k int64) *formula.Expr { return plusTimes(sum, k, number(1)) }

// quotient is ⌊x/k⌋.
func quotient(x *formula.Expr, k int64) *formula.Expr {
	if k == 1 {
		return x
	}
	return apply("/", x, number(k))
}

// remainder is x mod k.
func remainder(x *formula.Expr, k int64) *formula.Expr {
	if k == 1 {
		return number(0)
	}
	return apply("%", x, number(k))
}

// lookUp reads a list of entries, and gives 0 for those that are Outside.
func lookUp(entries []int64, index *formula.Expr) *formula.Expr {
	table := make([]int64, len(entries))
	for i, entry := range entries {
		table[i] = max(entry, 0)
	}
	if slices.Min(table) == slices.Max(table) {
		return number(table[0])
	}
	return &formula.Expr{Op: "at", Args: []*formula.Expr{index}, Table: table}
}

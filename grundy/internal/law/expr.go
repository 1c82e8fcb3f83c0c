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

// replace copies an expression. Where other gives one for a part, that stands in its place.
func replace(e *formula.Expr, other func(*formula.Expr) *formula.Expr) *formula.Expr {
	if e == nil {
		return nil
	}
	if replaced := other(e); replaced != nil {
		return replaced
	}
	copied := *e
	copied.Args = nil
	for _, arg := range e.Args {
		copied.Args = append(copied.Args, replace(arg, other))
	}
	return &copied
}

func replaceAll(f formula.Func, other func(*formula.Expr) *formula.Expr) formula.Func {
	var replaced formula.Func
	for _, c := range f {
		replaced = append(replaced, formula.Case{If: replace(c.If, other), Then: replace(c.Then, other)})
	}
	return replaced
}

// Uses reports whether a function has one of some operators. It does not look into those that it calls.
func Uses(f formula.Func, ops ...string) bool {
	uses := false
	replaceAll(f, func(e *formula.Expr) *formula.Expr {
		uses = uses || slices.Contains(ops, e.Op)
		return nil
	})
	return uses
}

// Applied is a function of some expressions, as a function of what they read.
func Applied(f formula.Func, args ...*formula.Expr) formula.Func {
	if Uses(f, "self", "again") {
		return formula.Func{{Then: &formula.Expr{Op: "call", Args: args, Func: f}}}
	}
	return replaceAll(f, func(e *formula.Expr) *formula.Expr {
		if e.Op == "argument" {
			return args[e.Value]
		}
		return nil
	})
}

// Called is Applied as one expression.
func Called(f formula.Func, args ...*formula.Expr) *formula.Expr {
	if len(f) == 1 {
		return Applied(f, args...)[0].Then
	}
	return &formula.Expr{Op: "call", Args: args, Func: f}
}

func arguments(count int) []*formula.Expr {
	all := make([]*formula.Expr, count)
	for i := range all {
		all[i] = argument(i)
	}
	return all
}

// fold joins some expressions by an operator, from the left. There is at least one.
func fold(op string, all []*formula.Expr) *formula.Expr {
	joined := all[0]
	for _, e := range all[1:] {
		joined = apply(op, joined, e)
	}
	return joined
}

// Nodes is the size of a function.
func Nodes(f formula.Func) int {
	nodes := 0
	replaceAll(f, func(*formula.Expr) *formula.Expr {
		nodes++
		return nil
	})
	return nodes
}

func isSame(a, b *formula.Expr) bool {
	return a.Op == b.Op && a.Value == b.Value && a.Func == nil && b.Func == nil &&
		slices.Equal(a.Table, b.Table) && slices.EqualFunc(a.Args, b.Args, isSame)
}

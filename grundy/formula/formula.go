// Package formula holds a law as a small program in integers, which can be
// evaluated, or printed in another language.
package formula

import (
	"math/big"
	"math/bits"
	"slices"
)

// Reach is the largest argument for which a Func is exact in 64 bits.
const Reach = 1_000_000_000_000_000_000

// A Func gives the Then of its first case whose If holds. The last has no If.
type Func []Case

// A Case is one branch of a Func.
type Case struct{ If, Then *Expr }

// An Expr applies Op to Args. Op is one of:
//
//	number, argument   Value, or the argument with that index
//	+ - * xor & |      as usual
//	/ %                likewise, on numbers that are not negative
//	== != < and        only in an If, and only those there
//	min max abs popcount bitlen
//	valuation          how often Args[1] divides Args[0]; 0 for 0
//	digitsum           of Args[0] in the base Args[1]
//	at                 Table[Args[0]]
//	rank               how many of the ascending Table are at most Args[0]
//	side               the sign of Args[0] − Args[1]·√Args[2]
//	self               the Func itself
type Expr struct {
	Op    string
	Args  []*Expr
	Value int64
	Table []int64
}

// Eval applies the function to arguments from 0 to Reach.
func (f Func) Eval(args ...int64) int64 {
	for _, c := range f {
		if c.If == nil || f.eval(c.If, args) != 0 {
			return f.eval(c.Then, args)
		}
	}
	return 0
}

func (f Func) eval(e *Expr, args []int64) int64 {
	switch e.Op {
	case "number":
		return e.Value
	case "argument":
		return args[e.Value]
	}
	var v [3]int64
	for i, arg := range e.Args {
		if v[i] = f.eval(arg, args); e.Op == "and" && v[i] == 0 {
			return 0
		}
	}
	x, y := v[0], v[1]
	switch e.Op {
	case "self":
		return f.Eval(slices.Clone(v[:len(e.Args)])...)
	case "at":
		return e.Table[x]
	case "rank":
		i, _ := slices.BinarySearch(e.Table, x+1)
		return int64(i)
	case "side":
		return side(x, y, v[2])
	case "and":
		return 1
	case "==", "!=", "<":
		if e.Op == "==" && x == y || e.Op == "!=" && x != y || e.Op == "<" && x < y {
			return 1
		}
		return 0
	}
	return apply(e.Op, x, y)
}

func apply(op string, x, y int64) (result int64) {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	case "%":
		return x % y
	case "xor":
		return x ^ y
	case "&":
		return x & y
	case "|":
		return x | y
	case "min":
		return min(x, y)
	case "max":
		return max(x, y)
	case "abs":
		return max(x, -x)
	case "popcount":
		return int64(bits.OnesCount64(uint64(x)))
	case "bitlen":
		return int64(bits.Len64(uint64(x)))
	case "valuation":
		for ; x > 0 && x%y == 0; x /= y {
			result++
		}
	case "digitsum":
		for ; x > 0; x /= y {
			result += x % y
		}
	}
	return result
}

// side compares x·|x| with y·|y|·d, which are in the order of x and y·√d.
func side(x, y, d int64) int64 {
	if max(x, -x, y, -y, d) < 1<<20 {
		return min(max(x*max(x, -x)-y*max(y, -y)*d, -1), 1)
	}
	left, right := big.NewInt(x), big.NewInt(y)
	left.Mul(left, big.NewInt(max(x, -x)))
	right.Mul(right, big.NewInt(max(y, -y)))
	return int64(left.Cmp(right.Mul(right, big.NewInt(d))))
}

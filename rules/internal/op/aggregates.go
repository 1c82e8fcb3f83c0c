package op

import (
	"math/big"

	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Names of the extremes.
const (
	Min Name = "min"
	Max Name = "max"
)

const gcdSteps = 6

type (
	combineFunc = func(a *number.Arithmetic, at syntax.Pos, x, y int64) int64
	ofSetFunc   = func(a *number.Arithmetic, at syntax.Pos, s set.Set, width int) int64
)

// fold combines all members of a set, starting from 0.
func fold(combine combineFunc) ofSetFunc {
	return func(a *number.Arithmetic, at syntax.Pos, s set.Set, _ int) int64 {
		var result int64
		s.Each(a, at, func(x int64) bool {
			result = combine(a, at, result, x)
			return true
		})
		return result
	}
}

// extreme is the record of min or max, which need only the two ends of a set.
func extreme(name Name, combine combineFunc, loop lane.Loop) *Op {
	ofSet := func(a *number.Arithmetic, at syntax.Pos, s set.Set, _ int) int64 {
		switch {
		case s.IsEmpty():
			return a.Fail(at, "%s of an empty set has no value; guard it, as in size(S) > 0 ? %[1]s(S) : 0", name)
		case s.List == nil:
			return combine(a, at, s.Lo, s.Hi)
		}
		return combine(a, at, s.List[0], s.List[len(s.List)-1])
	}
	return &Op{Name: name, Class: Aggregate, Arity: Variadic, OfSet: ofSet, Combine: combine, Lanes: loop}
}

func minimum() *Op { return extreme(Min, combineMin, lane.Minimum) }

func combineMin(a *number.Arithmetic, _ syntax.Pos, x, y int64) int64 {
	if a.Compare(x, y) < 0 {
		return x
	}
	return y
}

func maximum() *Op { return extreme(Max, combineMax, lane.Maximum) }

func combineMax(a *number.Arithmetic, _ syntax.Pos, x, y int64) int64 {
	if a.Compare(x, y) < 0 {
		return y
	}
	return x
}

func gcd() *Op {
	return &Op{
		Name: "gcd", Class: Aggregate, Arity: Variadic,
		OfSet: fold(combineGCD), Combine: combineGCD, Lanes: lane.GCD,
	}
}

func combineGCD(a *number.Arithmetic, at syntax.Pos, x, y int64) int64 {
	if min(x, y) < number.Least {
		return exactly(a, at, exactGCD, x, y)
	}
	a.Steps += gcdSteps
	return integer.GCD(x, y)
}

func exactGCD(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64 {
	return a.FromBig(at, new(big.Int).GCD(nil, nil, x, y))
}

func size() *Op {
	return &Op{Name: "size", Class: Aggregate, Arity: 1, OfSet: sizeOf, TakesTuples: true}
}

func sizeOf(a *number.Arithmetic, at syntax.Pos, s set.Set, width int) int64 {
	switch {
	case s.IsEmpty():
		return 0
	case s.List == nil:
		length := exactly(a, at, exactSubtract, s.Hi, s.Lo)
		return exactly(a, at, exactAdd, length, 1)
	}
	return int64(len(s.List) / width)
}

func sum() *Op { return &Op{Name: "sum", Class: Aggregate, Arity: 1, OfSet: fold(combineSum)} }

func combineSum(a *number.Arithmetic, at syntax.Pos, x, y int64) int64 {
	if total, ok := number.Add(x, y); ok {
		return total
	}
	return exactly(a, at, exactAdd, x, y)
}

func nimSum() *Op { return &Op{Name: "nimsum", Class: Aggregate, Arity: 1, OfSet: fold(combineXor)} }

func combineXor(a *number.Arithmetic, at syntax.Pos, x, y int64) int64 {
	if total, ok := quickXor(x, y); ok {
		return total
	}
	return exactly(a, at, exactXor, x, y)
}

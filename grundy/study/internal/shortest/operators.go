package shortest

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/internal/integer"
)

// An operator is one of package formula, or is made of a few.
type operator struct {
	name  string
	cost  int
	apply func(x, y int64) int64
	// bound gives that of a term from those of its operands.
	bound func(x, y *term) float64
	// write, if set, gives the expression, which is otherwise the name applied to the operands.
	write func(x, y *formula.Expr) *formula.Expr

	isUnary, commutes bool
	// isSigned says that it takes negative numbers too, and divides that the second must be positive.
	isSigned, divides bool
	// shunsConstants says that with a constant it would only be an obscure way to write a remainder.
	shunsConstants bool
	// mostOperands, if set, bounds the cost of the operands together, as it is slow or seldom of use.
	mostOperands int
}

func (o *operator) takes(x, y int64) bool {
	return o.isSigned || x >= 0 && (y > 0 || y == 0 && !o.divides)
}

const (
	// mostBound leaves room in 64 bits for positions a little beyond formula.Reach.
	mostBound = 9e18
	// countBound holds for a count of digits or of factors.
	countBound = 200
	// rareOperands lets an unusual function have one plain operation for its operand.
	rareOperands = 3
)

// operators lists them all. Of two terms of one cost the first is kept, and a full bank lacks the last.
func operators() []*operator {
	return append(arithmetic(), functions()...)
}

func arithmetic() []*operator {
	sum := func(x, y *term) float64 { return x.bound + y.bound }
	larger := func(x, y *term) float64 { return max(x.bound, y.bound) }
	smaller := func(x, y *term) float64 { return min(x.bound, y.bound) }
	ofBits := func(x, y *term) float64 { return min(sum(x, y), math.Exp2(math.Floor(math.Log2(larger(x, y)))+1)) }
	product := func(x, y *term) float64 { return x.bound * y.bound }
	and := func(x, y int64) int64 { return x & y }
	or := func(x, y int64) int64 { return x | y }
	distance := func(x, y *formula.Expr) *formula.Expr { return apply("abs", apply("-", x, y)) }
	return []*operator{
		{name: "%", cost: 1, divides: true, bound: smaller, apply: func(x, y int64) int64 { return x % y }},
		{name: "+", cost: 1, isSigned: true, commutes: true, bound: sum, apply: func(x, y int64) int64 { return x + y }},
		{name: "-", cost: 1, isSigned: true, bound: sum, apply: func(x, y int64) int64 { return x - y }},
		{name: "/", cost: 1, divides: true, bound: quotientBound, apply: func(x, y int64) int64 { return x / y }},
		{name: "*", cost: 1, isSigned: true, commutes: true, bound: product, apply: func(x, y int64) int64 { return x * y }},
		{name: "min", cost: 1, commutes: true, bound: smaller, apply: func(x, y int64) int64 { return min(x, y) }},
		{name: "max", cost: 1, commutes: true, bound: larger, apply: func(x, y int64) int64 { return max(x, y) }},
		{name: "xor", cost: 1, commutes: true, bound: ofBits, apply: func(x, y int64) int64 { return x ^ y }},
		{name: "&", cost: 1, commutes: true, shunsConstants: true, bound: smaller, apply: and},
		{name: "|", cost: 1, commutes: true, shunsConstants: true, bound: ofBits, apply: or},
		{
			name: "distance", cost: 2, commutes: true, bound: larger, write: distance,
			apply: func(x, y int64) int64 { return max(x-y, y-x) },
		},
		{
			name: "gcd", cost: 2, commutes: true, shunsConstants: true, bound: larger, mostOperands: rareOperands + 1,
			apply: integer.GCD,
		},
		{
			name: "nimmul", cost: 2, commutes: true, shunsConstants: true, bound: larger, mostOperands: 2 * rareOperands,
			apply: func(x, y int64) int64 { return int64(integer.NimProduct(uint64(x), uint64(y))) },
		},
	}
}

func quotientBound(x, y *term) float64 {
	if y.isConstant() {
		return x.bound / y.bound
	}
	return x.bound
}

func functions() []*operator {
	const decimal = 10
	count := func(_, _ *term) float64 { return countBound }
	same := func(x, _ *term) float64 { return x.bound }
	root := func(x, _ *term) float64 { return math.Sqrt(x.bound) }
	unary := func(name string, mostOperands int, bound func(x, y *term) float64, f func(int64) int64) *operator {
		apply := func(x, _ int64) int64 { return f(x) }
		return &operator{name: name, cost: 2, isUnary: true, mostOperands: mostOperands, bound: bound, apply: apply}
	}
	inBase := func(name string, base int64, mostOperands int, f func(x, base int64) int64) *operator {
		o := unary(name, mostOperands, count, func(x int64) int64 { return f(x, base) })
		o.write = func(x, _ *formula.Expr) *formula.Expr { return apply(name, x, number(base)) }
		return o
	}
	return []*operator{
		inBase("valuation", 2, 0, integer.Valuation),
		unary("popcount", 0, count, func(x int64) int64 { return int64(bits.OnesCount64(uint64(x))) }),
		unary("bitlen", 0, count, func(x int64) int64 { return int64(bits.Len64(uint64(x))) }),
		unary("isqrt", 0, root, integer.Sqrt),
		inBase("valuation", 3, rareOperands, integer.Valuation),
		inBase("digitsum", decimal, rareOperands, integer.DigitSum),
		unary("leastfactor", rareOperands, same, integer.LeastFactor),
		unary("factors", rareOperands, count, integer.Factors),
		unary("distinctfactors", rareOperands, count, integer.DistinctFactors),
		unary("primecount", rareOperands, same, integer.PrimeCount),
	}
}

package op

import (
	"math/big"

	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// UpTo is the name of the operator that cuts a set off.
const (
	UpTo      Name = "upto"
	Fibonacci Name = "fibonacci"
	Powers    Name = "powers"
)

func upTo() *Op { return &Op{Name: UpTo, Class: Special, Arity: 2, Level: syntax.UpToLevel} }

func divisors() *Op { return &Op{Name: "divisors", Class: BuiltinSet, Arity: 1, Set: divisorsOf} }

func divisorsOf(a *number.Arithmetic, at syntax.Pos, x int64) set.Set {
	return set.Of(set.Divisors(a, a.Small(at, x)))
}

func digits() *Op { return &Op{Name: "digits", Class: BuiltinSet, Arity: 1, Set: digitsOf} }

func digitsOf(a *number.Arithmetic, _ syntax.Pos, x int64) set.Set {
	const base = 10
	var seen uint
	if x >= 0 {
		for seen = 1 << (x % base); x > 0; x /= base {
			seen |= 1 << (x % base)
		}
	} else {
		for _, digit := range new(big.Int).Abs(a.Big(x)).String() {
			seen |= 1 << (digit - '0')
		}
	}
	a.Step(base)
	members := make([]int64, 0, base)
	for digit := range int64(base) {
		if seen>>digit&1 == 1 {
			members = append(members, digit)
		}
	}
	return set.Of(members)
}

// sequence is the record of a set with no end and no argument.
func sequence(name Name, members func(at syntax.Pos) set.Set) *Op {
	makeSet := func(_ *number.Arithmetic, at syntax.Pos, _ int64) set.Set { return members(at) }
	return &Op{Name: name, Class: BuiltinSet, Set: makeSet, Endless: true}
}

func primes() *Op { return sequence("primes", set.Primes) }

func squares() *Op {
	term := func(k int64) int64 { return k * k }
	exact := func(k *big.Int) *big.Int { return new(big.Int).Mul(k, k) }
	return sequence("squares", func(at syntax.Pos) set.Set { return set.Polynomial(at, term, exact) })
}

func cubes() *Op {
	term := func(k int64) int64 { return k * k * k }
	exact := func(k *big.Int) *big.Int {
		square := new(big.Int).Mul(k, k)
		return square.Mul(square, k)
	}
	return sequence("cubes", func(at syntax.Pos) set.Set { return set.Polynomial(at, term, exact) })
}

func triangular() *Op {
	term := func(k int64) int64 { return k * (k + 1) / 2 }
	exact := func(k *big.Int) *big.Int {
		twice := new(big.Int).Mul(k, k)
		twice.Add(twice, k)
		return twice.Rsh(twice, 1)
	}
	return sequence("triangular", func(at syntax.Pos) set.Set { return set.Polynomial(at, term, exact) })
}

func fibonacci() *Op {
	next := func(_ int64, previous, latest *big.Int) *big.Int { return previous.Add(previous, latest) }
	return sequence(Fibonacci, func(syntax.Pos) set.Set { return set.Exponential(next) })
}

func factorials() *Op {
	next := func(k int64, previous, latest *big.Int) *big.Int { return previous.Mul(latest, big.NewInt(k)) }
	return sequence("factorials", func(syntax.Pos) set.Set { return set.Exponential(next) })
}

func powers() *Op {
	return &Op{Name: Powers, Class: BuiltinSet, Arity: 1, Set: powersOf, Endless: true}
}

func powersOf(a *number.Arithmetic, at syntax.Pos, base int64) set.Set {
	base = a.Small(at, base)
	if base < 1 {
		a.Fail(at, "powers needs a base of at least 1, not %d", base)
	}
	if base <= 1 {
		return set.Of([]int64{1})
	}
	factor := big.NewInt(base)
	return set.Exponential(func(_ int64, previous, latest *big.Int) *big.Int { return previous.Mul(latest, factor) })
}

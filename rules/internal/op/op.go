// Package op is the table of the rule language's operators and built-in names.
//
// Each has one record, which says how it is written and how it is evaluated.
// The parser, the checker and both evaluators read the record. A new function of
// numbers needs a Name, an Arity and Exact, and a line in [All]. Quick and Lanes
// only make it faster.
package op

import (
	"cmp"
	"math/big"

	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// All is the table.
func All() Table {
	return Table{
		or(), and(), not(), pick(),
		equal(), unequal(), less(), atMost(), greater(), atLeast(), in(), notIn(),
		add(), subtract(), multiply(), negate(), abs(),
		divide(), remainder(), ceilDiv(), valuation(), digitSum(),
		power(), shiftLeft(), shiftRight(), sqrt(),
		bitOr(), xor(), bitAnd(), popCount(), bitLen(), nimMul(),
		minimum(), maximum(), gcd(), size(), sum(), nimSum(),
		upTo(), divisors(), digits(),
		primes(), squares(), cubes(), triangular(), fibonacci(), factorials(), powers(),
	}
}

// A Name identifies an operator. Fingerprints spell it out, so it must never
// change. There is a constant for each name that another package treats specially.
type Name string

// A Class says which fields of a record evaluate it.
type Class int

// The classes.
const (
	// Arithmetic makes a number from one or two, by Exact and Quick.
	Arithmetic Class = iota
	// Comparison holds if its sides stand in an order that it Accepts.
	Comparison
	// Aggregate makes a number from a set by OfSet, or from several numbers by Combine.
	Aggregate
	// BuiltinSet makes a set from one number or none, by Set.
	BuiltinSet
	// Special skips arguments or takes a set apart, so each evaluator has a case for it.
	Special
)

// Variadic is the arity of a function of one or more arguments.
const Variadic = -1

// An Op is the record of an operator or a built-in name.
type Op struct {
	Name  Name
	Class Class
	Arity int

	// Level is how tightly an operator binds. A built-in name has none.
	Level syntax.Level
	// Spelling is how it is written, if that is not its name.
	Spelling string
	// Aliases are further spellings.
	Aliases []string

	// Exact evaluates at any size, and records any fault in a. It must not change
	// x or y. With one argument, y means nothing.
	Exact func(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64
	// Quick, if set, does the common cases in 64 bits. It must decline an argument
	// or a result below [number.Least], and whatever is a fault.
	Quick func(x, y int64) (result int64, ok bool)
	// Lanes, if set, evaluates columns faster than a loop over Quick does.
	Lanes lane.Loop

	Accepts Order

	// OfSet gets a set with an end, whose members have width numbers each.
	OfSet func(a *number.Arithmetic, at syntax.Pos, s set.Set, width int) int64
	// Combine is needed if the arity is Variadic.
	Combine func(a *number.Arithmetic, at syntax.Pos, x, y int64) int64
	// TakesTuples says that OfSet allows a width above 1.
	TakesTuples bool

	Set func(a *number.Arithmetic, at syntax.Pos, x int64) set.Set
	// Endless says that the set has no end. Its members must then be at least 1.
	Endless bool
}

const (
	// QuickSteps is the cost of a call of Quick.
	QuickSteps = 2
	// exactSteps is the cost of making big integers, beside the work on their words.
	exactSteps = 20
	// wordPairsPerStep is how many products of two words count as a step.
	wordPairsPerStep = 16
)

// Apply evaluates an operator of the class Arithmetic.
func (o *Op) Apply(a *number.Arithmetic, at syntax.Pos, x, y int64) int64 {
	if o.Quick != nil {
		if result, ok := o.Quick(x, y); ok {
			a.Steps += QuickSteps
			return result
		}
	}
	return o.ApplyExact(a, at, x, y)
}

// ApplyExact is Apply without a try in 64 bits.
func (o *Op) ApplyExact(a *number.Arithmetic, at syntax.Pos, x, y int64) int64 {
	return exactly(a, at, o.Exact, x, y)
}

type exactFunc = func(a *number.Arithmetic, at syntax.Pos, x, y *big.Int) int64

func exactly(a *number.Arithmetic, at syntax.Pos, exact exactFunc, x, y int64) int64 {
	if a.Err != nil {
		return 0
	}
	bigX := a.Big(x)
	bigY := a.Big(y)
	size := words(bigX, bigY)
	a.Step(exactSteps + size + size*size/wordPairsPerStep)
	return exact(a, at, bigX, bigY)
}

func words(x, y *big.Int) int64 { return int64(len(x.Bits()) + len(y.Bits())) }

// Loop evaluates the operator in columns. It is nil if the operator has no way to.
func (o *Op) Loop() lane.Loop {
	if o.Lanes == nil && o.Quick != nil {
		return lane.General(o.Quick)
	}
	return o.Lanes
}

// Written is how the operator is written in a rule.
func (o *Op) Written() string { return cmp.Or(o.Spelling, string(o.Name)) }

// A Table is a list of records.
type Table []*Op

// Named is the record of one of this package's constants.
func (t Table) Named(name Name) *Op {
	return t.find(func(o *Op) bool { return o.Name == name })
}

// Builtin is the record of a built-in name in lower case, or nil.
func (t Table) Builtin(name string) *Op {
	return t.find(func(o *Op) bool { return o.Level == syntax.NoLevel && o.Written() == name })
}

// Operator is the record of an operator that the parser has read, with so many operands.
func (t Table) Operator(spelling string, operands int) *Op {
	return t.find(func(o *Op) bool {
		return o.Level != syntax.NoLevel && o.Arity == operands && o.Written() == spelling
	})
}

func (t Table) find(matches func(*Op) bool) *Op {
	for _, o := range t {
		if matches(o) {
			return o
		}
	}
	return nil
}

// Builtins lists the built-in names.
func (t Table) Builtins() []string {
	var names []string
	for _, o := range t {
		if o.Level == syntax.NoLevel {
			names = append(names, o.Written())
		}
	}
	return names
}

// Grammar tells the parser of the operators.
func (t Table) Grammar() syntax.Grammar {
	grammar := make(syntax.Grammar, 0, len(t))
	for _, o := range t {
		if o.Level != syntax.NoLevel {
			grammar = append(grammar, syntax.Operator{Spelling: o.Written(), Aliases: o.Aliases, Level: o.Level})
		}
	}
	return grammar
}

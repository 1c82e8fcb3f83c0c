// Package formula holds a law as a small program in integers, which can be
// evaluated, or printed in another language.
//
// A Func is plain data: a list of cases, each a tree of operators. Func.Compile
// checks the trees against the table of operators and turns them into closures,
// which a Program then runs.
package formula

import "errors"

// ErrTooLarge is wrapped by the error for arguments at which a sound formula would take too long, or
// give a number beyond 64 bits.
var ErrTooLarge = errors.New("too large for the formula")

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
//	== != < <= and     only in an If, and only those there
//	min max abs popcount bitlen isqrt gcd
//	nimmul             the nim product
//	valuation          how often Args[1] divides Args[0]; 0 for 0
//	digitsum           of Args[0] in the base Args[1]
//	leastfactor        the least prime factor; 0 and 1 are their own
//	factors            how many prime factors there are; distinctfactors counts each once
//	primecount         how many primes are at most Args[0]
//	at                 Table[Args[0]]
//	rank               how many of the ascending Table are at most Args[0]
//	side               the sign of Args[0] − Args[1]·√Args[2]
//	self               the Func itself
//	again              the same, as a whole Then; it is a loop, and may go on far longer
//	call               the Expr's own Func, within which self is that one
//
// A law for any number of heaps also has a list; see [Program.EvalList]. These give a list,
// all but the first from the list Args[0]:
//
//	list               the one that was given
//	sorted reversed
//	nonzero            without its zeros
//	gaps               each member less the one before, and the first as it is
//	alternate          every second member, from the index Value
//	each               Args[1] for each member, in which member is that, and place its index from 1
//
// These give a number for the list Args[0], and 0 for an empty one:
//
//	size sum nimsum least largest
//	item               the member with the index Value, or 0 if there is none
//	count              how many members equal Args[1]
//	unpaired           how many numbers occur an odd number of times
//	columns            has a 1 in each binary column where Args[1] does not divide the number of ones
type Expr struct {
	Op    string
	Args  []*Expr
	Value int64
	Table []int64
	Func  Func
}

// Eval applies the function to arguments from 0 to Reach. It panics with the
// error that Compile or Program.Eval would return, so that a malformed Func
// never passes for the value 0. It compiles f at every call: use Compile to get
// the error, or to evaluate a Func many times.
func (f Func) Eval(args ...int64) int64 {
	program, err := f.Compile()
	if err != nil {
		panic(err)
	}
	value, err := program.Eval(args...)
	if err != nil {
		panic(err)
	}
	return value
}

package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// mostDepth bounds the calls of self within one another, so that a recursion
// without end is an error and not a stack overflow. A recurrence on binary
// digits needs about 60.
const mostDepth = 100_000

// mostRounds bounds the loop of again to about a second.
const mostRounds = 1 << 24

// A Program is a Func that has been checked and is ready to run. Several
// goroutines may use one at once.
type Program struct {
	branches  []branch
	arguments int // one more than the largest index that is read
}

// A branch is a compiled Case. The last has no test.
type branch struct {
	test, result step
	// again, in place of result, has the arguments of the next round.
	again []step
}

// A step is a compiled Expr.
type step func(c *call) (int64, error)

// A call is one application of a Program.
type call struct {
	args, list []int64
	depth      int
	// These are for the innermost "each".
	member, place int64
}

// Compile checks f and prepares it to be evaluated. An unknown operator, an
// operator with the wrong number of arguments, and a last case with an If are
// errors, even in a case that is never reached.
func (f Func) Compile() (*Program, error) {
	if len(f) == 0 {
		return nil, errors.New("the formula has no cases: give it one without an If")
	}
	c := compiler{operators: operators(), program: &Program{}, fewestPassed: math.MaxInt}
	for i, each := range f {
		compiled, err := c.branch(each, i == len(f)-1)
		if err != nil {
			return nil, fmt.Errorf("case %d of the formula: %w", i+1, err)
		}
		c.program.branches = append(c.program.branches, compiled)
	}
	if c.fewestPassed < c.program.arguments {
		return nil, fmt.Errorf("the formula reads %d arguments, but passes %d to self",
			c.program.arguments, c.fewestPassed)
	}
	return c.program, nil
}

// Eval applies the program to arguments from 0 to Reach, and ignores any that
// it does not read. Too few arguments, an index outside a table, a division by
// zero, a base below 2 and a recursion without end are errors.
func (p *Program) Eval(args ...int64) (int64, error) { return p.EvalList(nil, args...) }

// EvalList is Eval for a program that reads a list, which it neither keeps nor changes.
func (p *Program) EvalList(list []int64, args ...int64) (int64, error) {
	if len(args) < p.arguments {
		return 0, fmt.Errorf("the formula reads %d arguments, but was given %d", p.arguments, len(args))
	}
	value, err := p.run(&call{args: args, list: list})
	if err != nil {
		return 0, fmt.Errorf("the formula at %.80s: %w", fmt.Sprint(slices.Concat(list, args)), err)
	}
	return value, nil
}

func (p *Program) run(c *call) (int64, error) {
	var spare []int64
	for round := range mostRounds {
		b, err := p.choose(c)
		if err != nil {
			return 0, err
		}
		if b.result != nil {
			return b.result(c)
		}
		if round < 2 || len(spare) != len(b.again) { // the first arguments are the caller's
			spare = make([]int64, len(b.again))
		}
		if err := evaluateAll(b.again, c, spare); err != nil {
			return 0, err
		}
		c.args, spare = spare, c.args
	}
	return 0, fmt.Errorf("%w: its recurrence takes more than %d steps", ErrTooLarge, mostRounds)
}

// choose finds the first branch whose test holds.
func (p *Program) choose(c *call) (*branch, error) {
	for i := range p.branches {
		b := &p.branches[i]
		if b.test == nil {
			return b, nil
		}
		holds, err := b.test(c)
		if err != nil || holds != 0 {
			return b, err
		}
	}
	return nil, errors.New("the program is empty: Func.Compile makes one")
}

type compiler struct {
	operators    map[string]operator
	program      *Program
	fewestPassed int // the fewest arguments that any self is given
	isInEach     bool
}

func (c *compiler) branch(each Case, last bool) (branch, error) {
	if last && each.If != nil {
		return branch{}, errors.New("the last case must have no If")
	}
	var b branch
	var err error
	if each.Then != nil && each.Then.Op == "again" {
		c.fewestPassed = min(c.fewestPassed, len(each.Then.Args))
		b.again, err = c.exprs(each.Then.Args)
	} else {
		b.result, err = c.expr(each.Then)
	}
	if err != nil || each.If == nil {
		return b, err
	}
	b.test, err = c.expr(each.If)
	return b, err
}

func (c *compiler) expr(e *Expr) (step, error) {
	if e == nil {
		return nil, errors.New("an expression is missing")
	}
	op, ok := c.operators[e.Op]
	if !ok {
		return c.reduction(e)
	}
	if op.operands != anyNumber && op.operands != len(e.Args) {
		return nil, fmt.Errorf("%q has %d Args, and needs %d", e.Op, len(e.Args), op.operands)
	}
	operands, err := c.exprs(e.Args)
	if err != nil {
		return nil, err
	}
	return op.compile(c, e, operands)
}

func (c *compiler) exprs(all []*Expr) ([]step, error) {
	steps := make([]step, len(all))
	for i, e := range all {
		compiled, err := c.expr(e)
		if err != nil {
			return nil, err
		}
		steps[i] = compiled
	}
	return steps, nil
}

package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/internal/integer"
)

// An operator is what one value of Expr.Op means.
type operator struct {
	operands int // how many Args it takes, or anyNumber
	compile  func(c *compiler, e *Expr, operands []step) (step, error)
}

const anyNumber = -1

// operators is the table of all operators. The comment on Expr lists them for
// users, and each language in reports/internal/code spells them.
func operators() map[string]operator {
	return map[string]operator{
		"number":    {operands: 0, compile: compileNumber},
		"argument":  {operands: 0, compile: compileArgument},
		"+":         binary(func(x, y int64) (int64, error) { return x + y, nil }),
		"-":         binary(func(x, y int64) (int64, error) { return x - y, nil }),
		"*":         binary(func(x, y int64) (int64, error) { return x * y, nil }),
		"xor":       binary(func(x, y int64) (int64, error) { return x ^ y, nil }),
		"&":         binary(func(x, y int64) (int64, error) { return x & y, nil }),
		"|":         binary(func(x, y int64) (int64, error) { return x | y, nil }),
		"/":         binary(quotient),
		"%":         binary(remainder),
		"==":        binary(func(x, y int64) (int64, error) { return truth(x == y), nil }),
		"!=":        binary(func(x, y int64) (int64, error) { return truth(x != y), nil }),
		"<":         binary(func(x, y int64) (int64, error) { return truth(x < y), nil }),
		"<=":        binary(func(x, y int64) (int64, error) { return truth(x <= y), nil }),
		"and":       {operands: 2, compile: compileAnd},
		"min":       binary(func(x, y int64) (int64, error) { return min(x, y), nil }),
		"max":       binary(func(x, y int64) (int64, error) { return max(x, y), nil }),
		"abs":       unary(integer.Abs),
		"popcount":  unary(popcount),
		"bitlen":    unary(bitlen),
		"valuation": binary(valuation),
		"digitsum":  binary(digitSum),
		"at":        {operands: 1, compile: compileAt},
		"rank":      {operands: 1, compile: compileRank},
		"side":      {operands: 3, compile: compileSide},
		"self":      {operands: anyNumber, compile: compileSelf},
		"call":      {operands: anyNumber, compile: compileCall},
		"member":    {operands: 0, compile: compileMember},
		"place":     {operands: 0, compile: compileMember},

		"isqrt":           fallible(isqrt),
		"gcd":             binary(func(x, y int64) (int64, error) { return integer.GCD(x, y), nil }),
		"nimmul":          binary(nimProduct),
		"leastfactor":     unary(integer.LeastFactor),
		"factors":         unary(integer.Factors),
		"distinctfactors": unary(integer.DistinctFactors),
		"primecount":      fallible(primeCount),
	}
}

// unary is the operator that applies a function to its one operand.
func unary(apply func(x int64) int64) operator {
	return fallible(func(x int64) (int64, error) { return apply(x), nil })
}

// fallible is unary for a function that may fail.
func fallible(apply func(x int64) (int64, error)) operator {
	compile := func(_ *compiler, _ *Expr, operands []step) (step, error) {
		return func(c *call) (int64, error) {
			x, err := operands[0](c)
			if err != nil {
				return 0, err
			}
			return apply(x)
		}, nil
	}
	return operator{operands: 1, compile: compile}
}

// binary is the operator that applies a function to its two operands.
func binary(apply func(x, y int64) (int64, error)) operator {
	compile := func(_ *compiler, _ *Expr, operands []step) (step, error) {
		left, right := operands[0], operands[1]
		return func(c *call) (int64, error) {
			x, err := left(c)
			if err != nil {
				return 0, err
			}
			y, err := right(c)
			if err != nil {
				return 0, err
			}
			return apply(x, y)
		}, nil
	}
	return operator{operands: 2, compile: compile}
}

func compileNumber(_ *compiler, e *Expr, _ []step) (step, error) {
	value := e.Value
	return func(*call) (int64, error) { return value, nil }, nil
}

func compileArgument(c *compiler, e *Expr, _ []step) (step, error) {
	if e.Value < 0 || e.Value >= math.MaxInt32 {
		return nil, fmt.Errorf("there is no argument %d: they are counted from 0", e.Value)
	}
	index := int(e.Value)
	c.program.arguments = max(c.program.arguments, index+1)
	return func(c *call) (int64, error) { return c.args[index], nil }, nil
}

// compileAnd leaves out the second test where the first fails.
func compileAnd(_ *compiler, _ *Expr, operands []step) (step, error) {
	return func(c *call) (int64, error) {
		first, err := operands[0](c)
		if err != nil || first == 0 {
			return 0, err
		}
		second, err := operands[1](c)
		return truth(second != 0), err
	}, nil
}

func compileAt(_ *compiler, e *Expr, operands []step) (step, error) {
	table := e.Table
	if len(table) == 0 {
		return nil, errors.New(`"at" has no Table`)
	}
	return func(c *call) (int64, error) {
		index, err := operands[0](c)
		if err != nil {
			return 0, err
		}
		if index < 0 || index >= int64(len(table)) {
			return 0, fmt.Errorf("the index %d is outside a table of %d numbers", index, len(table))
		}
		return table[index], nil
	}, nil
}

func compileRank(_ *compiler, e *Expr, operands []step) (step, error) {
	table := e.Table
	if !slices.IsSorted(table) {
		return nil, errors.New(`the Table of "rank" must ascend`)
	}
	return func(c *call) (int64, error) {
		x, err := operands[0](c)
		count, _ := slices.BinarySearch(table, x+1)
		return int64(count), err
	}, nil
}

func compileSide(_ *compiler, _ *Expr, operands []step) (step, error) {
	return func(c *call) (int64, error) {
		var values [3]int64
		if err := evaluateAll(operands, c, values[:]); err != nil {
			return 0, err
		}
		return side(values[0], values[1], values[2]), nil
	}, nil
}

func compileSelf(c *compiler, _ *Expr, operands []step) (step, error) {
	c.fewestPassed = min(c.fewestPassed, len(operands))
	return invoke(c.program, operands), nil
}

func compileCall(_ *compiler, e *Expr, operands []step) (step, error) {
	program, err := e.Func.Compile()
	if err != nil {
		return nil, fmt.Errorf(`the Func of "call": %w`, err)
	}
	if len(operands) < program.arguments {
		return nil, fmt.Errorf(`the Func of "call" reads %d arguments, but gets %d`, program.arguments, len(operands))
	}
	return invoke(program, operands), nil
}

// invoke runs a program on the values of some operands.
func invoke(program *Program, operands []step) step {
	return func(outer *call) (int64, error) {
		if outer.depth == mostDepth {
			return 0, fmt.Errorf("self is called more than %d deep: it must lead to a case without it", mostDepth)
		}
		args := make([]int64, len(operands))
		if err := evaluateAll(operands, outer, args); err != nil {
			return 0, err
		}
		return program.run(&call{args: args, list: outer.list, depth: outer.depth + 1})
	}
}

func evaluateAll(operands []step, c *call, values []int64) error {
	for i, operand := range operands {
		value, err := operand(c)
		if err != nil {
			return err
		}
		values[i] = value
	}
	return nil
}

package subset

import (
	"cmp"

	"go.starlark.net/syntax"

	"github.com/sprague/sprague/rules/internal/number"
)

// mostShift keeps 1 << k within 64 bits.
const mostShift = 62

type operator func(m *machine, x, y value) value

func binaryOperator(token syntax.Token) operator {
	switch token {
	case syntax.PLUS:
		return add
	case syntax.MINUS:
		return subtract
	case syntax.STAR:
		return multiply
	case syntax.SLASHSLASH:
		return onIntegers(floorDivide)
	case syntax.PERCENT:
		return onIntegers(remainder)
	case syntax.AMP:
		return onIntegers(func(x, y int64) (int64, bool) { return x & y, true })
	case syntax.PIPE:
		return onIntegers(func(x, y int64) (int64, bool) { return x | y, true })
	case syntax.CIRCUMFLEX:
		return onIntegers(func(x, y int64) (int64, bool) { return x ^ y, true })
	case syntax.LTLT:
		return onIntegers(shiftLeft)
	case syntax.GTGT:
		return onIntegers(shiftRight)
	}
	return comparison(token)
}

func comparison(token syntax.Token) operator {
	switch token {
	case syntax.EQL:
		return func(m *machine, x, y value) value { return booleanValue(m.equal(x, y, mostNesting)) }
	case syntax.NEQ:
		return func(m *machine, x, y value) value { return booleanValue(!m.equal(x, y, mostNesting)) }
	case syntax.LT:
		return func(m *machine, x, y value) value { return booleanValue(m.compare(x, y) < 0) }
	case syntax.LE:
		return func(m *machine, x, y value) value { return booleanValue(m.compare(x, y) <= 0) }
	case syntax.GT:
		return func(m *machine, x, y value) value { return booleanValue(m.compare(x, y) > 0) }
	case syntax.GE:
		return func(m *machine, x, y value) value { return booleanValue(m.compare(x, y) >= 0) }
	case syntax.IN:
		return func(m *machine, x, y value) value { return booleanValue(m.contains(y, x)) }
	case syntax.NOT_IN:
		return func(m *machine, x, y value) value { return booleanValue(!m.contains(y, x)) }
	}
	return declineOperator
}

func declineOperator(m *machine, _, _ value) value { return m.decline() }

// checked is the result of arithmetic that may have failed.
func (m *machine) checked(x int64, ok bool) value {
	if !ok {
		return m.decline()
	}
	return integerValue(x)
}

func onIntegers(f func(x, y int64) (int64, bool)) operator {
	return func(m *machine, x, y value) value { return m.checked(f(m.integerOf(x), m.integerOf(y))) }
}

func add(m *machine, x, y value) value {
	if x.kind == integer {
		return m.checked(number.Add(x.at, m.integerOf(y)))
	}
	return m.concatenate(x, y)
}

// addInPlace is +=, which changes a list.
func addInPlace(m *machine, x, y value) value {
	if x.kind != list {
		return add(m, x, y)
	}
	extendList(m, x, y)
	return x
}

func subtract(m *machine, x, y value) value {
	return m.checked(number.Subtract(m.integerOf(x), m.integerOf(y)))
}

func multiply(m *machine, x, y value) value {
	switch {
	case x.kind != integer:
		return m.repeat(x, m.integerOf(y))
	case y.kind != integer:
		return m.repeat(y, x.at)
	}
	return m.checked(number.Multiply(x.at, y.at))
}

func floorDivide(x, y int64) (int64, bool) {
	if y == 0 || x < number.Least {
		return 0, false
	}
	return number.FloorDiv(x, y), true
}

func remainder(x, y int64) (int64, bool) {
	quotient, ok := floorDivide(x, y)
	return x - quotient*y, ok
}

func shiftLeft(x, places int64) (int64, bool) {
	if places < 0 || places > mostShift {
		return 0, false
	}
	return number.Multiply(x, 1<<places)
}

func shiftRight(x, places int64) (int64, bool) {
	if places < 0 || places > mostShift {
		return 0, false
	}
	return x >> places, true
}

// equal is ==, for values that nest no deeper than depth.
func (m *machine) equal(x, y value, depth int) bool {
	if !sameSequences(x, y) {
		if x.kind == span || x.kind == sum {
			m.decline()
		}
		return x == y
	}
	length := m.length(x)
	return length == m.length(y) && m.commonPrefix(x, y, depth) == length
}

// commonPrefix is the number of items at the start of two sequences that are equal.
func (m *machine) commonPrefix(x, y value, depth int) int {
	if depth == 0 {
		m.decline()
	}
	shorter := min(m.length(x), m.length(y))
	i := 0
	for i < shorter && m.step(1) && m.equal(m.at(x, i), m.at(y, i), depth-1) {
		i++
	}
	return i
}

// compare is -1, 0 or 1 as x is below, at or above y.
func (m *machine) compare(x, y value) int {
	for depth := mostNesting; sameSequences(x, y) && !m.declined; depth-- {
		i := m.commonPrefix(x, y, depth)
		if i == m.length(x) || i == m.length(y) {
			return cmp.Compare(m.length(x), m.length(y))
		}
		x = m.at(x, i)
		y = m.at(y, i)
	}
	return cmp.Compare(m.integerOf(x), m.integerOf(y))
}

func (m *machine) contains(sequence, x value) bool {
	if sequence.kind == span { // the interpreter needs no loop for it
		m.decline()
	}
	for i := 0; i < m.length(sequence) && m.step(1); i++ {
		if m.equal(m.at(sequence, i), x, mostNesting) {
			return true
		}
	}
	return false
}

package subset

import (
	"math/bits"
	"slices"
)

// mostRangeEnd keeps the arithmetic of a range within 64 bits.
const mostRangeEnd = 1 << 61

// A builtin gets its arguments, and may leave anything on the stack above them.
type builtin func(m *machine, args []value) value

// builtinNamed is the function that takes so many arguments.
func builtinNamed(name string, count int) builtin {
	switch {
	case name == "split":
		return func(m *machine, args []value) value { return m.store(sum, args) }
	case name == "zip" && count > 0:
		return zip
	case name == "min":
		return extreme(-1)
	case name == "max":
		return extreme(1)
	case name == "range" && count >= 1 && count <= 3:
		return makeRange
	}
	apply, ok := builtinsOfOne()[name]
	if !ok || count != 1 {
		return func(m *machine, _ []value) value { return m.decline() }
	}
	return func(m *machine, args []value) value { return apply(m, args[0]) }
}

func builtinsOfOne() map[string]func(*machine, value) value {
	return map[string]func(*machine, value) value{
		"abs":       abs,
		"all":       func(m *machine, v value) value { return booleanValue(!m.hasItemThatIs(false, v)) },
		"any":       func(m *machine, v value) value { return booleanValue(m.hasItemThatIs(true, v)) },
		"bool":      func(m *machine, v value) value { return booleanValue(m.truth(v)) },
		"enumerate": enumerate,
		"int":       toInteger,
		"len":       func(m *machine, v value) value { return integerValue(int64(m.length(v))) },
		"list":      func(m *machine, v value) value { return m.list(m.pop(m.pushItems(v))) },
		"reversed":  reversed,
		"sorted":    sorted,
		"tuple":     (*machine).asTuple,
	}
}

// listMethod is a method of lists that takes one argument.
func listMethod(name string) operator {
	switch name {
	case "append":
		return appendToList
	case "extend":
		return extendList
	}
	return declineOperator
}

func appendToList(m *machine, receiver, item value) value {
	m.extend(receiver, []value{item})
	return value{kind: none}
}

func extendList(m *machine, receiver, sequence value) value {
	m.extend(receiver, m.pop(m.pushItems(sequence)))
	return value{kind: none}
}

func abs(m *machine, v value) value {
	if m.integerOf(v) < 0 {
		return subtract(m, integerValue(0), v)
	}
	return v
}

func toInteger(m *machine, v value) value {
	if v.kind == boolean {
		return integerValue(v.at)
	}
	return integerValue(m.integerOf(v))
}

func (m *machine) hasItemThatIs(truth bool, sequence value) bool {
	for i := 0; i < m.length(sequence) && m.step(1); i++ {
		if m.truth(m.at(sequence, i)) == truth {
			return true
		}
	}
	return false
}

// extreme is max for an order of 1, and min for -1.
func extreme(order int) builtin {
	return func(m *machine, candidates []value) value {
		if len(candidates) == 1 {
			candidates = m.pop(m.pushItems(candidates[0]))
		}
		if len(candidates) == 0 {
			return m.decline()
		}
		best := candidates[0]
		for _, candidate := range candidates[1:] {
			if m.compare(candidate, best) == order {
				best = candidate
			}
		}
		return best
	}
}

func makeRange(m *machine, args []value) value {
	numbers := [...]int64{0, 0, 1} // the start, the end and the step
	given := numbers[:]
	if len(args) == 1 {
		given = numbers[1:]
	}
	for i, arg := range args {
		given[i] = m.integerOf(arg)
		if given[i] < -mostRangeEnd || given[i] > mostRangeEnd {
			return m.decline()
		}
	}
	start := numbers[0]
	distance := numbers[1] - start
	step := numbers[2]
	var length int64
	switch {
	case step == 0:
		return m.decline()
	case step > 0 && distance > 0:
		length = (distance-1)/step + 1
	case step < 0 && distance < 0:
		length = (distance+1)/step + 1
	}
	v := value{kind: span, length: int32(m.narrow(length)), at: int64(len(m.numbers))}
	m.numbers = append(m.numbers, start, step)
	return v
}

func reversed(m *machine, sequence value) value {
	items := m.pop(m.pushItems(sequence))
	slices.Reverse(items)
	return m.list(items)
}

func sorted(m *machine, sequence value) value {
	items := m.pop(m.pushItems(sequence))
	if m.step(len(items) * bits.Len(uint(len(items)))) {
		slices.SortStableFunc(items, m.compare)
	}
	return m.list(items)
}

func enumerate(m *machine, sequence value) value {
	base := len(m.stack)
	for i := 0; i < m.length(sequence) && m.step(2); i++ {
		m.push(m.tuple([]value{integerValue(int64(i)), m.at(sequence, i)}))
	}
	return m.list(m.pop(base))
}

func zip(m *machine, sequences []value) value {
	shortest := m.length(sequences[0])
	for _, sequence := range sequences[1:] {
		shortest = min(shortest, m.length(sequence))
	}
	base := len(m.stack)
	for i := 0; i < shortest && m.step(1+len(sequences)); i++ {
		for _, sequence := range sequences {
			m.push(m.at(sequence, i))
		}
		m.push(m.tuple(m.pop(base + i)))
	}
	return m.list(m.pop(base))
}

package subset

import "slices"

// A kind is a type of Starlark, or a way to store one.
type kind uint8

const (
	invalid kind = iota // a variable that has not been assigned, or the result of declining
	none
	boolean
	integer
	row   // a tuple of integers alone, in numbers
	tuple // any other, in items
	sum   // what split returns, in items
	list  // its header is in lists
	span  // a range: its start and its step are in numbers
)

// A value of Starlark. Its contents are in a machine.
type value struct {
	kind   kind
	length int32 // of a sequence other than a list
	at     int64 // where the contents are, or the number itself
}

// A header is a list, whose items move as it grows.
type header struct {
	at, length, room int
	// locks counts the loops over the list, during which it may not change. A frozen list has one more.
	locks int
}

func integerValue(x int64) value { return value{kind: integer, at: x} }

func booleanValue(b bool) value {
	if b {
		return value{kind: boolean, at: 1}
	}
	return value{kind: boolean}
}

func (v value) isTuple() bool { return v.kind == row || v.kind == tuple }

// sameSequences reports whether x and y are both tuples or both lists.
func sameSequences(x, y value) bool {
	return x.isTuple() && y.isTuple() || x.kind == list && y.kind == list
}

func (m *machine) integerOf(v value) int64 {
	if v.kind != integer {
		return m.decline().at
	}
	return v.at
}

func (m *machine) truth(v value) bool {
	if v.kind == boolean || v.kind == integer || v.kind == none {
		return v.at != 0
	}
	return m.length(v) > 0
}

// length is that of a sequence.
func (m *machine) length(v value) int {
	switch v.kind {
	case row, tuple, span:
		return int(v.length)
	case list:
		return m.lists[v.at].length
	}
	m.decline()
	return 0
}

// at is an item of a sequence that is known to have it.
func (m *machine) at(v value, i int) value {
	switch v.kind {
	case row:
		return integerValue(m.numbers[int(v.at)+i])
	case span:
		return integerValue(m.numbers[v.at] + int64(i)*m.numbers[v.at+1])
	case list:
		return m.items[m.lists[v.at].at+i]
	}
	return m.items[int(v.at)+i]
}

func (m *machine) numbersOf(row value) []int64 { return m.numbers[row.at:][:row.length] }

func (m *machine) row(numbers []int64) value {
	if !m.step(1 + len(numbers)/numbersPerStep) {
		return value{}
	}
	v := value{kind: row, length: int32(len(numbers)), at: int64(len(m.numbers))}
	m.numbers = append(m.numbers, numbers...)
	return v
}

func (m *machine) tuple(items []value) value {
	at := len(m.numbers)
	for _, item := range items {
		if item.kind != integer {
			m.numbers = m.numbers[:at]
			return m.store(tuple, items)
		}
		m.numbers = append(m.numbers, item.at)
	}
	return value{kind: row, length: int32(len(items)), at: int64(at)}
}

// store copies the items of a tuple or a sum.
func (m *machine) store(k kind, items []value) value {
	v := value{kind: k, length: int32(len(items)), at: int64(len(m.items))}
	m.items = append(m.items, items...)
	return v
}

func (m *machine) list(items []value) value {
	m.lists = append(m.lists, header{at: len(m.items), length: len(items), room: len(items)})
	m.items = append(m.items, items...)
	return value{kind: list, at: int64(len(m.lists) - 1)}
}

// like makes a list if model is one, and else a tuple.
func (m *machine) like(model value, items []value) value {
	if model.kind == list {
		return m.list(items)
	}
	return m.tuple(items)
}

func (m *machine) asTuple(sequence value) value {
	if sequence.isTuple() {
		return sequence
	}
	return m.tuple(m.pop(m.pushItems(sequence)))
}

// lock adds to the locks of v, if it is a list.
func (m *machine) lock(v value, change int) {
	if v.kind == list {
		m.lists[v.at].locks += change
	}
}

// mayChange reports whether v is a list that may be changed, and declines otherwise.
func (m *machine) mayChange(v value) bool {
	if v.kind != list || m.lists[v.at].locks > 0 {
		m.decline()
	}
	return !m.declined
}

// extend adds items to the end of a list.
func (m *machine) extend(v value, items []value) {
	if !m.mayChange(v) {
		return
	}
	h := &m.lists[v.at]
	if h.length+len(items) > h.room {
		old := m.items[h.at:][:h.length]
		h.at = len(m.items)
		h.room = 2 * (h.length + len(items))
		m.items = slices.Grow(m.items, h.room)[:h.at+h.room]
		copy(m.items[h.at:], old)
	}
	h.length += copy(m.items[h.at+h.length:], items)
}

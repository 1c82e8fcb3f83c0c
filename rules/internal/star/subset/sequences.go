package subset

// indexOf is the place of an item, where a negative index counts from the end.
func (m *machine) indexOf(sequence, index value) (i int, ok bool) {
	length := int64(m.length(sequence))
	place := m.integerOf(index)
	if place < 0 {
		place += length
	}
	if place < 0 || place >= length {
		m.decline()
	}
	return int(place), !m.declined
}

func itemOf(m *machine, sequence, index value) value {
	i, ok := m.indexOf(sequence, index)
	if !ok {
		return value{}
	}
	return m.at(sequence, i)
}

func (m *machine) setItem(sequence, index, item value) {
	i, ok := m.indexOf(sequence, index)
	if ok && m.mayChange(sequence) {
		m.items[m.lists[sequence.at].at+i] = item
	}
}

func (m *machine) concatenate(x, y value) value {
	if x.kind == row && y.kind == row {
		if !m.step(1 + int(x.length+y.length)/numbersPerStep) {
			return value{}
		}
		joined := value{kind: row, length: x.length + y.length, at: int64(len(m.numbers))}
		m.numbers = append(m.numbers, m.numbersOf(x)...)
		m.numbers = append(m.numbers, m.numbersOf(y)...)
		return joined
	}
	if !sameSequences(x, y) {
		return m.decline()
	}
	base := m.pushItems(x)
	m.pushItems(y)
	return m.like(x, m.pop(base))
}

func (m *machine) repeat(sequence value, times int64) value {
	if !sequence.isTuple() && sequence.kind != list {
		return m.decline()
	}
	base := len(m.stack)
	for i := m.narrow(times); i > 0 && m.step(1); i-- {
		m.pushItems(sequence)
	}
	return m.like(sequence, m.pop(base))
}

// narrow is a count or an index, of which the interpreter takes only those of 32 bits.
func (m *machine) narrow(x int64) int {
	if x != int64(int32(x)) {
		m.decline()
		return 0
	}
	return int(x)
}

func (m *machine) slice(sequence, from, to, step value) value {
	length := m.length(sequence)
	by := 1
	if step.kind != none {
		by = m.narrow(m.integerOf(step))
	}
	// A slice runs from start up or down to end, which it leaves out.
	start := 0
	end := length
	if by < 0 {
		start = length - 1
		end = -1
	}
	least := min(start, end)
	most := max(start, end)
	start = min(max(m.bound(from, length, start), least), most)
	end = min(max(m.bound(to, length, end), least), most)

	if by == 0 || sequence.kind == span || m.declined {
		return m.decline()
	}
	if sequence.kind == row && by == 1 {
		return value{kind: row, length: int32(max(end-start, 0)), at: sequence.at + int64(start)}
	}
	base := len(m.stack)
	for i := start; (by > 0 && i < end || by < 0 && i > end) && m.step(1); i += by {
		m.push(m.at(sequence, i))
	}
	return m.like(sequence, m.pop(base))
}

// bound is one end of a slice.
func (m *machine) bound(written value, length, fallback int) int {
	if written.kind == none {
		return fallback
	}
	i := m.narrow(m.integerOf(written))
	if i < 0 {
		return i + length
	}
	return i
}

package lines

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/layers"
)

const (
	// An interval of more than longSpan columns is kept as such, if there are at most mostSpans.
	longSpan  = 64
	mostSpans = 4
)

// marks is some columns of a row. It costs nothing for the columns that it lacks, and little for a long interval.
type marks struct {
	words   bitset.Set
	touched []int // the words that are not 0
	spans   []interval
}

// An interval is the columns from up to but not including to.
type interval struct{ from, to int }

func (m *marks) clear() {
	for _, word := range m.touched {
		m.words[word] = 0
	}
	m.touched = m.touched[:0]
	m.spans = m.spans[:0]
}

// add puts in 64·word + j for the bits j of columns.
func (m *marks) add(word int, columns uint64) {
	if m.words[word] == 0 && columns != 0 {
		m.touched = append(m.touched, word)
	}
	m.words[word] |= columns
}

// addAll puts in an interval, and returns how many words that took.
func (m *marks) addAll(from, to int) (words int) {
	for i := range m.spans {
		if s := &m.spans[i]; from <= s.to && to >= s.from {
			*s = interval{from: min(from, s.from), to: max(to, s.to)}
			return 0
		}
	}
	if to-from > longSpan && len(m.spans) < mostSpans {
		m.spans = append(m.spans, interval{from: from, to: to})
		return 0
	}
	for word := from >> 6; word<<6 < to; word++ {
		m.add(word, layers.Between(from-word<<6, to-word<<6))
	}
	return (to - from) / 64
}

// word gives the columns of one word.
func (m *marks) word(word int) uint64 {
	columns := m.words[word]
	for _, s := range m.spans {
		columns |= layers.Between(s.from-word<<6, s.to-word<<6)
	}
	return columns
}

// after is the end of a long interval that has a column, or else that column.
func (m *marks) after(column int) int {
	for _, s := range m.spans {
		if column >= s.from && column < s.to {
			column = s.to
		}
	}
	return column
}

// nextGap is the first column from some column on that is not marked.
func (m *marks) nextGap(column int) int {
	for {
		column = m.after(column)
		if gaps := ^m.word(column>>6) >> (column & 63); gaps != 0 {
			return column + bits.TrailingZeros64(gaps)
		}
		column = column&^63 + 64
	}
}

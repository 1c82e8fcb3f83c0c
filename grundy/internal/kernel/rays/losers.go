package rays

import "github.com/sprague/sprague/grundy/internal/partial"

// Losers is a set of positions by their index. Where a ray runs along the
// rows each has few, and they are in List; otherwise each position has a bit.
type Losers struct {
	*partial.Table
	width  int
	starts []int // of each row, in List; nil if the positions are in Bits
}

func (l *Losers) listed() bool { return l.starts != nil }

// Next is the least member from i up to but not including end, or else end.
// Both lie in one row, or end just after it.
func (l *Losers) Next(i, end int) int {
	if l.starts == nil || i >= end { // a call of listed would keep Next from being inlined
		return l.Bits.Next(i, end)
	}
	for _, member := range l.List[l.starts[i/l.width]:] {
		if int(member) >= i {
			return min(int(member), end)
		}
	}
	return end
}

// add puts in a position beyond all the members.
func (l *Losers) add(i int) {
	if l.listed() {
		l.List = append(l.List, int64(i))
	} else {
		l.Bits.Add(i)
	}
}

// appendColumns adds to a list the columns of the members in a row; row -1 has none.
func (l *Losers) appendColumns(list []int, row int) []int {
	start := row * l.width
	end := start + l.width
	switch {
	case row < 0:
	case l.listed():
		for _, member := range l.List[l.starts[row]:] {
			if int(member) >= end {
				break
			}
			list = append(list, int(member)-start)
		}
	default:
		for i := l.Bits.Next(start, end); i < end; i = l.Bits.Next(i+1, end) {
			list = append(list, i-start)
		}
	}
	return list
}

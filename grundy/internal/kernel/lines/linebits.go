package lines

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/layers"
)

// lineBits has the lines on which a ray or a segment from the present row reaches a losing position.
type lineBits struct {
	*move
	lines bitset.Tiered
	line  int // that of column 0
	ends  []end
	// The losing positions of the rows from dropped up to but not including fed count.
	fed, dropped rowCursor
	// A segment counts those on each line, and reaches back over so many rows.
	counts []int32
	rows   int
}

// A rowCursor is a row with its heaps.
type rowCursor struct {
	row   int
	heaps []int64
}

// An end bounds the options of a ray: constant + coefficients·option is at least 0.
type end struct {
	constant     int64
	coefficients []int64
}

func lineBitsBytes(m *move) float64 {
	if m.length > 0 {
		return m.pencil.count * (countBytes + 1.0/8)
	}
	return m.pencil.count / 8
}

func newLineBits(g *grid, m *move) *lineBits {
	b := &lineBits{move: m, ends: m.ends(), lines: bitset.NewTiered(int(m.pencil.count) + 64)}
	b.fed.heaps = make([]int64, len(g.size))
	b.dropped.heaps = make([]int64, len(g.size))
	if m.length > 0 && m.length < int64(g.rows) {
		b.counts = make([]int32, int(m.pencil.count))
		b.rows = int(m.length) * g.rowOf(m.step)
	}
	return b
}

// ends gives those of a ray or a segment that do not hold all over the table.
func (m *move) ends() (ends []end) {
	for _, f := range m.bounds {
		e := end{constant: f.Constant}
		for c, first := range m.first {
			e.constant += f.Coefficient(c) * first
			e.coefficients = append(e.coefficients, f.Coefficient(c))
		}
		if f.Coefficient(m.along) < 0 && (e.constant < 0 || slices.Min(e.coefficients) < 0) {
			ends = append(ends, e)
		}
	}
	return ends
}

// moveOn makes the lines those of a ray that starts in a row.
func (s *sieve) moveOn(b *lineBits, row int) {
	for ; b.fed.row <= row; b.fed.row++ {
		s.count(b, &b.fed, 1)
	}
	for ; b.counts != nil && b.dropped.row <= row-b.rows; b.dropped.row++ {
		s.count(b, &b.dropped, -1)
	}
}

// count adds the losing positions of a row to their lines, or takes them off, and moves its heaps on.
func (s *sieve) count(b *lineBits, at *rowCursor, change int32) {
	source := s.losers.row(at.row, b.to)
	if source.count() > 0 {
		line := b.pencil.through(at.heaps)
		from, to := b.withinEnds(at.heaps, s.width)
		for i := range source.count() {
			losing := source.word(i)
			column := source.column(i)
			s.work += b.countWord(line+column, losing&layers.Between(from-column, to-column), change)
		}
	}
	s.nextRow(at.heaps)
}

// countWord is count for the lines first + j, for the bits j of a word. It returns the work.
func (b *lineBits) countWord(first int, losing uint64, change int32) int {
	if b.counts == nil {
		b.lines.AddWord(first>>6, losing<<(first&63))
		b.lines.AddWord(first>>6+1, losing>>(64-first&63))
		return wordWork
	}
	for rest := losing; rest != 0; rest &= rest - 1 {
		line := first + bits.TrailingZeros64(rest)
		b.counts[line] += change
		b.lines.Add(line)
		if b.counts[line] == 0 {
			b.lines.Remove(line)
		}
	}
	return wordWork * bits.OnesCount64(losing)
}

// withinEnds is the columns of a row that are not beyond the end of the ray.
func (b *lineBits) withinEnds(heaps []int64, width int) (from, to int) {
	to = width
	last := len(heaps) - 1
	for _, e := range b.ends {
		base := e.constant
		for c, x := range heaps[:last] {
			base += e.coefficients[c] * x
		}
		from, to = layers.Clip(from, to, base, e.coefficients[last])
	}
	return from, max(to, 0)
}

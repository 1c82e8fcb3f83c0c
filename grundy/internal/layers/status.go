package layers

import "math/bits"

// A Status tells, along a row, which positions are in the game and which have moves.
type Status struct {
	*Row
	// Only the columns from InsideFrom up to but not including InsideTo may be in the
	// game. Likewise for those that may have moves.
	InsideFrom, InsideTo int
	MovingFrom, MovingTo int

	outside, stops Union
}

// NewStatus returns an evaluator for a layer of so many heaps.
func NewStatus(l *Layer, heaps int) *Status {
	row := NewRow(l, heaps)
	return &Status{Row: row, outside: row.Union(l.Outside), stops: row.Union(l.Stops)}
}

// Bind starts the row of a position, for the columns from up to but not including to.
func (s *Status) Bind(p []int64, from, to int) {
	s.MoveTo(p)
	s.InsideFrom, s.InsideTo = s.outside.Trim(from, to)
	s.MovingFrom, s.MovingTo = s.stops.Trim(s.InsideFrom, s.InsideTo)
}

// IsPlain reports whether the intervals say all.
func (s *Status) IsPlain() bool { return s.outside.IsEmpty() && s.stops.IsEmpty() }

// IsInside reports whether the position in a column is in the game.
func (s *Status) IsInside(column int) bool {
	return column >= s.InsideFrom && column < s.InsideTo && !s.outside.Holds(column)
}

// IsStopped reports whether a stop holds at a position that is in the game.
func (s *Status) IsStopped(column int) bool {
	return column < s.MovingFrom || column >= s.MovingTo || s.stops.Holds(column)
}

// Inside has bit j set if the column 64·word + j is in the game.
func (s *Status) Inside(word int) uint64 {
	columns := Between(s.InsideFrom-word<<6, s.InsideTo-word<<6)
	return columns &^ s.outside.Filter(word, columns)
}

// Moving keeps those of the bits that Inside gave at which no stop holds.
func (s *Status) Moving(word int, inside uint64) uint64 {
	columns := inside & Between(s.MovingFrom-word<<6, s.MovingTo-word<<6)
	return columns &^ s.stops.Filter(word, columns)
}

// CountInside counts the positions of the game in the columns from up to but not including to.
func (s *Status) CountInside(from, to int) int {
	from = max(from, s.InsideFrom)
	to = min(to, s.InsideTo)
	if s.outside.IsEmpty() {
		return max(to-from, 0)
	}
	count := 0
	for word := from >> 6; word<<6 < to; word++ {
		count += bits.OnesCount64(s.Inside(word) & Between(from-word<<6, to-word<<6))
	}
	return count
}

// NextStop is a column, from some column on, before which no stop holds.
func (s *Status) NextStop(column int) int {
	if column < s.MovingFrom {
		return column
	}
	next := s.MovingTo
	for _, g := range s.stops.live {
		if g.To > column {
			next = min(next, g.From)
		}
	}
	return max(next, column)
}

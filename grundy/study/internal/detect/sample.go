package detect

import (
	"iter"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

// A Sample is a table as plain numbers. It has one or more coordinates, and
// each starts at 0.
type Sample struct {
	// Sizes has the number of values of each coordinate.
	Sizes []int64
	// Entries are in order, the last coordinate running fastest. A position that
	// is not in the game has law.Outside.
	Entries []int64
	// Outcomes says that the entries are 0 for a loss and 1 for a win.
	Outcomes bool
	// Edges are the slopes that bound cones of losing positions, steepest first,
	// if there are cones and all their slopes are known exactly.
	Edges []law.Quadratic
	// Parameters says that so many coordinates, the last, choose a game of a family.
	Parameters int
	// Closed, if set, says of each coordinate that the game has no position beyond the sample in it.
	Closed []bool
	// Brief says that only a very short formula is of use, as for the outcomes where the values have a law.
	Brief bool
	// Beyond, if set, knows entries outside the sample.
	Beyond Oracle
}

// An Oracle computes entries on demand.
type Oracle interface {
	// At reports false for a position that is out of quick reach.
	At(position []int64) (entry int64, ok bool)
	// Line has the values of the positions that differ from one only along an axis, as far as
	// they are in quick reach. It may be nil.
	Line(through []int64, axis int) *Sample
}

// heaps counts the coordinates that are no parameters.
func (s *Sample) heaps() int { return len(s.Sizes) - s.Parameters }

// least gives the least value that each coordinate has in the game.
func (s *Sample) least() []int64 {
	least := slices.Clone(s.Sizes)
	for position := range s.inGame() {
		for c, x := range position {
			least[c] = min(least[c], x)
		}
	}
	return least
}

// line copies the entries that differ from a position only along an axis.
func (s *Sample) line(through []int64, axis int) *Sample {
	line := NewSample(s.Sizes[axis:axis+1], s.Outcomes)
	position := slices.Clone(through)
	for x := range line.Entries {
		position[axis] = int64(x)
		line.Entries[x] = s.Entries[s.index(position)]
	}
	line.Trim()
	return line
}

// NewSample makes a sample in which no position is in the game yet.
func NewSample(sizes []int64, outcomes bool) *Sample {
	volume := 1
	for _, size := range sizes {
		volume *= int(size)
	}
	return &Sample{Sizes: sizes, Entries: slices.Repeat([]int64{law.Outside}, volume), Outcomes: outcomes}
}

// Set gives a position its entry.
func (s *Sample) Set(position []int64, entry int64) { s.Entries[s.index(position)] = entry }

// Trim shortens a sample of one coordinate to the end of the game, since what
// lies beyond could confirm nothing.
func (s *Sample) Trim() {
	if len(s.Sizes) > 1 {
		return
	}
	end := len(s.Entries)
	for end > 1 && s.Entries[end-1] == law.Outside {
		end--
	}
	s.Entries = s.Entries[:end]
	s.Sizes = []int64{int64(end)}
}

// Reach is how far all the coordinates go. Those in which the game ends are no bound.
func (s *Sample) Reach() int64 {
	least := slices.Max(s.Sizes)
	for c, size := range s.Sizes {
		if !s.isClosed(c) {
			least = min(least, size)
		}
	}
	return least - 1
}

// index is the place of a position in Entries. It is linear in the position.
func (s *Sample) index(position []int64) int64 {
	var index int64
	for i, x := range position {
		index = index*s.Sizes[i] + x
	}
	return index
}

// advance steps to the next position below sizes, and reports whether there is one.
func advance(position, sizes []int64) bool {
	for i := len(position) - 1; i >= 0; i-- {
		position[i]++
		if position[i] < sizes[i] {
			return true
		}
		position[i] = 0
	}
	return false
}

// inGame yields the positions of the game in order, with their entries. A
// position lasts until the next is yielded.
func (s *Sample) inGame() iter.Seq2[[]int64, int64] {
	return func(yield func([]int64, int64) bool) {
		position := make([]int64, len(s.Sizes))
		for _, entry := range s.Entries {
			if entry > law.Outside && !yield(position, entry) {
				return
			}
			advance(position, s.Sizes)
		}
	}
}

// crop copies the part of the sample that has the given smaller sizes.
func (s *Sample) crop(sizes []int64) *Sample {
	part := NewSample(sizes, s.Outcomes)
	part.Edges = s.Edges
	part.Parameters = s.Parameters
	part.Closed = s.Closed
	part.Brief = s.Brief
	part.Beyond = s.Beyond
	position := make([]int64, len(sizes))
	for i := range part.Entries {
		part.Entries[i] = s.Entries[s.index(position)]
		advance(position, sizes)
	}
	return part
}

// corner lists the entries whose coordinates are all below side.
func (s *Sample) corner(side int64) law.Corner {
	sizes := slices.Repeat([]int64{side}, len(s.Sizes))
	return law.Corner{Side: side, Entries: s.crop(sizes).Entries}
}

// head is the part that laws are fitted to. It keeps all of a closed coordinate, such as the days of a
// month, unless there is no other to cut but the longest.
func (s *Sample) head() *Sample {
	least := s.least()
	var cut []int
	longest := 0
	for c, size := range s.Sizes {
		if !s.isClosed(c) {
			cut = append(cut, c)
		}
		if size-least[c] > s.Sizes[longest]-least[longest] {
			longest = c
		}
	}
	if cut == nil {
		cut = []int{longest}
	}
	sizes := slices.Clone(s.Sizes)
	for _, c := range cut {
		sizes[c] = least[c] + (sizes[c]-least[c])/headDivisor(len(cut))
	}
	return s.crop(sizes)
}

func (s *Sample) isClosed(coordinate int) bool { return s.Closed != nil && s.Closed[coordinate] }

// headDivisor is the least divisor of each coordinate that leaves at most an
// eighth of the sample, so that seven times as much is left to test a law on.
func headDivisor(coordinates int) int64 {
	switch coordinates {
	case 1:
		return 8
	case 2:
		return 3
	}
	return 2
}

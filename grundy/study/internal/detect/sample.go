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

// Reach is how far all the coordinates go.
func (s *Sample) Reach() int64 { return slices.Min(s.Sizes) - 1 }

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

// head is the part that laws are fitted to.
func (s *Sample) head() *Sample {
	sizes := slices.Clone(s.Sizes)
	for i := range sizes {
		sizes[i] /= headDivisor(len(sizes))
	}
	return s.crop(sizes)
}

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

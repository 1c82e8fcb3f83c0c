package search

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
)

// A stretch is some positions in a row, and where their options lie in the memo. One
// whose options the engine must list itself has its own cell among them, which has no value.
type stretch struct {
	engine  *Engine
	axis    int
	p       game.Position
	start   int64 // the first coordinate along the axis
	count   int
	own     stride // the cells of the positions
	scratch *scratch

	singles [][longestRow]int // -1 for none
	spans   [][longestRow]span
	illegal []int // the cells of the positions that are not in the game

	done int // how many positions have a value
	read int // the cost of the latest of them, in cells
}

// A span is some cells of the memo, evenly spaced. It is small, as it passes from core to core.
type span struct {
	at        int
	by, count int32
}

// scratch is space that the stretches of a table share.
type scratch struct{ places, strides [longestRow]int64 }

// position is number i of the stretch. It lasts until the next call.
func (s *stretch) position(i int) game.Position {
	s.p[s.axis] = s.start + int64(i)
	return s.p
}

func (s *stretch) cell(i int) int { return s.own.at + i*s.own.by }

// list finds the options of count positions from p on, unless the game declines.
func (s *stretch) list(moves shape.Rows, p game.Position, count int) bool {
	s.p = append(s.p[:0], p...)
	s.start = p[s.axis]
	last := s.engine.memo.Index(s.position(count - 1))
	first := s.engine.memo.Index(s.position(0))
	s.count = count
	s.own = stride{at: first, by: (last - first) / max(count-1, 1)}
	s.singles = s.singles[:0]
	s.spans = s.spans[:0]
	s.illegal = s.illegal[:0]
	s.done = 0
	s.read = 0
	return last >= 0 && moves.List(s.p, s.axis, count, s.add) && s.findIllegal()
}

// findIllegal gives up at an error, which the engine will meet in its turn.
func (s *stretch) findIllegal() bool {
	legal := s.engine.game.Legal
	for i := 0; legal != nil && i < s.count; i++ {
		inside, err := legal(s.position(i))
		if err != nil {
			return false
		}
		if !inside {
			s.illegal = append(s.illegal, s.cell(i))
		}
		s.engine.meter.Advance()
	}
	return true
}

func (s *stretch) add(runs shape.Runs) {
	if len(runs.Step) == 0 {
		s.addSingles(runs)
	} else {
		s.addSpans(runs)
	}
}

// lengthen adds an element without clearing it, as it is about to be written.
func lengthen[T [longestRow]int | [longestRow]span](list []T) []T {
	return slices.Grow(list, 1)[:len(list)+1]
}

func (s *stretch) addSingles(runs shape.Runs) {
	s.singles = lengthen(s.singles)
	places := s.engine.memo.Indexes(runs.First, s.singles[len(s.singles)-1][:])
	for i, count := range runs.Count {
		switch {
		case count == 0:
			places[i] = -1
		case count < 0 || places[i] < 0:
			places[i] = s.cell(i)
		}
	}
}

func (s *stretch) addSpans(runs shape.Runs) {
	s.spans = lengthen(s.spans)
	spans := s.spans[len(s.spans)-1][:len(runs.Count)]
	sizes := s.engine.memo.Size
	places := runs.First[0]
	strides := runs.Step[0]
	for c := 1; c < len(sizes); c++ {
		places = addCoordinate(s.scratch.places[:len(spans)], places, sizes[c], runs.First[c])
		strides = addCoordinate(s.scratch.strides[:len(spans)], strides, sizes[c], runs.Step[c])
	}
	for i, count := range runs.Count {
		spans[i] = span{at: int(places[i]), by: int32(strides[i]), count: int32(count)}
		if count != 0 && (uint64(count) >= longestScan || strides[i] != int64(int32(strides[i]))) {
			spans[i] = s.unsure(i)
		}
	}
	for c, size := range sizes {
		if neverReaches(size, runs.First[c], runs.Step[c]) {
			continue
		}
		for i, count := range runs.Count {
			if count > 0 && !staysBelow(size, runs.First[c][i], runs.Step[c][i], int(spans[i].count)) {
				spans[i] = s.unsure(i)
			}
		}
	}
}

func (s *stretch) unsure(i int) span { return span{at: s.cell(i), count: 1} }

// addCoordinate sets sums to the places in a box with one more coordinate, and returns it.
func addCoordinate(sums, places []int64, size int64, coordinates []int64) []int64 {
	places = places[:len(sums)]
	coordinates = coordinates[:len(sums)]
	for i := range sums {
		sums[i] = places[i]*size + coordinates[i]
	}
	return sums
}

// neverReaches reports whether a coordinate of all runs starts below a size, and does not rise.
func neverReaches(size int64, first, step []int64) bool {
	step = step[:len(first)]
	most := size - 1
	var union int64
	for i, x := range first {
		union |= (most - x) | -step[i]
	}
	return union >= 0
}

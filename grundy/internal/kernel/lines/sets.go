package lines

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/cells"
)

const (
	// A run's sets get counts once starting them again has cost this many cells for each
	// window that was asked for, and freeRefills more.
	refillsPerWindow = 4
	freeRefills      = 1 << 12
	// lineBytes is the memory of a line beside its set.
	lineBytes = 24
)

// A family has, for each line of a run, the set of the values in its latest window.
type family struct {
	words  int // of a set
	stride int
	seen   []uint64 // the sets, end to end
	lines  []lineState

	// While windows only grow, a set needs no counts. Otherwise each line gets a bag.
	windows, refills int
	bags             []*bag
	bagBytes         float64
}

type lineState struct {
	cursor
	full int // how many words of the set are known to be full
}

func newFamily(lines, words, stride int) *family {
	return &family{words: words, stride: stride, seen: make([]uint64, lines*words), lines: make([]lineState, lines)}
}

func (f *family) set(line int) []uint64 { return f.seen[line*f.words : (line+1)*f.words] }

// cover makes the set of a line that of a window, and returns how many cells that took.
func cover[T cells.Cell](f *family, g []T, line int, w window) (work int) {
	state := &f.lines[line]
	wanted := cursor{far: w.far, end: w.near + f.stride}
	if f.bags != nil {
		b := f.bagOf(line)
		work = slide(b, g, f.stride, state.cursor, wanted)
		*state = lineState{cursor: wanted, full: b.fullWords()}
		return work
	}
	set := f.set(line)
	shrinks := state.end > 0 && (wanted.far > state.far || wanted.end < state.end)
	if shrinks || state.end == 0 {
		clear(set)
		set[0] = 1 << outside
		*state = lineState{cursor: cursor{far: w.far, end: w.far}}
	}
	work = mark(set, g, f.stride, wanted.far, state.far) + mark(set, g, f.stride, state.end, wanted.end)
	state.cursor = wanted
	for set[state.full] == math.MaxUint64 {
		state.full++
	}
	if shrinks {
		f.refills += work + f.words
	}
	return work
}

// weigh gives the lines bags, if their sets have had to start again too often.
func (f *family) weigh() {
	f.windows++
	if f.bags == nil && f.refills > refillsPerWindow*f.windows+freeRefills {
		f.bags = make([]*bag, len(f.lines))
	}
}

// mark adds to a set the values of the cells from up to but not including end, and counts them.
func mark[T cells.Cell](set []uint64, g []T, stride, from, end int) (count int) {
	for cell := from; cell < end; cell += stride {
		v := g[cell]
		set[v>>6] |= 1 << (v & 63)
		count++
	}
	return count
}

func (f *family) bagOf(line int) *bag {
	if f.bags[line] == nil {
		set := f.set(line)
		clear(set)
		f.lines[line] = lineState{}
		f.bags[line] = newBag(set)
		f.bagBytes += float64(64 * len(set) * countBytes)
	}
	return f.bags[line]
}

// A sheaf holds the values of a cone in one bag, with a window for each value of the variable across.
type sheaf struct {
	*bag
	cursors []cursor // by line
	// live has the lines whose cursors are not empty, and asked when each was last asked for.
	live, spare []int
	asked       []int
	turn        int
}

func newSheaf(lines, words int) *sheaf {
	return &sheaf{bag: newBag(make([]uint64, words)), cursors: make([]cursor, lines), asked: make([]int, lines)}
}

// coverCone makes the bag that of the options from a column, and returns how many steps that took.
func coverCone[T cells.Cell](s *sheaf, g []T, f *finder, column int) (work int) {
	s.turn++
	live := s.spare[:0]
	least, most := f.acrossAt(column)
	for i := least; i <= most; i++ {
		work += windowWork
		w, found := f.window(column, i)
		if !found {
			continue
		}
		line := f.line(column, i)
		wanted := cursor{far: w.far, end: w.near + f.stride}
		work += slide(s.bag, g, f.stride, s.cursors[line], wanted)
		s.cursors[line] = wanted
		s.asked[line] = s.turn
		live = append(live, line)
	}
	for _, line := range s.live {
		if s.asked[line] != s.turn {
			work += slide(s.bag, g, f.stride, s.cursors[line], cursor{})
			s.cursors[line] = cursor{}
		}
	}
	s.spare = s.live
	s.live = live
	return work
}

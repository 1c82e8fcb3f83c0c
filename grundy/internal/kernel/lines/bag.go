package lines

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// countBytes is the memory of a bag for each value.
const countBytes = 4

// A bag counts the values in some windows, and keeps the set of them.
type bag struct {
	counts []uint32
	// levels[0] is the set. Each further level has a bit for each full word of the
	// one before, and the last is one word.
	levels [][]uint64
}

// newBag takes over an empty set. The entry of a position outside the game is always in it.
func newBag(set []uint64) *bag {
	b := &bag{counts: make([]uint32, 64*len(set)), levels: [][]uint64{set}}
	for words := len(set); words > 1; {
		words = (words + 63) / 64
		b.levels = append(b.levels, make([]uint64, words))
	}
	b.add(outside)
	return b
}

func (b *bag) add(v int) {
	b.counts[v]++
	if b.counts[v] > 1 {
		return
	}
	for _, level := range b.levels {
		level[v>>6] |= 1 << (v & 63)
		v >>= 6
		if level[v] != math.MaxUint64 {
			return
		}
	}
}

func (b *bag) remove(v int) {
	b.counts[v]--
	if b.counts[v] > 0 {
		return
	}
	for _, level := range b.levels {
		wasFull := level[v>>6] == math.MaxUint64
		level[v>>6] &^= 1 << (v & 63)
		v >>= 6
		if !wasFull {
			return
		}
	}
}

// fullWords is the number of words of the set before the first that has a gap.
func (b *bag) fullWords() int {
	word := 0
	for i := len(b.levels) - 1; i > 0; i-- {
		word = word<<6 + bits.TrailingZeros64(^b.levels[i][word])
	}
	return word
}

// A cursor is the cells of a line from far up to but not including end. The zero cursor has none.
type cursor struct{ far, end int }

// slide changes what a bag holds of one line, and returns how many cells that took.
func slide[T cells.Cell](b *bag, g []T, stride int, from, to cursor) (work int) {
	for cell := from.far; cell < min(from.end, to.far); cell += stride {
		b.remove(int(g[cell]))
		work++
	}
	for cell := max(from.far, to.end); cell < from.end; cell += stride {
		b.remove(int(g[cell]))
		work++
	}
	for cell := to.far; cell < min(to.end, from.far); cell += stride {
		b.add(int(g[cell]))
		work++
	}
	for cell := max(to.far, from.end); cell < to.end; cell += stride {
		b.add(int(g[cell]))
		work++
	}
	return work
}

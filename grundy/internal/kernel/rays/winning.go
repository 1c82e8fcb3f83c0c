package rays

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/shape"
)

// winningLines are the lines of one ray on which it reaches a losing position.
// All further positions of such a line win.
type winningLines struct {
	lines
	first []int64 // the ray's first vector
	// Level 0 has a bit for each line. A bit of a further level says that a word
	// of the one below is full, so that a long run of lines is skipped at once.
	levels []bitset.Set
	line   int // through the current row's first position
}

func newWinningLines(l lines, ray shape.Ray) *winningLines {
	w := &winningLines{lines: l, first: ray.First}
	// A spare word ends every search for a free line.
	for n := int(Volume(l.extent)) + 64; n > 0; n /= 64 {
		w.levels = append(w.levels, bitset.New(n))
	}
	return w
}

func (w *winningLines) add(i int) {
	for _, level := range w.levels {
		level.Add(i)
		i >>= 6
		if level[i] != math.MaxUint64 {
			return
		}
	}
}

// nextFree is the first bit from i on that is clear in the level at a depth.
func (w *winningLines) nextFree(depth, i int) int {
	level := w.levels[depth]
	free := ^level[i>>6] >> (i & 63)
	if free != 0 {
		return i + bits.TrailingZeros64(free)
	}
	word := w.nextFree(depth+1, i>>6+1)
	return word<<6 + bits.TrailingZeros64(^level[word])
}

package rays

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/shape"
)

// winningLines are the lines of one ray on which it reaches a losing position.
// All further positions of such a line win.
type winningLines struct {
	lines
	first []int64 // the ray's first vector
	set   bitset.Tiered
	line  int // through the current row's first position
	// The lines from runFrom up to but not including runTo are the latest that were skipped.
	runFrom, runTo int
}

func newWinningLines(l lines, ray shape.Ray) *winningLines {
	return &winningLines{lines: l, first: ray.First, set: bitset.NewTiered(int(kernel.Volume(l.extent)))}
}

// nextFree is the first line from i on that has no losing position.
func (w *winningLines) nextFree(i int) int {
	if i < w.runFrom || i > w.runTo {
		w.runFrom = i
		w.runTo = i
	}
	w.runTo = w.set.NextGap(w.runTo)
	return w.runTo
}

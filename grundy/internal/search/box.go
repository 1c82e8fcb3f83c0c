package search

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

const (
	// Pages that stay untouched cost nothing, so an array may have this many
	// cells however few are wanted. Along one heap the touched ones lie together.
	spareCells        = 1 << 26
	spareCellsOneHeap = 1 << 30
	// An array that is at least this full takes less memory than a hash table.
	sparsestArray = 16
	// An array that is at least this full is tried even if memory is short.
	denseArray = 2
	// widening is the room to leave for cells of twice the width.
	widening = 2
)

// Reserve gives the engine an array for the positions up to corner, unless that
// would be far larger than the wanted number of positions. The hash table
// serves otherwise.
func (e *Engine) Reserve(corner game.Position, wanted float64) {
	otherLength := e.memo.Size != nil && len(e.memo.Size) != len(corner)
	if len(corner) == 0 || len(corner) != e.game.Width || otherLength {
		return
	}
	size := e.sizeFor(corner)
	volume := 1.0
	for _, n := range size {
		volume *= float64(uint64(n)) // n wraps at the largest heap
	}
	spare := float64(spareCells)
	if len(corner) == 1 {
		spare = spareCellsOneHeap
	}
	// A search that fills the array takes some steps for each cell.
	spare = min(spare, float64(e.meter.Left())/listingSteps)
	affordable := volume <= max(spare, sparsestArray*wanted) && e.meter.Fits(widening*volume) == nil
	if affordable || volume <= denseArray*wanted {
		_ = e.memo.Reserve(e.meter, size) // if it does not fit, the hash table will say so
	}
}

// sizeFor is the size of a box that is likely to hold all that play reaches
// from corner, and that holds the present box.
func (e *Engine) sizeFor(corner game.Position) []int64 {
	g := e.game
	longest := slices.Max(corner[:g.Heaps])
	size := make([]int64, len(corner))
	for c, most := range corner {
		isHeap := c < g.Heaps
		switch {
		case g.IsLast(c), isHeap && g.Unordered:
			most = max(most, longest)
		case !isHeap:
			most = max(most, 1) // most states are a switch
		}
		if e.memo.Size != nil {
			most = max(most, e.memo.Size[c]-1)
		}
		size[c] = most + 1
	}
	return size
}

// Stored returns a table that reads the engine's array directly, if that holds
// the box. Every position of the box must have been evaluated.
func (e *Engine) Stored(box game.Box) (game.Table, bool) {
	memo := &e.memo
	if e.game.Unordered || memo.Index(box.Most) < 0 {
		return game.Table{}, false
	}
	axis := box.LastAxis()
	at := func(p game.Position) (int64, error) {
		return decode(memo.Cells.At(memo.Index(p))), nil
	}
	read := func(p game.Position, entries []int64) {
		step := 1
		for _, size := range memo.Size[axis+1:] {
			step *= int(size)
		}
		memo.Cells.Read(entries, memo.Index(p), step, valued)
	}
	return game.Table{At: at, Read: read}, true
}

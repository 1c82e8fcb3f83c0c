package plan

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Pool is the positions that the parts of sums are drawn from: those of a box
// whose first so many coordinates ascend.
type Pool struct {
	Box       game.Box
	Ascending int
	// Passes, if set, keeps only some of those. Where is the same for a law, if it is linear.
	Passes func(game.Position) (bool, error)
	Where  *relation.Function
	// Value, for single positions, is that of those which count as losing.
	Value int64
	// Summand, if set, is wanted added up over the losing positions, should a law do the counting.
	Summand *relation.Function
}

// keeps is has, with the condition.
func (pool Pool) keeps(p game.Position) (bool, error) {
	if pool.Passes == nil || !pool.has(p) {
		return pool.has(p), nil
	}
	return pool.Passes(p)
}

// purpose is Listing where each position is visited.
func (pool Pool) purpose() Purpose {
	if pool.Passes != nil {
		return Listing
	}
	return Counting
}

// content is what a count of sums of so many parts needs.
func (pool Pool) content(parts int64) game.Content {
	if parts == 1 && pool.Value == 0 {
		return game.Outcomes
	}
	return game.Values
}

func (pool Pool) has(p game.Position) bool { return slices.IsSorted(p[:pool.Ascending]) }

// boxSize is the number of positions in the box, if that fits an int64.
func (pool Pool) boxSize() (size int64, ok bool) {
	product := uint64(1)
	for c, most := range pool.Box.Most {
		var high uint64
		high, product = bits.Mul64(product, uint64(most-pool.Box.Least[c])+1)
		if high != 0 || product > math.MaxInt64 {
			return 0, false
		}
	}
	return int64(product), true
}

// size is the number of positions, in a box whose own size fits.
func (pool Pool) size() int64 {
	if pool.Ascending < 2 {
		size, _ := pool.boxSize()
		return size
	}
	// Each row along the last ascending coordinate is counted from its end.
	axis := pool.Ascending - 1
	rowEnds := game.Box{Least: pool.Box.Start(), Most: pool.Box.Most}
	rowEnds.Least[axis] = rowEnds.Most[axis]
	var size int64
	p := rowEnds.Start()
	for more := true; more; more = rowEnds.Next(p) {
		if pool.has(p) {
			size += p[axis] - max(pool.Box.Least[axis], p[axis-1]) + 1
		}
	}
	return size
}

// sizeIn is the number of positions that are in the game, by a table that has NextLosing.
func (pool Pool) sizeIn(t game.Table) int64 {
	if t.CountInside == nil {
		return pool.size()
	}
	axis := pool.Box.LastAxis()
	rowEnds := game.Box{Least: pool.Box.Start(), Most: pool.Box.Most}
	rowEnds.Least[axis] = rowEnds.Most[axis]
	var size int64
	end := rowEnds.Start()
	start := rowEnds.Start()
	for more := true; more; more = rowEnds.Next(end) {
		if !pool.has(end) {
			continue
		}
		copy(start, end)
		start[axis] = pool.Box.Least[axis]
		if axis > 0 && axis < pool.Ascending {
			start[axis] = max(start[axis], end[axis-1])
		}
		size += t.CountInside(start, end[axis])
	}
	return size
}

// each visits the positions, until visit fails.
func (pool Pool) each(visit func(p game.Position) error) error {
	p := pool.Box.Start()
	for more := true; more; more = pool.Box.Next(p) {
		kept, err := pool.keeps(p)
		if kept && err == nil {
			err = visit(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

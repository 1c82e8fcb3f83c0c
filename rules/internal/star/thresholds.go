package star

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
)

const (
	// ordinaryConstant is the largest that any rule needs for its loops and slices. The check
	// of a game of any length has such small heaps that these would count as untested.
	ordinaryConstant = 2
	// maxThresholds keeps a table of a million numbers from being spelled out. The nearest matter most.
	maxThresholds = 100
)

// thresholds is the game's Thresholds: the constants above half of tested that moves and legal can reach.
func (r *runner) thresholds(g *grundy.Game, s *settings, tested int64) []grundy.Threshold {
	if tested == math.MaxInt64 {
		return nil
	}
	met := tested / 2
	if g.AnyLength {
		met = max(met, ordinaryConstant)
	}
	found := r.constantsAbove(met, s.moves)
	// Within the ranges that the file gives, the constants of legal are the edges of the board.
	found = append(found, r.constantsAbove(max(met, min(farthestRange(g), tested)), s.legal)...)

	from := func(c constant) int64 { return max(c.size, tested+1) }
	slices.SortStableFunc(found, func(a, b constant) int {
		return cmp.Or(cmp.Compare(from(a), from(b)), cmp.Compare(b.size, a.size))
	})
	found = slices.CompactFunc(found, func(a, b constant) bool { return from(a) == from(b) })

	var thresholds []grundy.Threshold
	for _, c := range found[:min(len(found), maxThresholds)] {
		thresholds = append(thresholds, grundy.Threshold{From: from(c), What: c.String()})
	}
	return thresholds
}

func farthestRange(g *grundy.Game) int64 {
	var farthest int64
	for _, c := range g.Coordinates {
		if c.Range != nil {
			farthest = max(farthest, c.Range.Max)
		}
	}
	return farthest
}

func (c constant) String() string {
	switch {
	case c.param == "":
		return fmt.Sprintf("the constant %.40s (%v)", c.value.String(), c.at)
	case c.isMember:
		return fmt.Sprintf("the member %v of the parameter %s", c.value, c.param)
	}
	return fmt.Sprintf("the parameter %s = %v", c.param, c.value)
}

package lane

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// listBelow is how far a stream is listed for the sake of a column; further
	// out, testing each lane alone is quicker.
	listBelow   = 1 << 22
	searchSteps = 8
	// lanesPerStep is for the lanes that the latest search serves.
	lanesPerStep = 2
)

// Member sets z to whether x is in s, or if want is false, to whether it is not.
func (b *Batch) Member(at syntax.Pos, s set.Set, x, z []int64, want bool) {
	a := b.arithmetic
	top := slices.Max(x)
	if s.Stream != nil && (top < listBelow || top <= s.Stream.Known()) {
		s = s.UpTo(a, top)
	}
	members := s.List
	if members == nil {
		for i := range x {
			z[i] = number.Truth(s.Has(a, at, x[i:i+1]) == want)
		}
		return
	}
	a.Steps += searchSteps + int64(len(x))/lanesPerStep
	// Lanes mostly ascend, so one search serves for several.
	next := 0 // the first member that is not below the lane
	for i, v := range x {
		if next > 0 && members[next-1] >= v || next < len(members) && members[next] < v {
			next, _ = slices.BinarySearch(members, v)
			a.Steps += searchSteps
		}
		found := next < len(members) && members[next] == v
		z[i] = number.Truth(found == want)
	}
}

package lasttake

import (
	"math"
	"slices"
	"sort"
)

// A step says that a heap has a value from a limit on. It is limit·2³² + value,
// which is also how a checkpoint holds it.
func newStep(limit int, value int32) int64 { return int64(limit)<<32 | int64(value) }

func stepLimit(step int64) int32 { return int32(step >> 32) }

func stepValue(step int64) int32 { return int32(step) }

// lastStep ends the steps of each heap, at a limit that is never reached.
const lastStep = math.MaxInt32 << 32

// Stairs holds the Grundy values of each heap under every limit. A heap keeps
// just the limits at which its value changes, which are few.
type Stairs struct {
	steps  []int64 // of all heaps, end to end
	starts []int   // of each heap's steps, and of the next
}

// NewStairs reads the list that Values makes.
func NewStairs(steps []int64) *Stairs {
	s := &Stairs{steps: steps, starts: []int{0}}
	for i, step := range steps {
		if step == lastStep {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

// Holds reports whether the steps could be those of n heaps.
func (s *Stairs) Holds(n int) bool {
	if len(s.starts) != n+1 || s.starts[n] != len(s.steps) {
		return false
	}
	impossible := func(step int64) bool { return stepValue(step) < 0 || int(stepValue(step)) > n }
	return !slices.ContainsFunc(s.steps, impossible)
}

// Value is the Grundy value of a heap from which at most limit may be taken.
func (s *Stairs) Value(heap, limit int64) int64 {
	steps := s.steps[s.starts[heap] : s.starts[heap+1]-1]
	climbed := sort.Search(len(steps), func(i int) bool { return int64(stepLimit(steps[i])) > max(limit, 0) })
	if climbed == 0 {
		return 0
	}
	return int64(stepValue(steps[climbed-1]))
}

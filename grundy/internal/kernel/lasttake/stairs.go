package lasttake

import (
	"math"
	"slices"
	"sort"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// Stairs holds the Grundy values of each heap under every limit. As the limit
// rises the value only climbs, so a heap keeps just the limits where it does.
type Stairs struct {
	steps  []int64 // limit·2³² + value; each heap's end with top
	starts []int   // of each heap's steps, and of the next
}

// top is a step at a limit that is never reached.
const top = math.MaxInt32 << 32

// NewStairs reads the list that Values makes.
func NewStairs(steps []int64) *Stairs {
	s := &Stairs{steps, []int{0}}
	for i, step := range steps {
		if step == top {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

// Holds reports whether the steps could be those of n heaps.
func (s *Stairs) Holds(n int) bool {
	return len(s.starts) == n+1 && s.starts[n] == len(s.steps) &&
		!slices.ContainsFunc(s.steps, func(step int64) bool { return int(uint32(step)) > n })
}

// Value is the Grundy value of a heap from which at most limit may be taken.
func (s *Stairs) Value(heap, limit int64) int64 {
	steps := s.steps[s.starts[heap] : s.starts[heap+1]-1]
	if i := sort.Search(len(steps), func(i int) bool { return steps[i]>>32 > limit }); i > 0 {
		return int64(int32(steps[i-1]))
	}
	return 0
}

// Values extends the steps in t.List to the heaps below n, in quadratic time.
func Values(m *meter.Meter, s shape.LastTake, t *partial.Table, n int) error {
	if err := m.Fits(40 * float64(n)); err != nil {
		return err
	}
	starts := NewStairs(t.List).starts
	// Each heap has a cursor at the limit that the current heap would leave it.
	type cursor struct {
		value, limit int32 // the limit of the step at next
		next         int
	}
	l, cursors := limits{LastTake: s}, make([]cursor, n)
	after, seen := make([]int32, n+1), make([]int32, n+2)
	for heap := range n {
		limit, err := l.after(int64(heap) + 1)
		if after[heap+1] = int32(max(min(limit, math.MaxInt32-1), 0)); err == nil && heap&0xff == 0 {
			if err = m.Tick(heap); err == nil {
				err = m.Fits(16 * float64(len(t.List)))
			}
		}
		if err != nil {
			return err
		}
		if heap == t.Done {
			steps, mex := t.List, int32(0)
			for take := 1; take <= heap; take++ {
				c := &cursors[heap-take]
				for c.limit <= after[take] {
					c.value, c.limit, c.next = int32(steps[c.next]), int32(steps[c.next+1]>>32), c.next+1
				}
				if seen[c.value] = int32(heap); c.value == mex {
					for seen[mex] == int32(heap) {
						mex++
					}
					steps = append(steps, int64(take)<<32|int64(mex))
				}
			}
			t.List, t.Done = append(steps, top), heap+1
			starts = append(starts, len(t.List))
		}
		cursors[heap] = cursor{limit: int32(t.List[starts[heap]] >> 32), next: starts[heap]}
	}
	return nil
}

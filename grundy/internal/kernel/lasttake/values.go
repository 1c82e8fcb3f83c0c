package lasttake

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// heapBytes is what a heap takes beside its steps: its cursor, start, limits and mark.
	heapBytes = 40
	// valuesTickMask ticks the meter once in 256 heaps, as each visits all the smaller ones.
	valuesTickMask = 1<<8 - 1
)

// A cursor stands in the stairs of a heap, at the limit that a move from the
// current heap would leave it. As the current heap grows, it only moves up.
type cursor struct {
	value int32
	limit int32 // of the step at next
	next  int
}

// Values extends the steps in t.List to the heaps below n, in quadratic time.
func Values(m *meter.Meter, s shape.LastTake, t *partial.Table, n int) error {
	if err := m.Fits(heapBytes * float64(n)); err != nil {
		return err
	}
	starts := NewStairs(t.List).starts
	l := limits{LastTake: s}
	cursors := make([]cursor, n)
	after := make([]int32, n+1) // the limit after each take
	seenAt := make([]int32, n+2)
	for heap := range n {
		limit, err := l.after(int64(heap) + 1)
		if err != nil {
			return err
		}
		after[heap+1] = int32(max(min(limit, math.MaxInt32-1), 0)) // short of lastStep
		if heap&valuesTickMask == 0 {
			if err := m.TickAndFit(heap, entryBytes*float64(len(t.List))); err != nil {
				return err
			}
		}
		if heap == t.Done {
			t.List = appendSteps(t.List, heap, cursors, after, seenAt)
			t.Done = heap + 1
			starts = append(starts, len(t.List))
		}
		first := starts[heap]
		cursors[heap] = cursor{limit: stepLimit(t.List[first]), next: first}
	}
	return nil
}

// appendSteps adds the steps of a heap. It allows one take after another, and
// makes a step wherever that raises the mex. For each value, seenAt has the last
// heap with such an option, so that it never needs clearing.
func appendSteps(steps []int64, heap int, cursors []cursor, after, seenAt []int32) []int64 {
	var mex int32
	for take := 1; take <= heap; take++ {
		c := &cursors[heap-take]
		for c.limit <= after[take] {
			c.value = stepValue(steps[c.next])
			c.next++
			c.limit = stepLimit(steps[c.next])
		}
		seenAt[c.value] = int32(heap)
		if c.value != mex {
			continue
		}
		for seenAt[mex] == int32(heap) {
			mex++
		}
		steps = append(steps, newStep(take, mex))
	}
	return append(steps, lastStep)
}

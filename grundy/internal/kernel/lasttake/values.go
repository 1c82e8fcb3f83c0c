package lasttake

import (
	"math"
	"sort"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	// heapBytes is what a heap takes beside its steps: its cursor, start, limits and mark.
	heapBytes = 40
	// valuesTickMask ticks the meter once in 256 heaps, as each visits all the smaller ones.
	valuesTickMask = 1<<8 - 1
	// noValue stands for that of a heap outside the game.
	noValue = -1
)

// A cursor stands in the stairs of a heap, at the limit that a move from the
// current heap would leave it. As the current heap grows, it only moves up.
type cursor struct {
	value int32
	take  int32 // the least whose limit may reach the step at next
	next  int
}

// A climber makes the stairs of one heap after another.
type climber struct {
	limits  Limits
	misere  bool
	steps   []int64
	cursors []cursor
	// For one more than each value, seenAt has one more than the last heap with such an
	// option, so that it never needs clearing.
	seenAt []int32
	err    error
}

// Values extends the steps in t.List to the heaps below n, in quadratic time.
func Values(m *meter.Meter, l Limits, misere bool, t *partial.Table, n int) error {
	if err := m.Fits(heapBytes * float64(n)); err != nil {
		return err
	}
	// Limits that are checked as they are asked for must be so for every take.
	if _, err := l.After(0, int64(max(n, 1))); err != nil {
		return err
	}
	starts := NewStairs(t.List).starts
	k := &climber{limits: l, misere: misere, steps: t.List, cursors: make([]cursor, n), seenAt: make([]int32, n+3)}
	for heap := range n {
		if heap&valuesTickMask == 0 {
			if err := m.TickAndFit(max(heap, t.Done), entryBytes*float64(len(t.List))); err != nil {
				return err
			}
		}
		if heap == t.Done {
			k.addSteps(heap)
			if k.err != nil {
				return k.err
			}
			t.List = k.steps
			t.Done = heap + 1
			starts = append(starts, len(t.List))
		}
		k.cursors[heap] = cursor{next: starts[heap]}
		if !l.IsInside(int64(heap)) {
			k.cursors[heap] = cursor{value: noValue, take: math.MaxInt32}
		}
	}
	return nil
}

// addSteps adds the steps of a heap. It allows one take after another, and
// makes a step wherever that changes the value.
func (k *climber) addSteps(heap int) {
	var mex int32
	stamp := int32(heap + 1)
	// Under misère play the value is 1 until there is an option.
	lacksOption := k.misere
	if lacksOption {
		k.steps = append(k.steps, newStep(0, 1))
	}
	for take := 1; take <= heap; take++ {
		c := &k.cursors[heap-take]
		if int(c.take) <= take {
			k.climb(c, heap-take, take)
		}
		k.seenAt[c.value+1] = stamp
		if c.value != mex && (!lacksOption || c.value == noValue) {
			continue
		}
		for k.seenAt[mex+1] == stamp {
			mex++
		}
		k.steps = append(k.steps, newStep(take, mex))
		lacksOption = false
	}
	k.steps = append(k.steps, lastStep)
}

// climb moves the cursor of a heap up to the limit after a take, and finds the take at which it moves on.
func (k *climber) climb(c *cursor, heap, take int) {
	reachesNext := func(take int) bool {
		limit, err := k.limits.After(int64(heap), int64(take))
		if err != nil {
			k.err = err
		}
		return max(limit, 0) >= int64(stepLimit(k.steps[c.next]))
	}
	for k.steps[c.next] != lastStep && reachesNext(take) {
		c.value = stepValue(k.steps[c.next])
		c.next++
	}
	c.take = math.MaxInt32
	if k.steps[c.next] != lastStep {
		c.take = int32(sort.Search(len(k.cursors)-heap, func(later int) bool { return later > take && reachesNext(later) }))
	}
}

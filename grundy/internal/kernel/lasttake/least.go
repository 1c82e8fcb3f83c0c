package lasttake

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	// never is the least winning take of a heap that has none.
	never = math.MaxInt64
	// leastTickMask ticks the meter once in 2^16 heaps, so that ticks cost next to nothing.
	leastTickMask = 1<<16 - 1
	// entryBytes is what an entry of a growing list takes: 8, and as much again to grow into.
	entryBytes = 16
)

// A leastVisitor is told the least winning take of a heap.
type leastVisitor func(heap int, take int64) error

// Least visits each heap of the game from t.Done up to n with its least winning take.
// That decides the heap under every limit: it loses exactly if the limit is less.
// Under misère play a heap that has no move counts as won by a take of 0.
//
// A heap m is a winning target from n if its own least winning take is beyond
// the limit after n-m. Once it is not, it never is again, so the candidates
// form a stack, t.List, in which each is the nearest target of the one above.
func Least(m *meter.Meter, l Limits, misere bool, t *partial.Table, n int, visit leastVisitor) error {
	if n > maxHeaps {
		return &meter.LimitError{Reason: "the kernel for a limit set by the last take stops at heap 2^31"}
	}
	var longest int64 // of the takes so far, for each of which the limits may keep a number
	for heap := int64(t.Done); heap < int64(n); heap++ {
		if heap&leastTickMask == 0 {
			if err := m.TickAndFit(t.Done, entryBytes*(float64(len(t.List))+float64(longest))); err != nil {
				return err
			}
		}
		if !l.IsInside(heap) {
			t.Done++
			continue
		}
		stack, take, err := targets(l, t.List, heap)
		if err == nil && misere {
			take, err = misereTake(l, heap, take)
		}
		if err == nil {
			err = visit(int(heap), take)
		}
		if err != nil {
			return err
		}
		if take > 0 {
			t.List = append(stack, heap)
		}
		if take != never {
			longest = max(longest, take)
		}
		t.Done++
	}
	return nil
}

// targets drops from a stack those that are no longer targets, and gives the take to the nearest that is.
func targets(l Limits, stack []int64, heap int64) (_ []int64, take int64, err error) {
	for top := len(stack) - 1; top >= 0; top-- {
		take = heap - stack[top]
		// This is asked of the last one too, so that limits are checked as far as any take that is used.
		limit, err := l.After(stack[top], take)
		if err != nil {
			return nil, 0, err
		}
		if top == 0 || stack[top]-stack[top-1] > limit {
			return stack[:top+1], take, nil
		}
	}
	return nil, never, nil
}

// misereTake is 0 for a heap that has no move whatever take has left it. It is unfit if only some do.
func misereTake(l Limits, heap, take int64) (int64, error) {
	nearest := nearestTake(l, heap)
	if nearest == never {
		return 0, nil
	}
	least, err := l.After(heap, 1)
	if err != nil || least >= nearest {
		return take, err
	}
	if !l.IsStopped(heap) {
		return 0, meter.ErrUnfit
	}
	return 0, nil
}

// nearestTake is the least that leaves a heap of the game.
func nearestTake(l Limits, heap int64) int64 {
	for take := int64(1); take <= heap; take++ {
		if l.IsInside(heap - take) {
			return take
		}
	}
	return never
}

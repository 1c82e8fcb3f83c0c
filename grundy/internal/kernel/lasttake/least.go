package lasttake

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// never is the least winning take of heap 0, which has none.
	never = math.MaxInt64
	// leastTickMask ticks the meter once in 2^16 heaps, so that ticks cost next to nothing.
	leastTickMask = 1<<16 - 1
	// entryBytes is what an entry of a growing list takes: 8, and as much again to grow into.
	entryBytes = 16
)

// Least visits each heap from t.Done up to n with its least winning take. That
// decides the heap under every limit: it loses exactly if the limit is less.
//
// A heap m is a winning target from n if its own least winning take is beyond
// the limit after n-m. Once it is not, it never is again, so the candidates
// form a stack, t.List, in which each is the nearest target of the one above.
func Least(m *meter.Meter, s shape.LastTake, t *partial.Table, n int, visit func(heap int, take int64) error) error {
	if n > maxHeaps {
		return &meter.LimitError{Reason: "the kernel for a limit set by the last take stops at heap 2^31"}
	}
	if t.Done == 0 {
		if err := visit(0, never); err != nil {
			return err
		}
		t.List = []int64{0}
		t.Done = 1
	}
	l := limits{LastTake: s}
	for heap := int64(t.Done); heap < int64(n); heap++ {
		stack := t.List
		top := len(stack) - 1
		for ; top > 0; top-- {
			limit, err := l.after(heap - stack[top])
			if err != nil {
				return err
			}
			reply := stack[top] - stack[top-1] // the candidate's least winning take
			if reply > limit {
				break
			}
		}
		take := heap - stack[top]
		// That the limit never falls is checked as far as any take that is used.
		if _, err := l.after(take); err != nil {
			return err
		}
		if err := visit(int(heap), take); err != nil {
			return err
		}
		t.List = append(stack[:top+1], heap)
		t.Done++
		if heap&leastTickMask == 0 {
			if err := m.TickAndFit(t.Done, float64(entryBytes*(len(t.List)+len(l.known)))); err != nil {
				return err
			}
		}
	}
	return nil
}

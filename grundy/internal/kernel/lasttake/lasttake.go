// Package lasttake is the kernel for games in which the last take limits the
// next. The limit must never fall as the last take grows, or the answer is
// [meter.ErrUnfit].
package lasttake

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// never is the least winning take of heap 0, which has none.
const never = math.MaxInt64

// limits gives the limit after each take, up to the size of the table.
type limits struct {
	shape.LastTake
	known []int64 // for takes from 1 up
}

func (l *limits) after(take int64) (int64, error) {
	if l.Times > 0 {
		return min(take, 1<<31) * min(l.Times, 1<<31), nil
	}
	for int64(len(l.known)) < take {
		limit, err := l.Limit(int64(len(l.known)) + 1)
		if err != nil {
			return 0, err
		} else if n := len(l.known); n > 0 && limit < l.known[n-1] {
			return 0, meter.ErrUnfit
		}
		l.known = append(l.known, min(limit, 1<<62))
	}
	return l.known[take-1], nil
}

// Least visits each heap from t.Done up to n with its least winning take. That
// decides the heap under every limit: it loses exactly if the limit is less.
//
// A heap m is a winning target from n if its own least winning take is beyond
// the limit after n-m. Once it is not, it never is again, so the candidates
// form a stack, t.List, in which each is the nearest target of the one above.
func Least(m *meter.Meter, s shape.LastTake, t *partial.Table, n int, visit func(heap int, take int64) error) error {
	if n > 1<<31 {
		return &meter.LimitError{Reason: "the kernel for a limit set by the last take stops at heap 2^31"}
	}
	if t.Done == 0 {
		if err := visit(0, never); err != nil {
			return err
		}
		t.List, t.Done = []int64{0}, 1
	}
	l := limits{LastTake: s}
	for heap := int64(t.Done); heap < int64(n); heap++ {
		stack, top := t.List, len(t.List)-1
		for ; top > 0; top-- {
			if limit, err := l.after(heap - stack[top]); err != nil {
				return err
			} else if stack[top]-stack[top-1] > limit {
				break
			}
		}
		// That the limit never falls is checked as far as any take that is used.
		if _, err := l.after(heap - stack[top]); err != nil {
			return err
		} else if err := visit(int(heap), heap-stack[top]); err != nil {
			return err
		}
		if t.List, t.Done = append(stack[:top+1], heap), t.Done+1; heap&0xffff == 0 {
			if err := m.Tick(t.Done); err != nil {
				return err
			} else if err := m.Fits(float64(16 * (len(t.List) + len(l.known)))); err != nil {
				return err
			}
		}
	}
	return nil
}

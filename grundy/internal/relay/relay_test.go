package relay

import (
	"runtime"
	"testing"
)

func TestWorkersTakeTurnsInOrder(t *testing.T) {
	const turns = 40
	for workers := 1; workers <= 4; workers++ {
		var order []int // only the relay guards it
		r := New(0)
		Run(workers, func(w int) {
			for turn := w; turn < turns && r.Wait(turn); turn += workers {
				order = append(order, turn)
				r.Pass(turn + 1)
			}
		})
		for i, turn := range order {
			if turn != i {
				t.Fatalf("%d workers: turn %d came in place %d", workers, turn, i)
			}
		}
		if len(order) != turns || r.Done() != turns {
			t.Errorf("%d workers took %d turns, and the relay is at %d", workers, len(order), r.Done())
		}
	}
}

func TestSleepingWorkersWake(t *testing.T) {
	for _, stop := range []bool{false, true} {
		r := New(0)
		Run(3, func(w int) {
			if w > 0 {
				if r.Wait(1) == stop {
					t.Errorf("with stop %v, Wait gives the same", stop)
				}
				return
			}
			for r.sleepers.Load() < 2 {
				runtime.Gosched()
			}
			if stop {
				r.Stop()
			} else {
				r.Pass(1)
			}
		})
		if r.Stopped() != stop {
			t.Errorf("with stop %v, Stopped gives %v", stop, r.Stopped())
		}
	}
}

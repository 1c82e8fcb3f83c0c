package grundy

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel/lasttake"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// limit is the most that may be taken from p in a game bounded by the last take.
func limit(s shape.LastTake, p Position) (int64, error) {
	heap, last := p[0], p[1]
	switch {
	case last > 0 && s.Times > 0 && last > heap/s.Times:
		return heap, nil
	case last > 0:
		return s.Limit(last)
	case len(p) == 2 || p[2] != 0:
		return s.Opening(heap)
	}
	return s.Limit(0)
}

func (e *evaluator) byLastTake(t *Table, s shape.LastTake) error {
	if e.game.Misere || t.Content == Remoteness {
		return meter.ErrUnfit
	}
	n, widen := int(min(t.Box[0].Max, 1<<61))+1, e.game.widen(t.Box)
	e.meter.Total, t.Method = int64(n), "the kernel for a limit set by the last take"
	if err := e.meter.Fits(max(float64(n), t.Box.volume()) / 8); err != nil {
		return err
	}
	if t.Content == Outcomes && len(t.Box) == 1 {
		return e.losingOpenings(t, s, n)
	}
	entries := e.lastTakeOutcomes
	if t.Content == Values {
		entries = e.lastTakeValues
	}
	entry, err := entries(s, n)
	t.at = func(p Position) (int64, error) {
		most, err := limit(s, widen(p))
		return entry(p[0], most), err
	}
	return err
}

func (e *evaluator) losingOpenings(t *Table, s shape.LastTake, n int) error {
	if err := e.meter.Afford(8 * float64(n)); err != nil {
		return err
	}
	kept, err := e.lengthen(losingOpenings, n, func(t *partial.Table) error {
		losing := bitset.New(n)
		copy(losing, t.Bits)
		t.Bits = losing
		return lasttake.Least(e.meter, s, t, n, func(heap int, take int64) error {
			most, err := s.Opening(int64(heap))
			if err == nil && (most < take || heap == 0) {
				losing.Add(heap)
			}
			return err
		})
	})
	t.setLosing([]int{n}, kept.Bits)
	return err
}

// lastTakeValues gives the value of each heap below n under any limit.
func (e *evaluator) lastTakeValues(s shape.LastTake, n int) (func(heap, most int64) int64, error) {
	if err := e.meter.Afford(float64(n) * float64(n) / 4); err != nil {
		return nil, err
	}
	kept, err := e.lengthen(lastTakeStairs, n, func(t *partial.Table) error { return lasttake.Values(e.meter, s, t, n) })
	return lasttake.NewStairs(kept.List).Value, err
}

// lastTakeOutcomes is like lastTakeValues, in linear time.
func (e *evaluator) lastTakeOutcomes(s shape.LastTake, n int) (func(heap, most int64) int64, error) {
	if err := e.meter.Afford(8 * float64(n)); err != nil {
		return nil, err
	}
	least, err := e.lengthen(leastTakes, n, func(t *partial.Table) error {
		if err := t.Cells.Resize(e.meter, n); err != nil {
			return err
		}
		return lasttake.Least(e.meter, s, t, n, func(heap int, take int64) error {
			return t.Cells.Set(e.meter, heap, uint32(min(take, int64(heap))))
		})
	})
	return func(heap, most int64) int64 {
		if heap == 0 || most < int64(least.Cells.At(int(heap))) {
			return 0
		}
		return 1
	}, err
}

// multiplesOracle answers by the theorem for k times the last take.
func (e *evaluator) multiplesOracle(s shape.LastTake) *oracle {
	if e.multiples == nil {
		e.multiples = &lasttake.Multiples{K: s.Times}
	}
	wins := func(p Position) (moves []Position, err error) {
		most, err := limit(s, p)
		if err != nil {
			return nil, err
		}
		takes, err := e.multiples.Takes(e.meter, p[0])
		for _, take := range takes {
			if take <= most {
				moves = append(moves, Position{p[0] - take, take, 0}[:len(p)])
			}
		}
		return moves, err
	}
	return outcomeTheorem("the theorem on taking at most k times the last take", wins)
}

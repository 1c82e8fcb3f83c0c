package lasttake

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	openingsKind   = "losing openings"
	leastTakesKind = "least takes"
	stairsKind     = "stairs"
)

const methodName = "the kernel for a limit set by the last take"

const (
	// leastTakeSteps is the cost of one heap's least winning take.
	leastTakeSteps = 8
	// The values of n heaps visit n²/2 takes, two of them in a step.
	squarePerStep = 4
)

// Kernel takes a shape.LastTake, under normal play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind {
	hasOpenings := func(t *partial.Table, heaps int) bool { return hasTargets(t) && kernel.HasBits(t, heaps) }
	hasTakes := func(t *partial.Table, heaps int) bool { return hasTargets(t) && kernel.HasCells(t, heaps) }
	hasStairs := func(t *partial.Table, _ int) bool { return NewStairs(t.List).Holds(t.Done) }
	return []kernel.Kind{
		{Name: openingsKind, IsSound: hasOpenings},
		{Name: leastTakesKind, IsSound: hasTakes},
		{Name: stairsKind, IsSound: hasStairs},
	}
}

// hasTargets reports whether t.List could be the stack that Least leaves.
func hasTargets(t *partial.Table) bool {
	targets := t.List
	return len(targets) > 0 && targets[0] == 0 && targets[len(targets)-1] == int64(t.Done-1) && game.IsAscending(targets)
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	moves, ok := job.Shape.(shape.LastTake)
	if !ok || job.Misere || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	entries := max(float64(job.Size[0]), job.Positions)
	if err := job.Meter.Fits(entries * kernel.EntryBytes(game.Outcomes)); err != nil {
		return nil, err
	}
	switch {
	case job.Content == game.Values:
		return jobValues(job, moves)
	case job.Openings:
		return jobOpenings(job, moves)
	}
	return jobOutcomes(job, moves)
}

// byLimit is the table whose entries depend on the heap and the most that may be taken.
func byLimit(moves shape.LastTake, entry func(heap, limit int64) int64) *kernel.Table {
	t := &kernel.Table{Method: methodName}
	t.At = func(p game.Position) (int64, error) {
		limit, err := game.TakeLimit(moves, p)
		return entry(p[0], limit), err
	}
	return t
}

func jobValues(job *kernel.Job, moves shape.LastTake) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(float64(n) * float64(n) / squarePerStep); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(stairsKind, n, func(t *partial.Table) error { return Values(job.Meter, moves, t, n) })
	if err != nil {
		return nil, err
	}
	return byLimit(moves, NewStairs(t.List).Value), nil
}

// jobOutcomes keeps each heap's least winning take, which decides it under any limit.
func jobOutcomes(job *kernel.Job, moves shape.LastTake) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(leastTakeSteps * float64(n)); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(leastTakesKind, n, func(t *partial.Table) error {
		if err := t.Cells.Resize(job.Meter, n); err != nil {
			return err
		}
		return Least(job.Meter, moves, t, n, func(heap int, take int64) error {
			return t.Cells.Set(job.Meter, heap, uint32(min(take, int64(heap))))
		})
	})
	if err != nil {
		return nil, err
	}
	return byLimit(moves, func(heap, limit int64) int64 {
		if heap == 0 || limit < int64(t.Cells.At(int(heap))) {
			return 0
		}
		return 1
	}), nil
}

// jobOpenings keeps just a bit for each heap: whether it loses before any take.
func jobOpenings(job *kernel.Job, moves shape.LastTake) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(leastTakeSteps * float64(n)); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(openingsKind, n, func(t *partial.Table) error {
		losing := bitset.New(n)
		copy(losing, t.Bits)
		t.Bits = losing
		return Least(job.Meter, moves, t, n, func(heap int, take int64) error {
			limit, err := moves.Opening(int64(heap))
			if err == nil && (limit < take || heap == 0) {
				losing.Add(heap)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return kernel.OfLosing(methodName, job.Size, t.Bits), nil
}

package lasttake

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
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
	// relationSteps is that if the limits are read from a relation.
	relationSteps = 20
	// The values of n heaps visit n²/2 takes, two of them in a step.
	squarePerStep = 4
)

// Kernel takes a shape.LastTake, or a relation with such moves, under either play.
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
	return game.IsAscending(slices.Concat([]int64{-1}, t.List, []int64{int64(t.Done)}))
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	if job.Content == game.Remoteness || !job.HasLast || job.System != nil {
		return nil, meter.ErrUnfit
	}
	entries := max(float64(job.Size[0]), job.Positions)
	if err := job.Meter.Fits(entries * kernel.EntryBytes(game.Outcomes)); err != nil {
		return nil, err
	}
	limits, err := jobLimits(job)
	if err != nil {
		return nil, err
	}
	if job.Content == game.Values {
		return jobValues(job, limits)
	}
	outcomes := jobOutcomes
	if job.Openings && !job.Misere {
		outcomes = jobOpenings
	}
	t, err := outcomes(job, limits)
	if errors.Is(err, meter.ErrUnfit) && job.Misere {
		return jobValues(job, limits)
	}
	return t, err
}

func jobLimits(job *kernel.Job) (Limits, error) {
	switch s := job.Shape.(type) {
	case shape.LastTake:
		return NewLimits(s), nil
	case relation.Relation:
		return readLimits(job, s)
	}
	return nil, meter.ErrUnfit
}

// byLimit is the table whose entries depend on the heap and the most that may be taken.
func byLimit(limits Limits, entry func(heap, limit int64) int64) *kernel.Table {
	t := &kernel.Table{Method: methodName}
	t.At = func(p game.Position) (int64, error) {
		if !limits.IsInside(p[0]) {
			return game.Outside, nil
		}
		limit, err := limits.At(p)
		return entry(p[0], limit), err
	}
	return t
}

func jobValues(job *kernel.Job, limits Limits) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(float64(n) * float64(n) / squarePerStep); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(stairsKind, n, func(t *partial.Table) error {
		return Values(job.Meter, limits, job.Misere, t, n)
	})
	if err != nil {
		return nil, err
	}
	return byLimit(limits, NewStairs(t.List).Value), nil
}

// jobOutcomes keeps each heap's least winning take, which decides it under any limit.
func jobOutcomes(job *kernel.Job, limits Limits) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(leastSteps(job)); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(leastTakesKind, n, func(t *partial.Table) error {
		if err := t.Cells.Resize(job.Meter, n); err != nil {
			return err
		}
		return Least(job.Meter, limits, job.Misere, t, n, func(heap int, take int64) error {
			if take == never {
				take = 0
			}
			return t.Cells.Set(job.Meter, heap, uint32(take))
		})
	})
	if err != nil {
		return nil, err
	}
	return byLimit(limits, func(heap, limit int64) int64 {
		take := int64(t.Cells.At(int(heap)))
		if take > 0 && limit >= take || job.Misere && limit < nearestTake(limits, heap) {
			return 1
		}
		return 0
	}), nil
}

// jobOpenings keeps just a bit for each heap: whether it loses before any take.
func jobOpenings(job *kernel.Job, limits Limits) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Afford(leastSteps(job)); err != nil {
		return nil, err
	}
	opening := game.Position{0, 0}
	if job.HasFirst {
		opening = append(opening, 1)
	}
	t, err := job.Store.Lengthen(openingsKind, n, func(t *partial.Table) error {
		losing := bitset.New(n)
		copy(losing, t.Bits)
		t.Bits = losing
		return Least(job.Meter, limits, false, t, n, func(heap int, take int64) error {
			opening[0] = int64(heap)
			limit, err := limits.At(opening)
			if err == nil && (limit < take || take == never) {
				losing.Add(heap)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	table := kernel.OfLosing(methodName, job.Size, t.Bits)
	if read, ok := limits.(*relationLimits); ok && read.hasOutside {
		return read.withOutside(table), nil
	}
	return table, nil
}

// leastSteps is the cost of the least winning takes.
func leastSteps(job *kernel.Job) float64 {
	if _, isShape := job.Shape.(shape.LastTake); isShape {
		return leastTakeSteps * float64(job.Size[0])
	}
	return relationSteps * float64(job.Size[0])
}

package grundy

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/kernel/rays"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// Kernels do not count their steps. Each is charged beforehand, by a formula
// of the shape and the size, which is the same on every machine.

// byKernel fills in a table by the kernel for the game's shape, or returns
// meter.ErrUnfit.
func (e *evaluator) byKernel(t *Table) error {
	if s, ok := e.shape.(shape.LastTake); ok {
		return e.byLastTake(t, s)
	} else if e.game.hasFirst() {
		return meter.ErrUnfit
	}
	return e.byShape(t)
}

// byShape is byKernel for the moves after the first.
func (e *evaluator) byShape(t *Table) error {
	if e.shape == nil || len(t.Box) != e.game.Heaps() {
		return meter.ErrUnfit
	}
	if s, ok := e.shape.(shape.Interval); ok && t.Content != Remoteness {
		o := e.intervalOracle(s)
		t.Basis, t.Method, t.at = o.basis, o.method, o.value
		return e.affordFormula(t)
	}
	size := make([]int, len(t.Box))
	for c, r := range t.Box {
		size[c] = int(min(r.Max, 1<<61)) + 1
	}
	e.meter.Total = int64(min(rays.Volume(size), 1<<62))
	switch {
	case t.Content == Remoteness:
		return e.byRemotenessKernel(t, size[0])
	case len(size) > 1:
		return e.byRays(t, size)
	case e.game.Misere && !e.subtraction():
		return meter.ErrUnfit
	case t.Content == Outcomes && !e.game.Misere && e.heaps.Len() < size[0]:
		if losing, err := e.losingHeaps(t, size[0]); losing != nil || err != nil {
			t.setLosing(size, losing)
			return err
		}
	}
	err := e.extend(size[0])
	e.readHeaps(t)
	return err
}

// index is the place of p in a kernel's table.
func index(size []int, p Position) (i int) {
	for c, n := range size {
		i = i*n + int(p[c])
	}
	return i
}

func (t *Table) setCells(size []int, a *cells.Array) {
	t.at = func(p Position) (int64, error) { return int64(a.At(index(size, p))), nil }
	t.read = func(p Position, entries []int64) { a.Read(entries, index(size, p), 1, 0) }
}

// A nexter is a set of indexes.
type nexter interface {
	// Next is the least member from i up to but not including end, or else end.
	Next(i, end int) int
}

func (t *Table) setLosing(size []int, losing nexter) {
	t.at = func(p Position) (int64, error) {
		i := index(size, p)
		return int64(losing.Next(i, i+1) - i), nil
	}
	t.nextLosing = func(p Position, end int64) int64 {
		i, x := index(size, p), p[len(p)-1]
		return x + int64(losing.Next(i, i+int(end+1-x))-i)
	}
}

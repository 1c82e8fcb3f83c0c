package grundy

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/dense"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/octal"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/internal/rays"
	"github.com/sprague/sprague/grundy/internal/subtract"
	"github.com/sprague/sprague/grundy/internal/window"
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

// readHeaps makes t read the kernel's values for one heap.
func (e *evaluator) readHeaps(t *Table) {
	t.Method = e.heapMethod
	t.at = func(p Position) (int64, error) { return e.played(int64(e.heaps.At(int(p[0])))), nil }
	if !e.game.Misere {
		t.read = func(p Position, entries []int64) { e.heaps.Read(entries, int(p[0]), 1, 0) }
	}
}

// extend computes the normal values of the first n heaps.
func (e *evaluator) extend(n int) error {
	m, a := e.meter, &e.heaps
	more := float64(n - a.Len())
	if more <= 0 {
		e.heapMethod = cmp.Or(e.heapMethod, "the checkpoint")
		return nil
	}
	if err := m.Fits(float64(n)); err != nil {
		return err
	}
	var cost float64
	var run func() error
	switch s := e.shape.(type) {
	case shape.Amounts, shape.Endless:
		amounts, err := e.amounts(n)
		if err != nil {
			return err
		}
		e.heapMethod, cost = "the kernel for sparse subtraction sets", 4+float64(min(len(amounts), 64))/5+float64(len(amounts))/25
		run = func() error { return subtract.Values(m, amounts, a, n) }
		if _, finite := s.(shape.Amounts); !finite && dense.Fits(len(amounts), n) {
			e.heapMethod, cost = "the kernel for dense subtraction sets", 16+float64(a.Largest())
			run = func() error { return dense.Values(m, amounts, a, n) }
		}
	case shape.TakeAndBreak:
		return e.extendCode(s, n)
	case shape.Range:
		e.heapMethod, cost = "the kernel for a range of heaps", 12
		run = func() error { return window.Values(m, s, a, n) }
	case shape.Rays, shape.Vectors:
		e.heapMethod = raysMethod
		values, err := e.rayValues([]int{n}, false)
		if err == nil {
			*a = *values
		}
		return err
	default:
		return meter.ErrUnfit
	}
	if err := m.Afford(more * cost); err != nil {
		return err
	}
	return e.fillHeaps(run)
}

// extendCode goes by stages, as only the values tell what further heaps cost.
func (e *evaluator) extendCode(s shape.TakeAndBreak, n int) error {
	if e.code == nil {
		if e.code = octal.New(s); e.code == nil {
			return meter.ErrUnfit
		}
	}
	e.heapMethod = "the kernel for take-and-break games"
	for a := &e.heaps; a.Len() < n; {
		stage := min(n, max(4*a.Len(), 1<<12))
		if err := e.meter.Afford(float64(stage-a.Len()) * e.code.Steps(a, (stage+a.Len())/2)); err != nil {
			return err
		} else if err := e.fillHeaps(func() error { return e.code.Extend(e.meter, a, stage) }); err != nil {
			return err
		}
	}
	return nil
}

// amounts lists what a subtraction set takes from the heaps below n.
func (e *evaluator) amounts(n int) ([]int64, error) {
	switch s := e.shape.(type) {
	case shape.Amounts:
		end, _ := slices.BinarySearch(s, int64(n))
		return s[:end], nil
	case shape.Endless:
		return s.UpTo(int64(n - 1))
	}
	return nil, meter.ErrUnfit
}

// losingHeaps finds which of the first n heaps lose, if a kernel can do that
// without their values.
func (e *evaluator) losingHeaps(t *Table, n int) (nexter, error) {
	if err := e.meter.Fits(float64(n) / 8); err != nil {
		return nil, err
	}
	var cost float64
	var run func(losing bitset.Set, from int) error
	switch s := e.shape.(type) {
	case shape.Amounts, shape.Endless:
		amounts, err := e.amounts(n)
		if err != nil {
			return nil, err
		}
		t.Method, cost = "the sieve for sparse subtraction sets", 1+math.Sqrt(float64(len(amounts)))/20
		run = func(losing bitset.Set, from int) error { return subtract.Losing(e.meter, amounts, losing, from, n) }
		if dense.Fits(len(amounts), n) {
			t.Method, cost = "the sieve for dense subtraction sets", 4
			run = func(losing bitset.Set, from int) error { return dense.Losing(e.meter, amounts, losing, from, n) }
		}
	case shape.Range:
		t.Method, cost = "the sieve for a range of heaps", 4
		run = func(losing bitset.Set, from int) error { return window.Losing(e.meter, s, losing, from, n) }
	case shape.Rays, shape.Vectors:
		return e.rayLosers(t, []int{n})
	default:
		return nil, nil
	}
	if err := e.meter.Afford(float64(n) * cost); err != nil {
		return nil, err
	}
	kept, err := e.lengthen(losingHeaps, n, func(t *partial.Table) error {
		from := t.Lengthen(n)
		return run(t.Bits, from)
	})
	return kept.Bits, err
}

func (e *evaluator) byRemotenessKernel(t *Table, n int) error {
	if e.game.Misere || !e.subtraction() {
		return meter.ErrUnfit
	}
	if err := e.meter.Fits(4 * float64(n)); err != nil {
		return err
	}
	amounts, err := e.amounts(n)
	if err == nil {
		err = e.meter.Afford(float64(n) * (2 + float64(len(amounts))/200))
	}
	if err != nil {
		return err
	}
	kept, err := e.lengthen(remoteHeaps, n, func(t *partial.Table) error {
		remote := make([]uint32, n)
		copy(remote, t.Cells.U32[:t.Done])
		t.Cells.U32 = remote
		return subtract.Remoteness(e.meter, amounts, remote, t.Done)
	})
	t.Method = "the kernel for the remoteness of subtraction sets"
	t.setCells([]int{n}, &kept.Cells)
	return err
}

const raysMethod = "the kernel for rays and jumps"

func (e *evaluator) byRays(t *Table, size []int) error {
	if t.Content == Outcomes {
		losing, err := e.rayLosers(t, size)
		t.setLosing(size, losing)
		return err
	}
	values, err := e.rayValues(size, e.game.Misere)
	t.Method = raysMethod
	t.setCells(size, values)
	return err
}

// rays gives the moves that can be made below size as rays and jumps.
func (e *evaluator) rays(size []int) (shape.Rays, error) {
	switch s := e.shape.(type) {
	case shape.Rays:
		return s, nil
	case shape.Vectors:
		corner := make([]int64, len(size))
		for c, n := range size {
			corner[c] = int64(n - 1)
		}
		vectors, err := s.Within(corner)
		if err == nil {
			err = e.meter.Step(60 * int64(len(vectors)))
		}
		if err != nil {
			return shape.Rays{}, err
		}
		if found, ok := rays.Decompose(vectors, size, 1024); ok {
			return found, nil
		}
	}
	return shape.Rays{}, meter.ErrUnfit
}

func (e *evaluator) rayValues(size []int, misere bool) (*cells.Array, error) {
	volume := rays.Volume(size)
	if err := e.meter.Fits(volume); err != nil {
		return nil, err
	}
	s, err := e.rays(size)
	if err == nil {
		err = e.meter.Afford(volume * float64(4+len(s.Rays)+len(s.Jumps)))
	}
	if err != nil {
		return nil, err
	}
	kept, err := e.fillBox(rayValues, size, func(t *partial.Table, earlier []*partial.Table) error {
		return rays.Values(e.meter, s, t, earlier, misere)
	})
	return &kept.Cells, err
}

func (e *evaluator) rayLosers(t *Table, size []int) (nexter, error) {
	rows := rays.Volume(size[:len(size)-1])
	if err := e.meter.Fits(8 * rows); err != nil {
		return nil, err
	}
	s, err := e.rays(size)
	if err == nil {
		err = e.meter.Afford(rays.Volume(size) * float64(1+len(s.Rays)+len(s.Jumps)) / 16)
	}
	if err != nil {
		return nil, err
	}
	t.Method = fmt.Sprintf("the sieve for %d rays and %d jumps", len(s.Rays), len(s.Jumps))
	var losers *rays.Losers
	_, err = e.fillBox(rayLosers, size, func(t *partial.Table, earlier []*partial.Table) (err error) {
		losers, err = rays.Losing(e.meter, s, t, earlier, e.game.Misere)
		return err
	})
	return losers, err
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

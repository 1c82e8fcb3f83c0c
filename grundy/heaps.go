package grundy

import (
	"cmp"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/kernel/dense"
	"github.com/sprague/sprague/grundy/internal/kernel/octal"
	"github.com/sprague/sprague/grundy/internal/kernel/subtract"
	"github.com/sprague/sprague/grundy/internal/kernel/window"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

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
	case shape.HeapRange:
		e.heapMethod, cost = "the kernel for a range of heaps", 12
		run = func() error { return window.Values(m, s, a, n) }
	case shape.Rays, shape.Vectors:
		e.heapMethod = raysMethod
		values, err := e.rayValues([]int{n}, false)
		if err == nil {
			*a = values.Cells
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
		if e.code = octal.NewSolver(s); e.code == nil {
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
		amounts, err := s.UpTo(int64(n - 1))
		if err == nil {
			err = validateShape(shape.Amounts(amounts), 1)
		}
		return amounts, err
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
	case shape.HeapRange:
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

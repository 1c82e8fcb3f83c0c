package subtract

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const remotenessKind = "heap remoteness"

// Kernel takes any subtraction set, under normal play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind {
	hasWideCells := func(t *partial.Table, _ int) bool { return len(t.Cells.U32) == t.Done }
	return []kernel.Kind{kernel.HeapValues(), kernel.LosingHeaps(), {Name: remotenessKind, IsSound: hasWideCells}}
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	if job.Misere {
		return nil, meter.ErrUnfit
	}
	amounts, err := job.Amounts()
	if err != nil {
		return nil, err
	}
	n := job.Size[0]
	switch job.Content {
	case game.Outcomes:
		sieve := func(losing bitset.Set, from int) error { return Losing(job.Meter, amounts, losing, from, n) }
		return job.ExtendLosing("the sieve for sparse subtraction sets", sieveSteps(len(amounts)), sieve)
	case game.Remoteness:
		return fillRemoteness(job, amounts)
	}
	extend := func(values *cells.Array) error { return Values(job.Meter, amounts, values, n) }
	return job.ExtendValues("the kernel for sparse subtraction sets", n, valueSteps(len(amounts)), extend)
}

func fillRemoteness(job *kernel.Job, amounts []int64) (*kernel.Table, error) {
	n := job.Size[0]
	if err := job.Meter.Fits(float64(n) * kernel.EntryBytes(game.Remoteness)); err != nil {
		return nil, err
	}
	if err := job.Meter.Afford(float64(n) * remotenessSteps(len(amounts))); err != nil {
		return nil, err
	}
	t, err := job.Store.Lengthen(remotenessKind, n, func(t *partial.Table) error {
		remoteness := make([]uint32, n)
		copy(remoteness, t.Cells.U32[:t.Done])
		t.Cells.U32 = remoteness
		return Remoteness(job.Meter, amounts, remoteness, t.Done)
	})
	if err != nil {
		return nil, err
	}
	return kernel.OfCells("the kernel for the remoteness of subtraction sets", job.Size, &t.Cells), nil
}

// valueSteps is the cost of one heap's value. The smallest amounts are visited
// heap by heap, and the others for a tile of heaps at once.
func valueSteps(amounts int) float64 {
	const (
		heapSteps     = 4
		nearAmounts   = 64
		nearPerStep   = 5
		amountPerStep = 18
	)
	return heapSteps + float64(min(amounts, nearAmounts))/nearPerStep + float64(amounts)/amountPerStep
}

// sieveSteps is the cost of one heap's outcome. Only losing heaps visit the
// amounts, and they thin out as the amounts grow in number.
func sieveSteps(amounts int) float64 {
	const visitsPerStep = 20
	return 1 + math.Sqrt(float64(amounts))/visitsPerStep
}

// remotenessSteps is the cost of one heap's remoteness. Here too only losing
// heaps visit the amounts.
func remotenessSteps(amounts int) float64 {
	const (
		heapSteps      = 2
		amountsPerStep = 200
	)
	return heapSteps + float64(amounts)/amountsPerStep
}

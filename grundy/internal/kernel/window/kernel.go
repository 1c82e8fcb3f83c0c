package window

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// The cost of one heap: asking the rule for its range, and for a value, a walk
// through the tree.
const (
	valueSteps = 18
	sieveSteps = 4
)

// Kernel takes a shape.HeapRange, under normal play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind { return []kernel.Kind{kernel.HeapValues(), kernel.LosingHeaps()} }

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	moves, ok := job.Shape.(shape.HeapRange)
	if !ok || job.Misere || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	t, err := fillJob(job, moves)
	if errors.Is(err, meter.ErrUnfit) {
		return nil, job.Unfit("", "an end of the range of options falls as the heap grows")
	}
	return t, err
}

func fillJob(job *kernel.Job, moves shape.HeapRange) (*kernel.Table, error) {
	n := job.Size[0]
	if job.Content == game.Outcomes {
		sieve := func(losing bitset.Set, from int) error { return Losing(job.Meter, moves, losing, from, n) }
		return job.ExtendLosing("the sieve for a range of heaps", sieveSteps, sieve)
	}
	extend := func(values *cells.Array) error { return Values(job.Meter, moves, values, n) }
	return job.ExtendValues("the kernel for a range of heaps", n, valueSteps, extend)
}

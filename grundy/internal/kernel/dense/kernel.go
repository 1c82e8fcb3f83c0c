package dense

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// The least cost of one heap. Its value takes one more step for each smaller value,
// as each is looked for in turn.
const (
	valueSteps = 16
	sieveSteps = 4
)

// Kernel takes the subtraction sets that are dense enough, under normal play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind { return []kernel.Kind{kernel.HeapValues(), kernel.LosingHeaps()} }

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	// The values of a finite set are extended until they repeat, by when the set
	// has long ceased to be dense.
	_, finite := job.Shape.(shape.Amounts)
	if job.Misere || job.Content == game.Remoteness || finite && job.Content == game.Values {
		return nil, meter.ErrUnfit
	}
	amounts, err := job.Amounts()
	if err != nil {
		return nil, err
	}
	n := job.Size[0]
	if !Fits(len(amounts), n) {
		return nil, meter.ErrUnfit
	}
	if job.Content == game.Outcomes {
		sieve := func(losing bitset.Set, from int) error { return Losing(job.Meter, amounts, losing, from, n) }
		return job.ExtendLosing("the sieve for dense subtraction sets", sieveSteps, sieve)
	}
	steps := float64(valueSteps + job.Store.Values().Largest())
	extend := func(values *cells.Array) error { return Values(job.Meter, amounts, values, n) }
	return job.ExtendValues("the kernel for dense subtraction sets", n, steps, extend)
}

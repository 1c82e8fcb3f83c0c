package octal

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

const method = "the kernel for take-and-break games"

// Only the values tell what further heaps cost, so the work is charged in stages.
const (
	firstStage  = 1 << 12
	stageGrowth = 4
)

// Kernel takes a shape.TakeAndBreak, or a relation of such codes, under normal play.
// Outcomes cost as much as values.
type Kernel struct{ solver *Solver }

// Kinds implements kernel.Kernel.
func (*Kernel) Kinds() []kernel.Kind {
	return []kernel.Kind{kernel.HeapValues(), {Name: valuesInside, IsSound: kernel.HasCells}}
}

// Fill implements kernel.Kernel.
func (k *Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	if job.System != nil {
		return fillRelation(job)
	}
	code, ok := job.Shape.(shape.TakeAndBreak)
	if !ok || job.Misere || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	if k.solver == nil {
		k.solver = NewSolver(code)
	}
	if k.solver == nil {
		return nil, meter.ErrUnfit
	}
	return k.solver.fillValues(job)
}

// fillValues lengthens the stored values to the job's heaps.
func (k *Solver) fillValues(job *kernel.Job) (*kernel.Table, error) {
	err := k.inStages(job, job.Store.Values(), func(stage int, stepsPerHeap float64) error {
		extend := func(values *cells.Array) error { return k.Extend(job.Meter, values, stage) }
		_, err := job.ExtendValues(method, stage, stepsPerHeap, extend)
		return err
	})
	if err != nil {
		return nil, err
	}
	return job.Store.ValueTable(), nil
}

// A stager charges for a table's heaps up to a stage, and computes them.
type stager func(stage int, stepsPerHeap float64) error

// inStages brings the known values up to the job's heaps.
func (k *Solver) inStages(job *kernel.Job, known *cells.Array, extend stager) error {
	for known.Len() < job.Size[0] {
		if k.bySets { // whose least cost is known for all stages at once
			left := job.Size[0] - known.Len()
			if err := job.Meter.Allows(float64(left) * k.Steps(known, known.Len()+left/2)); err != nil {
				return err
			}
		}
		stage := min(job.Size[0], max(stageGrowth*known.Len(), firstStage))
		if err := extend(stage, k.Steps(known, (known.Len()+stage)/2)); err != nil {
			return err
		}
	}
	return nil
}

package octal

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// Only the values tell what further heaps cost, so the work is charged in stages.
const (
	firstStage  = 1 << 12
	stageGrowth = 4
)

// Kernel takes a shape.TakeAndBreak, under normal play. Outcomes cost as much as values.
type Kernel struct{ solver *Solver }

// Kinds implements kernel.Kernel.
func (*Kernel) Kinds() []kernel.Kind { return []kernel.Kind{kernel.HeapValues()} }

// Fill implements kernel.Kernel.
func (k *Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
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
	for known := job.Store.Values(); known.Len() < job.Size[0]; {
		if k.solver.bySets() { // whose least cost is known for all stages at once
			left := job.Size[0] - known.Len()
			if err := job.Meter.Allows(float64(left) * k.solver.Steps(known, known.Len()+left/2)); err != nil {
				return nil, err
			}
		}
		stage := min(job.Size[0], max(stageGrowth*known.Len(), firstStage))
		steps := k.solver.Steps(known, (known.Len()+stage)/2)
		extend := func(values *cells.Array) error { return k.solver.Extend(job.Meter, values, stage) }
		if _, err := job.ExtendValues("the kernel for take-and-break games", stage, steps, extend); err != nil {
			return nil, err
		}
	}
	return job.Store.ValueTable(), nil
}

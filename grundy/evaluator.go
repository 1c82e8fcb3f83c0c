package grundy

import (
	"context"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/kernel/lasttake"
	"github.com/sprague/sprague/grundy/internal/kernel/octal"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// An evaluator holds all that has been computed about one game.
type evaluator struct {
	game  *Game
	opt   Options
	meter *meter.Meter
	spend func(steps, bytes int64) error // for the game's own work
	shape shape.Shape                    // nil when no kernel or theorem may be used

	heaps      cells.Array // a kernel's values for heaps 0, 1, …, under normal play
	heapsDone  int         // how many of them are final, while a kernel adds more
	heapMethod string
	code       *octal.Solver
	kept       []*partial.Table // the other kernels' work
	engines    *search

	// What a Solver keeps between positions:
	cycle      *Period                // a proved period
	tables     [Remoteness + 1]*Table // the latest of each content
	multiples  *lasttake.Multiples
	claim      *trial
	guess      *trial
	patience   int64 // the steps for a search, before a claim is used instead
	laterBasis Basis // the weakest on which the search's known values rest
}

func newEvaluator(g *Game, m *meter.Meter, opt Options) *evaluator {
	e := &evaluator{game: g, opt: opt, meter: m, patience: 6_000_000, laterBasis: Computed}
	if !opt.Reference && g.Legal == nil {
		e.shape = usableShape(g)
	}
	e.spend = func(steps, bytes int64) error {
		if bytes != 0 {
			if err := m.Hold(bytes); err != nil {
				return err
			}
		}
		return m.Step(steps)
	}
	e.attach()
	return e
}

// attach has the game report its own work to the meter.
func (e *evaluator) attach() {
	if e.game.Meter != nil {
		e.game.Meter(e.spend)
	}
}

// finish ends a computation. Its tables may still be read, whatever becomes of
// its context.
func (e *evaluator) finish() {
	e.game.detach()
	e.meter.Restart(context.Background())
}

func start(ctx context.Context, g *Game, box Box, opt Options) (*evaluator, Box, error) {
	if err := g.validate(); err != nil {
		return nil, nil, err
	}
	box, err := g.order(box)
	if err != nil {
		return nil, nil, err
	}
	return newEvaluator(g, opt.meter(ctx), opt), box, nil
}

func (e *evaluator) search() *search {
	if e.engines == nil {
		e.engines = newSearch(e.game, e.meter, e.opt.Reference)
	}
	return e.engines
}

package rays

import (
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	valuesKind = "ray values"
	losersKind = "ray losers"
)

const (
	// A value costs positionSteps, and one more for each ray or jump.
	positionSteps = 4
	// The sieve passes over this many positions of one ray or jump in a step.
	sievedPerStep = 16
	// decomposeSteps is the cost of finding a listed vector its ray.
	decomposeSteps = 60
	// mostRaysAndJumps is where the kernel ceases to beat the search.
	mostRaysAndJumps = 1024
	// rowStartBytes is the least memory that the sieve takes for a row.
	rowStartBytes = 8
)

// Kernel takes a shape.Rays, and a shape.Vectors that falls into rays and jumps,
// under either play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind {
	hasValues := func(t *partial.Table, heaps int) bool { return len(t.Size) == heaps && kernel.HasCells(t, heaps) }
	hasLosers := func(t *partial.Table, heaps int) bool { return len(t.Size) == heaps && game.IsAscending(t.List) }
	return []kernel.Kind{{Name: valuesKind, IsSound: hasValues}, {Name: losersKind, IsSound: hasLosers}}
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	_, isRays := job.Shape.(shape.Rays)
	_, isVectors := job.Shape.(shape.Vectors)
	if !isRays && !isVectors || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	if job.Content == game.Outcomes {
		return jobLosers(job)
	}
	t, err := jobValues(job)
	if err != nil {
		return nil, err
	}
	return kernel.OfCells("the kernel for rays and jumps", t.Size, &t.Cells), nil
}

func jobValues(job *kernel.Job) (*partial.Table, error) {
	if t := job.Store.Covering(valuesKind, job.Size); t != nil {
		return t, nil
	}
	volume := kernel.Volume(job.Size)
	if err := job.Meter.Fits(volume * kernel.EntryBytes(game.Values)); err != nil {
		return nil, err
	}
	moves, err := jobMoves(job)
	if err != nil {
		return nil, err
	}
	if err := job.Meter.Afford(volume * float64(positionSteps+len(moves.Rays)+len(moves.Jumps))); err != nil {
		return nil, err
	}
	return job.Store.FillBox(valuesKind, job.Size, func(t *partial.Table, earlier []*partial.Table) error {
		return Values(job.Meter, moves, t, earlier, job.Misere)
	})
}

func jobLosers(job *kernel.Job) (*kernel.Table, error) {
	rows := kernel.Volume(job.Size[:len(job.Size)-1])
	if err := job.Meter.Fits(rowStartBytes * rows); err != nil {
		return nil, err
	}
	moves, err := jobMoves(job)
	if err != nil {
		return nil, err
	}
	passes := float64(1 + len(moves.Rays) + len(moves.Jumps))
	if err := job.Meter.Afford(kernel.Volume(job.Size) * passes / sievedPerStep); err != nil {
		return nil, err
	}
	var losers *Losers
	_, err = job.Store.FillBox(losersKind, job.Size, func(t *partial.Table, earlier []*partial.Table) (err error) {
		losers, err = Losing(job.Meter, moves, t, earlier, job.Misere)
		return err
	})
	if err != nil {
		return nil, err
	}
	method := fmt.Sprintf("the sieve for %d rays and %d jumps", len(moves.Rays), len(moves.Jumps))
	return kernel.OfLosing(method, job.Size, losers), nil
}

// jobMoves gives the moves that can be made in the job's box as rays and jumps.
func jobMoves(job *kernel.Job) (shape.Rays, error) {
	if moves, ok := job.Shape.(shape.Rays); ok {
		return moves, nil
	}
	corner := make([]int64, len(job.Size))
	for c, n := range job.Size {
		corner[c] = int64(n - 1)
	}
	vectors, err := job.Shape.(shape.Vectors).Within(corner)
	if err != nil {
		return shape.Rays{}, err
	}
	for _, v := range vectors {
		if len(v) != len(corner) {
			return shape.Rays{}, game.ErrShape
		}
	}
	if err := job.Meter.Step(decomposeSteps * int64(len(vectors))); err != nil {
		return shape.Rays{}, err
	}
	moves, ok := Decompose(vectors, job.Size, mostRaysAndJumps)
	if !ok {
		const reason = "the moves are not linear, and raise a heap or have more than %d rays and jumps"
		return shape.Rays{}, job.Unfit("", fmt.Sprintf(reason, mostRaysAndJumps))
	}
	return moves, nil
}

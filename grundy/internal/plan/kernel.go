package plan

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/kernels"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// cheapSteps is about a tenth of a second.
	cheapSteps = 30_000_000
	// A table that a position outgrows gets room to spare, so that a batch does
	// not start again at each line. A side grows by at least one part in so many.
	// One heap needs less, as its table is lengthened in place.
	sideGrowth    = 2
	oneHeapGrowth = 8
	// mostSpare bounds how much larger than needed that may make a table.
	mostSpare = 16
)

// byKernel answers by a kernel's table.
type byKernel struct {
	game    *game.Game
	meter   *meter.Meter
	kernels *kernels.Set

	latest [game.Remoteness + 1]solvedBox // for solving, by content
}

// A solvedBox has the entries of the positions below size.
type solvedBox struct {
	size   []int
	states game.Box
	source *Source
}

// valuesIfCheap gives values where outcomes would do, as they tell the user more.
func (b *byKernel) valuesIfCheap(r Request) (*Source, error) {
	if r.Content != game.Outcomes {
		return nil, meter.ErrUnfit
	}
	r.Content = game.Values
	if b.game.Width == 1 { // any sum with this heap will need them, cheap or not
		return b.entriesByKernel(r)
	}
	r.Effort = min(r.Effort, cheapSteps)
	source, err := b.entriesByKernel(r)
	if meter.IsLimit(err) {
		return nil, meter.ErrUnfit
	}
	return source, err
}

func (b *byKernel) entriesByKernel(r Request) (*Source, error) {
	size := make([]int, b.game.Heaps)
	for c := range size {
		size[c] = game.SizeUpTo(r.Box.Most[c])
	}
	if r.Purpose == Solving {
		return b.solve(size, r)
	}
	return b.fill(kernel.Request{
		Size:      size,
		Content:   r.Content,
		Positions: r.Box.Volume(),
		Openings:  len(r.Box.Axes) == b.game.Heaps,
		States:    statesOf(b.game, r.Box),
	})
}

func (b *byKernel) fill(r kernel.Request) (*Source, error) {
	b.meter.Total = int64(min(kernel.Volume(r.Size), game.MostSize))
	t, err := b.kernels.Fill(r)
	if err != nil {
		return nil, err
	}
	return &Source{Table: t.Table, Content: r.Content, Basis: game.Computed, Method: t.Method}, nil
}

// solve makes a table of at least a size, unless the latest one is large enough.
func (b *byKernel) solve(size []int, r Request) (*Source, error) {
	if b.game.Unordered { // options are arranged, so any heap may stand anywhere
		size = slices.Repeat([]int{slices.Max(size)}, len(size))
	}
	latest := &b.latest[r.Content]
	var states game.Box
	moreStates := false
	if _, isRelation := b.game.Shape.(relation.Relation); isRelation {
		states, moreStates = hull(latest.states, statesOf(b.game, r.Box))
	}
	if latest.source != nil {
		grown := b.grow(latest.size, size)
		if slices.Equal(grown, latest.size) && !moreStates {
			return latest.source, nil
		}
		if kernel.Volume(grown) <= mostSpare*max(kernel.Volume(size), kernel.Volume(latest.size)) {
			size = grown
		}
	}
	var source *Source
	err := b.meter.WithinProjected(r.Effort, func() (err error) {
		source, err = b.fill(kernel.Request{Size: size, Content: r.Content, States: states})
		if errors.Is(err, meter.ErrUnfit) && states.Volume() > 1 { // perhaps for the state of an earlier position
			states, _ = hull(game.Box{}, statesOf(b.game, r.Box))
			source, err = b.fill(kernel.Request{Size: size, Content: r.Content, States: states})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	*latest = solvedBox{size: size, states: states, source: source}
	return source, nil
}

// grow lengthens the sides of a box that are shorter than needed.
func (b *byKernel) grow(size, needed []int) []int {
	growth := sideGrowth
	if b.game.Width == 1 {
		growth = oneHeapGrowth
	}
	grown := slices.Clone(size)
	for c, side := range size {
		if needed[c] > side {
			grown[c] = max(needed[c], side+side/growth)
		}
	}
	return grown
}

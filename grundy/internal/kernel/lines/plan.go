package lines

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/kernel/rays"
	"github.com/sprague/sprague/grundy/internal/layers"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// Up to fewJumps are quicker one by one than as a list.
	fewJumps = 4
	// mostDecomposed is the most rays and jumps that a list is taken apart into.
	mostDecomposed = 4096
	// decomposeSteps is the cost of finding a listed vector its ray.
	decomposeSteps = 60
)

// A plan is a system with its moves in the kernel's form.
type plan struct {
	grid
	job *kernel.Job
	// Both are by layer.
	moves [][]*move
	lists [][]*list
}

// newPlan makes as few lists as it can if the table is to be sieved, which takes none.
func newPlan(job *kernel.Job, sieves bool) (*plan, error) {
	p := &plan{job: job, grid: newGrid(job.System.Size, len(job.System.Layers))}
	p.moves = make([][]*move, p.layers)
	p.lists = make([][]*list, p.layers)
	for layer, l := range job.System.Layers {
		if err := p.addLinear(layer, l); err != nil {
			return nil, err
		}
		listed, err := job.Lists(l)
		if err != nil {
			return nil, err
		}
		for _, vectors := range listed {
			if err := p.addListed(layer, vectors, sieves); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

func (p *plan) hasLists() bool {
	return slices.ContainsFunc(p.lists, func(lists []*list) bool { return len(lists) > 0 })
}

func (p *plan) addLinear(layer int, l *layers.Layer) error {
	for i, written := range l.Moves {
		if !written.IsLinear() {
			continue
		}
		m := newMove(p.grid, written, l.To[i])
		if m.isEndless() {
			return p.job.Unfit(m.Place, "no bound on this move's options is plain")
		}
		p.moves[layer] = append(p.moves[layer], m)
	}
	return nil
}

// isEndless reports whether a variable that matters lacks a bound.
func (m *move) isEndless() bool {
	isOpen := func(bounds relation.Region, variable int) bool {
		isLower := func(f relation.Form) bool { return f.Coefficient(variable) > 0 }
		isUpper := func(f relation.Form) bool { return f.Coefficient(variable) < 0 }
		return !slices.ContainsFunc(bounds, isLower) || !slices.ContainsFunc(bounds, isUpper)
	}
	return m.along != noVariable && isOpen(m.bounds, m.along) || m.isCone() && isOpen(m.acrossBounds, m.across)
}

// addListed makes moves of the rays among some vectors, and of the rest a list, or jumps.
func (p *plan) addListed(layer int, vectors kernel.List, sieves bool) error {
	found, err := p.decompose(vectors)
	if err != nil {
		return err
	}
	if found == nil || !sieves && len(found.Jumps) > fewJumps {
		if found != nil {
			vectors.Taken = slices.Concat(found.Jumps...)
			found.Jumps = nil
		}
		p.lists[layer] = append(p.lists[layer], newList(p.grid, vectors, layer))
	}
	if found == nil {
		return nil
	}
	for _, jump := range found.Jumps {
		found.Rays = append(found.Rays, shape.Ray{First: jump, Step: make([]int64, len(jump))})
	}
	for _, ray := range found.Rays {
		for _, guard := range vectors.Guards {
			p.moves[layer] = append(p.moves[layer], newMove(p.grid, rayMove(guard, ray), vectors.To))
		}
	}
	return nil
}

// decompose is nil if the vectors are best left a list, as the amounts of one heap always are.
func (p *plan) decompose(vectors kernel.List) (*shape.Rays, error) {
	heaps := len(p.size)
	if heaps == 1 {
		return nil, nil
	}
	if err := p.job.Meter.Step(decomposeSteps * int64(len(vectors.Taken)/heaps)); err != nil {
		return nil, err
	}
	found, ok := rays.Decompose(slices.Collect(slices.Chunk(vectors.Taken, heaps)), p.size, mostDecomposed)
	if !ok {
		return nil, nil
	}
	return &found, nil
}

// rayMove takes the vectors of a ray where a guard holds. If its step is 0 it is a jump.
func rayMove(guard relation.Region, ray shape.Ray) relation.Move {
	j := relation.Unknown(relation.FirstVariable)
	var m relation.Move
	for c, first := range ray.First {
		m.Option = append(m.Option, relation.Unknown(c).Shift(-first).Plus(-ray.Step[c], j))
	}
	m.Region = guard.And(m.Option...)
	if slices.ContainsFunc(ray.Step, isNotZero) {
		m.Region = m.Region.And(j)
	}
	m.Region = tidy(m.Region)
	return m
}

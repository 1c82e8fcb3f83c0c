package lines

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	valuesKind = "line values"
	losersKind = "line losers"
)

const (
	// A value costs cellSteps, and more for each move.
	cellSteps = 3
	jumpSteps = 0.5
	raySteps  = 1
	runSteps  = 4
	// A row costs so much for each move.
	rowSteps = 8
	// A step marks so many options of a list.
	listedPerStep = 12
	// denseSteps is the least cost of a dense list.
	denseSteps = 8
	// rowStartBytes is the least memory that the sieve takes for a row.
	rowStartBytes = 4
)

// Kernel takes a relation that breaks no heap, under either play.
type Kernel struct{}

// Kinds implements kernel.Kernel.
func (Kernel) Kinds() []kernel.Kind {
	hasValues := func(t *partial.Table, heaps int) bool { return len(t.Size) == heaps && kernel.HasCells(t, heaps) }
	hasLosers := func(t *partial.Table, heaps int) bool { return len(t.Size) == heaps && hasPairs(t) }
	return []kernel.Kind{{Name: valuesKind, IsSound: hasValues}, {Name: losersKind, IsSound: hasLosers}}
}

// Fill implements kernel.Kernel.
func (Kernel) Fill(job *kernel.Job) (*kernel.Table, error) {
	if job.System == nil || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	size := job.System.Size
	layers := float64(len(job.System.Layers))
	width := size[len(size)-1]
	// One long row would be too much for the sieve to do between two ticks.
	sieves := job.Content == game.Outcomes && len(size) > 1 && width <= widestSieve
	bytes := kernel.Volume(size) * layers * kernel.EntryBytes(game.Values)
	if sieves {
		bytes *= rowStartBytes / float64(width)
	}
	if err := job.Meter.Fits(bytes); err != nil {
		return nil, err
	}
	p, err := newPlan(job, sieves)
	if err != nil {
		return nil, err
	}
	job.Meter.Total = int64(min(kernel.Volume(size)*layers, game.MostSize))
	if sieves && !p.hasLists() {
		return p.outcomes()
	}
	return p.values()
}

// widestSieve is the longest row that is sieved.
const widestSieve = math.MaxInt32 / 16

// storedSize is that of a stored table, whose rows have the cells of all layers.
func (p *plan) storedSize() []int {
	size := slices.Clone(p.size)
	size[p.last()] *= p.layers
	return size
}

// signature starts the list of a stored table.
func (p *plan) signature() []int64 {
	return slices.Concat([]int64{int64(len(p.job.System.Signature))}, p.job.System.Signature)
}

// isSigned reports whether a stored table has the signature of this system.
func (p *plan) isSigned(t *partial.Table) bool {
	signature := p.signature()
	return slices.Equal(t.List[:min(len(t.List), len(signature))], signature) && t.Size[p.last()]%p.layers == 0
}

// gridOf is that of a stored table.
func (p *plan) gridOf(t *partial.Table) grid {
	size := slices.Clone(t.Size)
	size[p.last()] /= p.layers
	return newGrid(size, p.layers)
}

func (p *plan) values() (*kernel.Table, error) {
	const method = "the kernel for runs along lines"
	t := p.job.Store.Covering(valuesKind, p.storedSize())
	if t != nil && p.isSigned(t) {
		return p.job.OfLayers(method, p.gridOf(t).size, &t.Cells), nil
	}
	if err := p.job.Meter.Afford(p.valueSteps()); err != nil {
		return nil, err
	}
	t, err := p.job.Store.FillBox(valuesKind, p.storedSize(), func(t *partial.Table, earlier []*partial.Table) error {
		t.List = p.signature()
		earlier = slices.DeleteFunc(slices.Clone(earlier), func(old *partial.Table) bool { return !p.isSigned(old) })
		return fillValues(p, t, earlier)
	})
	if err != nil {
		return nil, err
	}
	return p.job.OfLayers(method, p.size, &t.Cells), nil
}

// valueSteps is the least cost of the values.
func (p *plan) valueSteps() float64 {
	var perPosition, perRow float64
	for layer, moves := range p.moves {
		perPosition += cellSteps
		for _, l := range p.lists[layer] {
			perPosition += l.steps()
		}
		perRow += rowSteps * float64(1+len(moves))
		for _, m := range moves {
			switch {
			case m.isJump():
				perPosition += jumpSteps
			case m.isRay():
				perPosition += raySteps
			default:
				perPosition += runSteps
			}
		}
	}
	return float64(p.rows) * (perRow + float64(p.width)*perPosition)
}

func (p *plan) outcomes() (*kernel.Table, error) {
	t := p.job.Store.Covering(losersKind, p.storedSize())
	if t != nil && p.isSigned(t) {
		return p.outcomeTable(newLosers(p.gridOf(t), t)), nil
	}
	passes := 0
	for _, moves := range p.moves {
		passes += 1 + len(moves)
	}
	if err := p.job.Meter.Afford(float64(p.rows) * float64(passes) * rowSteps); err != nil {
		return nil, err
	}
	var found *losers
	_, err := p.job.Store.FillBox(losersKind, p.storedSize(), func(t *partial.Table, earlier []*partial.Table) error {
		t.List = p.signature()
		p.takeOver(t, earlier)
		found = newLosers(p.grid, t)
		s, err := newSieve(p, found)
		if err != nil {
			return err
		}
		return s.run()
	})
	if err != nil {
		return nil, err
	}
	return p.outcomeTable(found), nil
}

// takeOver starts a table of losing positions with the rows of an earlier one that has the same.
func (p *plan) takeOver(t *partial.Table, earlier []*partial.Table) {
	rowCells := p.width * p.layers
	for _, old := range earlier {
		rows := min(old.Done/rowCells, p.rows)
		if p.isSigned(old) && slices.Equal(old.Size[1:], t.Size[1:]) && rows*rowCells > t.Done {
			t.Done = rows * rowCells
			t.List = slices.Clone(old.List)
		}
	}
}

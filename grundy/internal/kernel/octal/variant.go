package octal

import (
	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/kernel"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
	"github.com/sprague/sprague/grundy/shape"
)

// valuesInside is the kind of table for a game that some heaps are outside of.
// Their cells mean nothing, so it cannot pass for the values of all heaps.
const valuesInside = "heap values inside"

// A Variant is a take-and-break game whose code depends on the heap. Each of its
// sets is nil, or has room for all the heaps of a job.
type Variant struct {
	// The moves of a heap are those of all the codes that apply to it.
	Codes []shape.TakeAndBreak
	// Applies has, for each code, the heaps that it applies to, or nil for all.
	// A heap that is in none of them is stopped.
	Applies []bitset.Set
	// Outside is the heaps that are not in the game, and that no move may leave.
	// Taking a whole heap leaves heap 0. Whether it is nil chooses the stored
	// table, and so should be the same for all the jobs of a game.
	Outside bitset.Set
}

// fillVariant is Kernel.Fill for a variant, which stands in for the job's shape.
// It is unfit if only some of the codes that split forbid equal parts.
func fillVariant(job *kernel.Job, v Variant) (*kernel.Table, error) {
	k := newSolver(v)
	if k == nil || job.Misere || job.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	if v.Outside == nil {
		return k.fillValues(job)
	}
	return k.fillInside(job)
}

// fillInside is fillValues for a game that some heaps are outside of.
func (k *Solver) fillInside(job *kernel.Job) (*kernel.Table, error) {
	heaps := job.Size[0]
	if err := job.Meter.Fits(float64(heaps) * kernel.EntryBytes(game.Values)); err != nil {
		return nil, err
	}
	stored, err := job.Store.Lengthen(valuesInside, heaps, func(t *partial.Table) error {
		return k.inStages(job, &t.Cells, func(stage int, stepsPerHeap float64) error {
			if err := job.Meter.Afford(float64(stage-t.Cells.Len()) * stepsPerHeap); err != nil {
				return err
			}
			err := k.Extend(job.Meter, &t.Cells, stage)
			t.Done = t.Cells.Len()
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return k.tableInside(&stored.Cells), nil
}

// tableInside reads the cells of the heaps that are in the game.
func (k *Solver) tableInside(values *cells.Array) *kernel.Table {
	t := &kernel.Table{Method: method, Cells: values}
	t.At = func(p game.Position) (int64, error) {
		heap := int(p[0])
		if k.isOutside(heap) {
			return game.Outside, nil
		}
		return int64(values.At(heap)), nil
	}
	t.Read = func(p game.Position, entries []int64) {
		first := int(p[0])
		values.Read(entries, first, 1, 0)
		for i := range entries {
			if k.isOutside(first + i) {
				entries[i] = game.Outside
			}
		}
	}
	return t
}

// blank is the cell of a heap that is outside the game. The values of such a game
// leave the top bit of a cell clear, so a blank's xor with a value is no value.
// Only that of two blanks is, and so 0 needs care.
func blank[T cells.Cell]() T { return ^T(0) }

// writeBlanks gives the heaps of g that are outside the game the blank of its width.
func writeBlanks[T cells.Cell](g []T, outside bitset.Set) {
	if outside == nil {
		return
	}
	for heap := outside.Next(0, len(g)); heap < len(g); heap = outside.Next(heap+1, len(g)) {
		g[heap] = blank[T]()
	}
}

// largestValue is the largest value that a cell may hold.
func largestValue[T cells.Cell](k *Solver) int {
	if k.outside != nil {
		return cells.Max[T]() / 2
	}
	return cells.Max[T]()
}

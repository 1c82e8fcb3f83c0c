package lines

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/wavefront"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// blockColumns is how many columns are computed between two looks at the work that they took.
	blockColumns = 64
	// tickWork is the work between two ticks, in which each cell counts as one more.
	tickWork = 1 << 16
)

// fillRows computes g from a cell on, and returns how many cells are final.
func fillRows[T cells.Cell](m *meter.Meter, k *valuer, g []T, from int) (done int, err error) {
	r := newValueRow(k, g, k.newScratch())
	if err := r.addLists(from); err != nil {
		return from, err
	}
	position := from / k.layers
	ticked := from
	column := position % k.width
	for row := position / k.width; row < k.rows; row++ {
		r.MoveTo(row)
		for column < k.width {
			to := min(column+blockColumns, k.width)
			reached := r.fill(column, to)
			if err := r.fault(); err != nil {
				return r.start + column*k.layers, k.job.Fault(err)
			}
			column = reached
			done = r.start + column*k.layers
			if reached < to {
				return done, nil
			}
			if r.work+done-ticked < tickWork {
				continue
			}
			ticked = done
			if err := k.tick(m, done, r.takeWork()); err != nil {
				return done, err
			}
		}
		column = 0
	}
	return len(g), k.tick(m, len(g), r.takeWork())
}

// tick charges for the work beyond what was known beforehand.
func (k *valuer) tick(m *meter.Meter, done, work int) error {
	if err := m.TickAndFit(done, k.setBytes()); err != nil {
		return err
	}
	return m.Step(int64(work / workPerStep))
}

func (s *scratch) takeWork() int {
	work := s.work
	s.work = 0
	return work
}

// leastBands is how many bands a table needs, for the rows of one to be worth making.
const leastBands = 4

// suitsBands reports whether all moves are jumps and rays that lead to no later column.
// Two workers of a wavefront are then never on one line.
func (k *valuer) suitsBands() bool {
	suits := func(m *move) bool {
		isRay := m.isRay() && m.step[k.last()] >= 0
		return (m.isJump() || isRay) && m.first[k.last()] >= 0
	}
	misfits := func(m *move) bool { return !suits(m) }
	isLarge := k.rows >= leastBands*wavefront.Height && k.width > blockColumns
	return isLarge && !k.hasLists() && !slices.ContainsFunc(slices.Concat(k.moves...), misfits)
}

// workers is 1 if there is an opaque term, as all of those share one evaluator.
func (k *valuer) workers(m *meter.Meter) int {
	isOpaque := func(term relation.Term) bool { return term.Opaque != nil }
	for _, l := range k.job.System.Layers {
		if slices.ContainsFunc(l.Terms, isOpaque) {
			return 1
		}
	}
	return m.Workers
}

// A bandRow is a row of a wavefront, which keeps its fault for the worker.
type bandRow[T cells.Cell] struct {
	*valueRow[T]
	fault *error
}

func (r bandRow[T]) Fill(from, to int) (work int, ok bool) {
	reached := r.fill(from, to)
	if err := r.valueRow.fault(); err != nil {
		*r.fault = err
		return 0, false
	}
	return r.takeWork(), reached == to
}

// fillBands is fillRows by a wavefront.
func fillBands[T cells.Cell](m *meter.Meter, k *valuer, g []T, from int) (int, error) {
	workers := k.workers(m)
	scratches := make([]*scratch, workers)
	faults := make([]error, workers)
	table := wavefront.Table{First: from / k.layers / k.width, Rows: k.rows, Width: k.width}
	table.NewRow = func(worker int) wavefront.Row {
		if scratches[worker] == nil {
			scratches[worker] = k.newScratch()
		}
		return bandRow[T]{valueRow: newValueRow(k, g, scratches[worker]), fault: &faults[worker]}
	}
	table.Tick = func(done int, work int64) error { return k.tick(m, done*k.layers, int(work)) }
	done, err := table.Fill(workers)
	return done * k.layers, cmp.Or(err, k.job.Fault(cmp.Or(faults...)))
}

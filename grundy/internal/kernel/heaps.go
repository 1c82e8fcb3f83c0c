package kernel

import (
	"cmp"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// The kernels for one heap share these two tables, so one of them can go on
// where another stopped. Both are of normal play.
const (
	heapValues  = "heap values"
	losingHeaps = "losing heaps"
)

// HeapValues is the kind of the table that ExtendValues fills.
func HeapValues() Kind { return Kind{Name: heapValues, IsSound: HasCells} }

// LosingHeaps is the kind of the table that ExtendLosing fills.
func LosingHeaps() Kind { return Kind{Name: losingHeaps, IsSound: HasBits} }

// HasCells reports whether a table has a cell for each final entry.
func HasCells(t *partial.Table, _ int) bool { return t.Cells.Len() == t.Done }

// HasBits reports whether a table has a bit for each final entry.
func HasBits(t *partial.Table, _ int) bool { return 64*len(t.Bits) >= t.Done }

// Values is the stored values of heaps 0, 1, ….
func (s *Store) Values() *cells.Array { return &s.table(heapValues).Cells }

// ValueTable is the table of the stored values.
func (s *Store) ValueTable() *Table {
	values := s.Values()
	return OfCells(cmp.Or(s.valuesMethod, "the checkpoint"), []int{values.Len()}, values)
}

// An Extender lengthens the values of heaps 0, 1, ….
type Extender func(values *cells.Array) error

// A Sieve adds the losing heaps from a multiple of 64 on to those below it.
type Sieve func(losing bitset.Set, from int) error

// ExtendValues charges for the heaps below n that have no stored value yet, and
// has extend add them.
func (j *Job) ExtendValues(method string, n int, stepsPerHeap float64, extend Extender) (*Table, error) {
	t := j.Store.table(heapValues)
	if err := j.afford(game.Values, float64(n-t.Cells.Len())*stepsPerHeap); err != nil {
		return nil, err
	}
	j.Store.valuesMethod = method
	err := j.Store.fill(t, func() error { return extend(&t.Cells) })
	t.Done = t.Cells.Len()
	if err != nil {
		return nil, err
	}
	return j.Store.ValueTable(), nil
}

// ExtendLosing charges for the job's heaps, and has sieve add those that lose.
func (j *Job) ExtendLosing(method string, stepsPerHeap float64, sieve Sieve) (*Table, error) {
	n := j.Size[0]
	if err := j.afford(game.Outcomes, float64(n)*stepsPerHeap); err != nil {
		return nil, err
	}
	t, err := j.Store.Lengthen(losingHeaps, n, func(t *partial.Table) error {
		from := t.Lengthen(n)
		return sieve(t.Bits, from)
	})
	if err != nil {
		return nil, err
	}
	return OfLosing(method, j.Size, t.Bits), nil
}

// afford checks that the job's heaps have room, and charges for them.
func (j *Job) afford(content game.Content, steps float64) error {
	if err := j.Meter.Fits(float64(j.Size[0]) * EntryBytes(content)); err != nil {
		return err
	}
	return j.Meter.Afford(steps)
}

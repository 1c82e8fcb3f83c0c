package kernel

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// A Store holds the tables that kernels have computed for one game.
type Store struct {
	meter *meter.Meter
	// saved says that a checkpoint is kept, so a table is worth its memory until
	// another covers it.
	saved        bool
	tables       []*partial.Table
	valuesMethod string // of the kernel that last added heap values
}

// NewStore returns an empty store, which a checkpoint may be made of if saved is set.
func NewStore(m *meter.Meter, saved bool) *Store { return &Store{meter: m, saved: saved} }

// Add takes over a table from a checkpoint.
func (s *Store) Add(t *partial.Table) { s.tables = append(s.tables, t) }

// Saved lists the tables that a checkpoint needs.
func (s *Store) Saved() []*partial.Table { return partial.Prune(s.tables) }

// table is the one table of a kind that is lengthened in place.
func (s *Store) table(kind string) *partial.Table {
	for _, t := range s.tables {
		if t.Kind == kind {
			return t
		}
	}
	t := &partial.Table{Kind: kind}
	s.Add(t)
	return t
}

// fill runs a kernel, whose ticks keep t.Done up to date for a checkpoint.
func (s *Store) fill(t *partial.Table, run func() error) error {
	s.meter.Final = &t.Done
	defer func() { s.meter.Final = nil }()
	return run()
}

// Lengthen returns the one table of a kind, after extend has brought it to n
// heaps if it had fewer.
func (s *Store) Lengthen(kind string, n int, extend func(*partial.Table) error) (*partial.Table, error) {
	t := s.table(kind)
	if t.Done >= n {
		return t, nil
	}
	if err := s.fill(t, func() error { return extend(t) }); err != nil {
		return nil, err
	}
	t.Done = n
	return t, nil
}

// Volume is the number of positions below size, as a float so that it cannot overflow.
func Volume(size []int) float64 {
	volume := 1.0
	for _, n := range size {
		volume *= float64(n)
	}
	return volume
}

// count is Volume exactly, for a box that has room in memory.
func count(size []int) int {
	product := 1
	for _, n := range size {
		product *= n
	}
	return product
}

// Covering returns a finished table that holds the box below size, or nil.
func (s *Store) Covering(kind string, size []int) *partial.Table {
	if Volume(size) > game.MostSize {
		return nil
	}
	whole := &partial.Table{Kind: kind, Size: size, Done: count(size)}
	for _, t := range s.tables {
		if t.Done == count(t.Size) && t.Covers(whole) {
			return t
		}
	}
	return nil
}

// A BoxFiller fills t. It takes over what it can from earlier tables of the same
// kind, whose boxes may differ.
type BoxFiller func(t *partial.Table, earlier []*partial.Table) error

// FillBox makes a new table of the box below size, and drops those that it outdates.
func (s *Store) FillBox(kind string, size []int, fill BoxFiller) (*partial.Table, error) {
	var earlier []*partial.Table
	for _, old := range s.tables {
		if old.Kind == kind {
			earlier = append(earlier, old)
		}
	}
	t := &partial.Table{Kind: kind, Size: size}
	s.Add(t)
	if err := s.fill(t, func() error { return fill(t, earlier) }); err != nil {
		return nil, err
	}
	t.Done = count(size)
	for _, old := range earlier {
		if !s.saved || t.Covers(old) {
			old.Cells.Release(s.meter)
			s.tables = slices.DeleteFunc(s.tables, func(u *partial.Table) bool { return u == old })
		}
	}
	return t, nil
}

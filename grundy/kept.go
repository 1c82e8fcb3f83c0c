package grundy

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/kernel/lasttake"
	"github.com/sprague/sprague/grundy/internal/kernel/rays"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// The kinds of table that kernels keep. Checkpoints hold these names.
const (
	heapValues     = "heap values"
	losingHeaps    = "losing heaps"
	remoteHeaps    = "heap remoteness"
	rayValues      = "ray values"
	rayLosers      = "ray losers"
	losingOpenings = "losing openings"
	leastTakes     = "least takes"
	lastTakeStairs = "stairs"
)

// fill runs a kernel, whose ticks keep done up to date for a checkpoint.
func (e *evaluator) fill(done *int, run func() error) error {
	e.meter.Final = done
	defer func() { e.meter.Final = nil }()
	return run()
}

// fillHeaps runs a kernel that adds to e.heaps.
func (e *evaluator) fillHeaps(run func() error) error {
	err := e.fill(&e.heapsDone, run)
	e.heapsDone = e.heaps.Len()
	return err
}

// lengthen returns the one table of a kind, after run has brought it to n heaps
// if it had fewer.
func (e *evaluator) lengthen(kind string, n int, run func(t *partial.Table) error) (*partial.Table, error) {
	i := slices.IndexFunc(e.kept, func(t *partial.Table) bool { return t.Kind == kind })
	if i < 0 {
		i, e.kept = len(e.kept), append(e.kept, &partial.Table{Kind: kind})
	}
	t := e.kept[i]
	if t.Done >= n {
		return t, nil
	}
	err := e.fill(&t.Done, func() error { return run(t) })
	if err == nil {
		t.Done = n
	}
	return t, err
}

// covering returns a finished table that holds the box below size, or nil.
func (e *evaluator) covering(kind string, size []int) *partial.Table {
	if rays.Volume(size) > 1<<60 {
		return nil
	}
	whole := &partial.Table{Kind: kind, Size: size, Done: volume(size)}
	for _, t := range e.kept {
		if t.Done == volume(t.Size) && t.Covers(whole) {
			return t
		}
	}
	return nil
}

func volume(size []int) int {
	product := 1
	for _, n := range size {
		product *= n
	}
	return product
}

// fillBox has run fill a new table from the earlier ones of its kind, whose
// boxes may differ. A checkpoint keeps each until another covers it.
func (e *evaluator) fillBox(kind string, size []int, run func(t *partial.Table, earlier []*partial.Table) error) (*partial.Table, error) {
	t := &partial.Table{Kind: kind, Size: size}
	earlier := slices.DeleteFunc(slices.Clone(e.kept), func(u *partial.Table) bool { return u.Kind != kind })
	e.kept = append(e.kept, t)
	if err := e.fill(&t.Done, func() error { return run(t, earlier) }); err != nil {
		return t, err
	}
	t.Done = volume(size)
	for _, old := range earlier {
		if e.opt.Checkpoint == "" || t.Covers(old) {
			old.Cells.Release(e.meter)
			e.kept = slices.DeleteFunc(e.kept, func(u *partial.Table) bool { return u == old })
		}
	}
	return t, nil
}

// saved lists all that has been computed.
func (e *evaluator) saved() []*partial.Table {
	tables := append(e.search().saved(), &partial.Table{Kind: heapValues, Done: e.heapsDone, Cells: e.heaps})
	tables = append(tables, partial.Prune(e.kept)...)
	return slices.DeleteFunc(tables, func(t *partial.Table) bool { return t.Done == 0 && len(t.List) == 0 })
}

// restore takes over a saved table, if it has all that its kind calls for.
func (e *evaluator) restore(t *partial.Table) error {
	cells, bits, boxed := t.Cells.Len() == t.Done, 64*len(t.Bits) >= t.Done, len(t.Size) == e.game.Heaps()
	stack := len(t.List) > 0 && t.List[0] == 0 && t.List[len(t.List)-1] == int64(t.Done-1) && ascending(t.List)
	var sound bool
	switch t.Kind {
	case heapValues:
		sound, e.heaps, e.heapsDone = cells, t.Cells, t.Cells.Len()
	case losingHeaps:
		sound = bits
	case remoteHeaps:
		sound = len(t.Cells.U32) == t.Done
	case rayValues:
		sound = boxed && cells
	case rayLosers:
		sound = boxed && ascending(t.List)
	case losingOpenings:
		sound = stack && bits
	case leastTakes:
		sound = stack && cells
	case lastTakeStairs:
		sound = lasttake.NewStairs(t.List).Holds(t.Done)
	default:
		return e.search().restore(t)
	}
	if !sound {
		return checkpoint.ErrDamaged
	} else if t.Kind != heapValues {
		e.kept = append(e.kept, t)
	}
	return nil
}

func ascending(list []int64) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1] >= list[i] {
			return false
		}
	}
	return true
}

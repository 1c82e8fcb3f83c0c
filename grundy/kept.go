package grundy

import (
	"slices"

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

// fillBox has run fill a new table from the earlier ones of its kind, whose
// boxes may differ. A checkpoint keeps each until another covers it.
func (e *evaluator) fillBox(kind string, size []int, run func(t *partial.Table, earlier []*partial.Table) error) (*partial.Table, error) {
	t := &partial.Table{Kind: kind, Size: size}
	earlier := slices.DeleteFunc(slices.Clone(e.kept), func(u *partial.Table) bool { return u.Kind != kind })
	e.kept = append(e.kept, t)
	if err := e.fill(&t.Done, func() error { return run(t, earlier) }); err != nil {
		return t, err
	}
	t.Done = 1
	for _, n := range size {
		t.Done *= n
	}
	for _, old := range earlier {
		if e.opt.Checkpoint == "" || t.Covers(old) {
			old.Cells.Release(e.meter)
			e.kept = slices.DeleteFunc(e.kept, func(u *partial.Table) bool { return u == old })
		}
	}
	return t, nil
}

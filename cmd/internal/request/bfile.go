package request

import (
	"slices"

	"github.com/sprague/sprague/grundy"
)

// warnIfNoSequence says where a table of at most one free coordinate is not what the
// OEIS takes for a b-file: a sequence from its start, whose index goes up by 1.
func (r Request) warnIfNoSequence(t *grundy.Table, q TableQuestion) {
	axis := 0
	if free := t.Box.Free(); len(free) > 0 {
		axis = free[0]
	}
	index := t.Box[axis]
	heaps := t.Game.Heaps()
	var rows, previous int64
	visit := func(p grundy.Position) bool {
		if q.Sorted && !slices.IsSorted(p[:heaps]) {
			return true
		}
		if rows > 0 && p[axis] != previous+1 {
			r.warn("the OEIS takes no b-file with gaps, and this one goes from %s = %d to %d: "+
				"number the terms anew, or write a rule that has every position", index.Name, previous, p[axis])
			return false
		}
		rows++
		previous = p[axis]
		return rows != q.Limit && !q.Losing // losing positions are numbered without gaps
	}
	var err error
	if q.Losing {
		err = t.EachLosing(visit)
	} else {
		err = t.Each(func(p grundy.Position, _ int64) bool { return visit(p) })
	}
	switch {
	case err != nil: // it comes again when the table is written
	case rows == 0:
		r.warn("the b-file is empty: %v has no position to list", t.Box)
	case q.Losing && index.Min > 1: // a sequence of heaps starts at 0 or 1
		r.warn("the b-file numbers the losing positions from 1, though any below %s = %d are left out",
			index.Name, index.Min)
	}
}

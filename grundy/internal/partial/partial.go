// Package partial holds a table whose first entries are final. A kernel goes
// on from such a table, and a checkpoint is a list of them.
package partial

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
)

// A Table uses whichever of Cells, Bits and List its Kind calls for.
type Table struct {
	Kind string
	// Size is the extent of each coordinate. A table of heaps 0, 1, … that is
	// lengthened in place has none.
	Size []int
	// Done is the number of final entries, the last coordinate running fastest.
	Done  int
	Cells cells.Array
	Bits  bitset.Set
	List  []int64
}

// Lengthen gives Bits room for n entries, and returns the multiple of 64 from
// which they are clear. Those below it are final.
func (t *Table) Lengthen(n int) (from int) {
	t.Done &^= 63
	longer := bitset.New(n)
	copy(longer, t.Bits[:t.Done/64])
	t.Bits = longer
	return t.Done
}

// Row gives the index at which the row of p starts, and how many of its
// entries are final. A row is the positions that differ in the last coordinate.
func (t *Table) Row(p []int) (start, final int) {
	last := len(t.Size) - 1
	for c, x := range p[:last] {
		if x >= t.Size[c] {
			return 0, 0
		}
		start = (start + x) * t.Size[c+1]
	}
	return start, max(min(t.Done-start, t.Size[last]), 0)
}

// Covers reports whether t surely has every final entry of u.
func (t *Table) Covers(u *Table) bool {
	if t.Kind != u.Kind || len(t.Size) != len(u.Size) || len(t.Size) == 0 {
		return false
	}
	if u.Done == 0 {
		return true
	}
	for c := 1; c < len(u.Size); c++ {
		if t.Size[c] < u.Size[c] {
			return false
		}
	}
	// Both tables go through their positions in the same order, so u's last decides.
	last := u.position(u.Done - 1)
	_, final := t.Row(last)
	return final > last[len(last)-1]
}

// position is the position of an entry.
func (t *Table) position(index int) []int {
	p := make([]int, len(t.Size))
	for c := len(p) - 1; c >= 0; c-- {
		p[c] = index % t.Size[c]
		index /= t.Size[c]
	}
	return p
}

// Longest finds which of the tables has the most final entries in the row of p.
func Longest(tables []*Table, p []int) (best *Table, start, final int) {
	for _, t := range tables {
		from, count := t.Row(p)
		if count > final {
			best, start, final = t, from, count
		}
	}
	return best, start, final
}

// Prune drops the tables that another covers.
func Prune(tables []*Table) (needed []*Table) {
	for _, t := range tables {
		if slices.ContainsFunc(needed, func(u *Table) bool { return u.Covers(t) }) {
			continue
		}
		needed = slices.DeleteFunc(needed, t.Covers)
		needed = append(needed, t)
	}
	return needed
}

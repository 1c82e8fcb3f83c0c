package window

import "slices"

const (
	// fan is the number of entries under one of the level above. So many lie in
	// one cache line, and keep the tree shallow.
	fan = 8
	// treeBytes is what a value takes: 4 in level 0, and a seventh of that above it.
	treeBytes = 4.6
)

// A tree's level 0 holds, for each value, one more than its last heap, or 0 if
// it has none. Each further level holds the minima of groups of fan. The top has
// one group.
type tree [][]uint32

// newTree has room for the values below a number, and for their mex.
func newTree(values int) tree {
	var t tree
	for size := values + 1; ; size = size/fan + 1 {
		groups := size/fan + 1
		t = append(t, make([]uint32, groups*fan))
		if groups == 1 {
			return t
		}
	}
}

// note makes a heap the last that has the value i.
func (t tree) note(i, heap int) {
	least := uint32(heap + 1)
	for _, level := range t {
		if level[i] == least { // so the levels above stay as they are
			return
		}
		level[i] = least
		i /= fan
		least = slices.Min(level[i*fan:][:fan])
	}
}

// mex is the least value that no noted heap from lo on has.
func (t tree) mex(lo int) int {
	i := 0
	for depth := len(t) - 1; depth >= 0; depth-- {
		i *= fan
		for int(t[depth][i]) > lo {
			i++
		}
	}
	return i
}

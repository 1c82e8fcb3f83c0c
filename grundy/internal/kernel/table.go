package kernel

import (
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/game"
)

// A Table is a kernel's answer.
type Table struct {
	game.Table
	// Method names the kernel for users.
	Method string
	// Cells, if set, holds the entries in order, or at least tells the same ones
	// apart, which is enough to find their period.
	Cells *cells.Array
}

// index is the place of p's heaps in a table, the last running fastest.
func index(size []int, p game.Position) int {
	i := 0
	for c, n := range size {
		i = i*n + int(p[c])
	}
	return i
}

// OfCells is the table that has an entry for each position below size.
func OfCells(method string, size []int, entries *cells.Array) *Table {
	t := &Table{Method: method, Cells: entries}
	t.At = func(p game.Position) (int64, error) {
		return int64(entries.At(index(size, p))), nil
	}
	t.Read = func(p game.Position, to []int64) {
		entries.Read(to, index(size, p), 1, 0)
	}
	return t
}

// An IndexSet is a set of positions by their place in a table.
type IndexSet interface {
	// Next is the least member from i up to but not including end, or else end.
	Next(i, end int) int
}

// OfLosing is the table of outcomes with these losing positions below size.
func OfLosing(method string, size []int, losing IndexSet) *Table {
	t := &Table{Method: method}
	t.At = func(p game.Position) (int64, error) {
		i := index(size, p)
		return int64(losing.Next(i, i+1) - i), nil
	}
	t.Read = func(p game.Position, entries []int64) {
		for j := range entries {
			entries[j] = 1
		}
		start := index(size, p)
		end := start + len(entries)
		for i := losing.Next(start, end); i < end; i = losing.Next(i+1, end) {
			entries[i-start] = 0
		}
	}
	t.NextLosing = func(p game.Position, most int64) int64 {
		i := index(size, p)
		heap := p[len(size)-1]
		end := i + int(most+1-heap)
		return heap + int64(losing.Next(i, end)-i)
	}
	return t
}

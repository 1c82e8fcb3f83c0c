// Package subtract is the kernel for subtraction sets that are finite or
// sparse, where it pays to visit every amount. Amounts are positive and ascending.
//
// With fewer than 64 amounts, the values of a heap's options are the bits of one
// word (values.go). With more, workers take tiles of heaps in turn: what one
// amount leaves of a tile is a contiguous slice of the table (tiles.go).
//
// Losing heaps need no values. While they are common, an amount shifts a word of
// them at a time (losing.go). Once they are rare, each strikes out the heaps that
// can move to it, as in a segmented sieve of Eratosthenes (sieve.go).
package subtract

import "sort"

// below is the amounts that are less than limit.
func below(amounts []int64, limit int) []int64 {
	return amounts[:sort.Search(len(amounts), func(i int) bool { return amounts[i] >= int64(limit) })]
}

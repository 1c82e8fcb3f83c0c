package main

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy"
)

// A checksum is Fletcher's with two sums modulo 2^16, as ogsolve prints it.
type checksum struct{ low, high uint16 }

func (c *checksum) add(number int64) {
	c.low += uint16(number)
	c.high += c.low
}

func (c checksum) String() string {
	return fmt.Sprintf("checksum: %X\n", uint32(c.high)<<16|uint32(c.low))
}

// tableChecksum covers a table's values, or its losing heaps if it holds only
// outcomes. A search for a period may have gone beyond to; that is left out.
func tableChecksum(table *grundy.Table, to int64) (string, error) {
	var sum checksum
	err := table.Each(func(p grundy.Position, entry int64) bool {
		if slices.Max(p) > to {
			return true
		}
		if table.Content == grundy.Values {
			sum.add(entry)
		} else if table.Loses(entry) {
			sum.add(p[0])
		}
		return true
	})
	return sum.String(), err
}

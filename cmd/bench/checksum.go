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

// tableChecksum covers a table's values, or the heaps of its losing positions if it holds
// only outcomes. A search for a period may have gone beyond to; that is left out.
func tableChecksum(table *grundy.Table, to int64) (string, error) {
	var sum checksum
	if table.Content == grundy.Outcomes {
		err := table.EachLosing(func(p grundy.Position) bool {
			for _, heap := range p {
				sum.add(heap)
			}
			return true
		})
		return sum.String(), err
	}
	err := table.Each(func(p grundy.Position, value int64) bool {
		if slices.Max(p) <= to {
			sum.add(value)
		}
		return true
	})
	return sum.String(), err
}

package octal

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// smallTable is the size below which no sparse space is sought.
const smallTable = 512

// A census counts the values of a table, and keeps its rare heaps.
type census struct {
	// If every split takes an amount of one parity, its phase, a heap's own
	// parity may serve as a further bit under the mask.
	flips bool
	phase int

	counted int     // heaps
	counts  []int64 // by twice the value, plus the heap's parity
	holders [][]uint32

	mask, flip int
	chosenAt   int
	rare       []simd.Part // each heap with its value; empty unless useful
	useful     bool        // whether rare heaps are few
}

// holdersKept is how many heaps of each value are kept, to make probes of.
const holdersKept = 128

func (c *census) common(heap, value int) bool {
	return (bits.OnesCount(uint(value&c.mask))+c.flip&(heap+c.phase))&1 == 1
}

func (c *census) count(heap, value int) {
	for 2*value >= len(c.counts) {
		c.counts = append(c.counts, make([]int64, max(len(c.counts), 2))...)
	}
	c.counts[2*value+(heap+c.phase)&1]++
}

// room is a power of two above every value, and so above every xor of them.
func (c *census) room() int { return max(len(c.counts)/2, 1) }

// best finds the mask that leaves the fewest rare heaps.
func (c *census) best() (mask, flip, rare int) {
	spectrum, best := append(slices.Clone(c.counts), 0)[:max(len(c.counts), 1)], 0
	tally.Transform(spectrum)
	for i, excess := range spectrum {
		if excess < spectrum[best] && (c.flips || i&1 == 0) {
			best = i
		}
	}
	return best >> 1, best & 1, int(spectrum[0]+spectrum[best]) / 2
}

// update brings the census up to the finished heaps g, and chooses the mask
// anew if they have doubled.
func update[T cells.Cell](c *census, g []T) {
	for heap := max(c.counted, 1); heap < len(g); heap++ {
		value := int(g[heap])
		c.count(heap, value)
		for value >= len(c.holders) {
			c.holders = append(c.holders, nil)
		}
		if heap < farthestProbe && len(c.holders[value]) < holdersKept {
			c.holders[value] = append(c.holders[value], uint32(heap))
		}
		if c.useful && !c.common(heap, value) {
			c.rare = append(c.rare, simd.Part{Size: uint32(heap), Code: uint32(value)})
		}
	}
	if c.counted = len(g); len(g) < max(2*c.chosenAt, smallTable) {
		return
	}
	mask, flip, rare := c.best()
	useful := rare < len(g)/8
	if c.chosenAt = len(g); mask == c.mask && flip == c.flip && useful == c.useful {
		return
	}
	c.mask, c.flip, c.useful, c.rare = mask, flip, useful, nil
	for heap := 1; useful && heap < len(g); heap++ {
		if !c.common(heap, int(g[heap])) {
			c.rare = append(c.rare, simd.Part{Size: uint32(heap), Code: uint32(g[heap])})
		}
	}
}

// quiet reports whether rare heaps have all but stopped turning up.
func (c *census) quiet() bool {
	const few, span = 8, 1024
	return c.useful && (len(c.rare) < few || int(c.rare[len(c.rare)-few].Size) < c.counted-span)
}

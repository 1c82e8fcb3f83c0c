package octal

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
	"github.com/sprague/sprague/grundy/internal/tally"
)

const (
	// smallTable is the size below which no sparse space is sought: so few heaps
	// are quickly computed, and say little about the mask.
	smallTable = 512
	// A space is sparse if fewer than one heap in sparseShare is rare. With more,
	// pairing each rare heap costs as much as looking at the splits in order.
	sparseShare = 8
	// Rare heaps have all but stopped when fewer than quietCount of them lie in
	// the last quietSpan heaps. Each one throws a batch of guesses away.
	quietCount = 8
	quietSpan  = 1024
)

// A census counts the values of a table, chooses the mask, and keeps the rare heaps.
type census struct {
	// If every split takes an amount of one parity, its phase, a heap's own
	// parity may serve as a further bit under the mask.
	parityHelps bool
	phase       int

	outside bitset.Set // the heaps that are not in the game, and so not counted; or nil

	counted int     // heaps
	counts  []int64 // by twice the value, plus the heap's parity

	mask       int
	parityMask int         // 1 if the heap's parity is under the mask, and else 0
	chosenAt   int         // the number of heaps when the mask was chosen
	sparse     bool        // whether rare heaps are few
	rare       []simd.Part // each rare heap with its value; empty unless sparse
}

func (c *census) isOutside(heap int) bool { return c.outside != nil && c.outside.Has(heap) }

// common reports whether a value is common for a heap of this parity.
func (c *census) common(heap, value int) bool {
	return (bits.OnesCount(uint(value&c.mask))+c.parityMask&(heap+c.phase))&1 == 1
}

// count adds the heaps of g that are new to the counts.
func count[T cells.Cell](c *census, g []T) {
	counts, phase, outside := c.counts, c.phase, c.outside // in registers for the loop
	for heap := max(c.counted, 1); heap < len(g); heap++ {
		if outside != nil && outside.Has(heap) {
			continue
		}
		i := 2*int(g[heap]) + (heap+phase)&1
		for i >= len(counts) { // doubling keeps the length a power of two
			counts = append(counts, make([]int64, max(len(counts), 2))...)
		}
		counts[i]++
	}
	c.counts = counts
	c.counted = len(g)
}

// countLanes is count for common heaps of the block at, up to heap to.
func (c *census) countLanes(lanes []simd.Lanes, at, to int) {
	fresh := lanesBetween(at, c.counted, to)
	for value := range lanes {
		own := &lanes[value]
		if own[0]|own[1]|own[2]|own[3] == 0 {
			continue
		}
		all, odd := 0, 0
		for w, heaps := range own {
			all += bits.OnesCount64(heaps & fresh[w])
			odd += bits.OnesCount64(heaps & fresh[w] & oddHeaps)
		}
		c.counts[2*value+c.phase] += int64(all - odd)
		c.counts[2*value+1-c.phase] += int64(odd)
	}
	c.counted = to
}

// largestSeen is the largest value that has been counted.
func (c *census) largestSeen() int {
	i := len(c.counts) - 1
	for i > 0 && c.counts[i] == 0 {
		i--
	}
	return i / 2
}

// room is a power of two above every value, and so above every xor of them.
func (c *census) room() int { return max(len(c.counts)/2, 1) }

// bestMask finds the mask that leaves the fewest rare heaps, and counts them.
// The Walsh–Hadamard transform of the counts gives, for all masks at once, the
// number of rare heaps less the number of common ones.
func (c *census) bestMask() (mask, parityMask, rare int) {
	excess := make([]int64, max(len(c.counts), 1))
	copy(excess, c.counts)
	tally.Transform(excess)
	best := 0
	for i := range excess {
		allowed := c.parityHelps || i&1 == 0
		if allowed && excess[i] < excess[best] {
			best = i
		}
	}
	heaps := excess[0]
	return best >> 1, best & 1, int(heaps+excess[best]) / 2
}

// updateCensus brings the census up to the finished heaps g, and chooses the
// mask anew if they have doubled.
func updateCensus[T cells.Cell](c *census, g []T) {
	listRare(c, g, c.counted)
	count(c, g)
	if len(g) >= max(2*c.chosenAt, smallTable) {
		chooseMask(c, g)
	}
}

// chooseMask takes the best mask for g, and lists the rare heaps under it.
func chooseMask[T cells.Cell](c *census, g []T) {
	c.chosenAt = len(g)
	mask, parityMask, rare := c.bestMask()
	sparse := mask != 0 && rare < len(g)/sparseShare // with most heaps outside, any mask leaves few
	if mask == c.mask && parityMask == c.parityMask && sparse == c.sparse {
		return
	}
	c.mask = mask
	c.parityMask = parityMask
	c.sparse = sparse
	c.rare = nil
	listRare(c, g, 0)
}

// listRare adds the rare heaps of g, from a heap on, if the space is sparse.
func listRare[T cells.Cell](c *census, g []T, from int) {
	if !c.sparse {
		return
	}
	for heap := max(from, 1); heap < len(g); heap++ {
		if !c.isOutside(heap) && !c.common(heap, int(g[heap])) {
			c.rare = append(c.rare, simd.Part{Size: uint32(heap), Code: uint32(g[heap])})
		}
	}
}

// quiet reports whether rare heaps have all but stopped turning up.
func (c *census) quiet() bool {
	if !c.sparse {
		return false
	}
	return len(c.rare) < quietCount || int(c.rare[len(c.rare)-quietCount].Size) < c.counted-quietSpan
}

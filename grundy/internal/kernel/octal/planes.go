package octal

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// These bound the planes, so that they stay in cache.
const (
	farthestProbe = 1 << 15           // how many heaps a probe may look back
	longestPlane  = 2 * farthestProbe // so that a plane seldom has to slide
	planesKept    = 255
	planeMargin   = 2 * simd.Block // a block, and what a probe may read beyond it
	noPlane       = -1
)

// planes have, for each frequent value, a bit for each recent heap that has it.
type planes struct {
	bits    bitset.Set // the planes end to end, each of the heaps from origin on
	length  int        // of a plane
	values  []int      // that have a plane, the most frequent first
	planeOf []int      // by value: where its plane starts, or noPlane
	origin  int
	marked  int // the blocks up to this have been put
}

// frequentValues lists the values below room that g has, the most frequent first.
func frequentValues[T cells.Cell](g []T, room int) []int {
	frequency := make([]int, room)
	var values []int
	for _, v := range g {
		if int(v) >= room { // a blank
			continue
		}
		if frequency[v] == 0 {
			values = append(values, int(v))
		}
		frequency[v]++
	}
	slices.SortFunc(values, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	return values[:min(len(values), planesKept)]
}

// choose gives empty planes to some of the values below span.
func (p *planes) choose(values []int, span int) {
	const cacheLine = 512 // bits
	// An odd number of cache lines keeps the planes from evicting one another.
	p.length = longestPlane + cacheLine
	p.bits = bitset.New(p.length * len(values))
	p.values = values
	p.origin = 0
	p.marked = 0
	p.planeOf = slices.Repeat([]int{noPlane}, span)
	for rank, v := range values {
		p.planeOf[v] = rank * p.length
	}
}

// resume returns the first block that must be put before the block at is probed.
// The latest block is put again, as it may have had wrong guesses or too few.
func (p *planes) resume(at int) int {
	oldest := at - farthestProbe
	if p.marked <= oldest {
		p.origin = oldest
		return oldest
	}
	return max(p.marked-simd.Block, 0)
}

// put stores the lanes of the block at.
func (p *planes) put(at int, lanes []simd.Lanes) {
	if at+planeMargin > p.origin+p.length {
		p.slide(at - farthestProbe)
	}
	for rank, v := range p.values {
		word := (rank*p.length + at - p.origin) / 64
		*(*simd.Lanes)(p.bits[word:]) = lanes[v]
	}
	p.marked = at + simd.Block
}

// slide drops the heaps before a new origin.
func (p *planes) slide(origin int) {
	for plane := range slices.Chunk(p.bits[:len(p.values)*p.length/64], p.length/64) {
		copy(plane, plane[(origin-p.origin)/64:])
	}
	p.origin = origin
}

package simd

import "math/bits"

// Reach is the farthest that a heap of a chain may affect another.
const Reach = 60

// Effects say what a heap with each code adds to the options of the heap that is
// each distance on. Code 64 is the mex of a full set.
type Effects [64 + 1][64]uint64

// Pending has the sets of options, so far, of the heaps from the start of a tile on.
type Pending [Tile + 64]uint64

// Chain takes the heaps of a tile in turn. It gives each the mex of its set for a
// code, and adds the effects of that code to the sets after it. Effects are empty
// beyond reach, which is from 1 to Reach. The tile's own sets are left undefined.
func Chain(codes *[Tile]uint32, pending *Pending, effects *Effects, reach int) {
	const group = 4 // heaps that the assembly takes at a time
	if hasAVX2() && hasBMI1() {
		chainAVX2(codes, pending, effects, (reach+group-1)/group)
		return
	}
	chainPortable(codes, pending, effects, reach)
}

func chainPortable(codes *[Tile]uint32, pending *Pending, effects *Effects, reach int) {
	for j := range codes {
		code := bits.TrailingZeros64(^pending[j])
		codes[j] = uint32(code)
		later := pending[j:][:reach+1]
		for distance, effect := range effects[code][:len(later)] {
			later[distance] |= effect
		}
	}
}

// Spread adds a tile of sets to those of pending from an offset on. They come as
// Mark makes them: the low words, and the high ones.
func Spread(pending *Pending, offset int, low, high *[Tile]uint32) {
	sets := (*[Tile]uint64)(pending[offset:])
	if hasAVX2() {
		spreadAVX2(sets, low, high)
		return
	}
	spreadPortable(sets, low, high)
}

func spreadPortable(sets *[Tile]uint64, low, high *[Tile]uint32) {
	for j := range sets {
		sets[j] |= uint64(low[j]) | uint64(high[j])<<32
	}
}

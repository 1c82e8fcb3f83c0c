package simd

import "github.com/sprague/sprague/grundy/internal/bitset"

// Block is the number of heaps that Strike takes at once.
const Block = 256

// Lanes has a bit for each heap of a block.
type Lanes [Block / 64]uint64

// A Probe is a distance in bits, which may be negative. It is held as the
// assembly uses it: the bytes to load from, and the bits to shift by.
type Probe struct {
	bytes int32
	bits  uint32
}

// NewProbe returns the probe for a distance.
func NewProbe(bits int) Probe { return Probe{bytes: int32(bits >> 3), bits: uint32(bits & 7)} }

// Strike clears each bit j of asked for which planes has the bit a probe beyond
// at+j. At is a multiple of 64. The caller sees to it that those bits, and 64
// more, lie in planes.
func Strike(asked *Lanes, planes bitset.Set, at int, probes []Probe) {
	const unrolled = 8 // probes in one round of the assembly
	whole := len(probes) &^ (unrolled - 1)
	if whole > 0 && hasAVX2() {
		strikeAVX2(asked, &planes[at/64], &probes[0], whole)
		probes = probes[whole:]
	}
	strikePortable(asked, planes, at, probes)
}

func strikePortable(asked *Lanes, planes bitset.Set, at int, probes []Probe) {
	for w, left := range asked {
		for i := 0; left != 0 && i < len(probes); i++ {
			left &^= planes.Window(at + 64*w + 8*int(probes[i].bytes) + int(probes[i].bits))
		}
		asked[w] = left
	}
}

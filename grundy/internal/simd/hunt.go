package simd

import (
	"math/bits"
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Hunt is the least i for which a[i]^b[i] is want, or -1. b is as long as a.
func Hunt[T cells.Cell](a, b []T, want T) int {
	size, done := int(unsafe.Sizeof(want)), 0
	if whole := len(a) * size &^ 127; whole > 0 && size <= 2 && hasAVX2() {
		_ = b[len(a)-1]
		x, y := unsafe.Pointer(&a[0]), unsafe.Pointer(&b[0])
		if size == 1 {
			done = huntBytesAVX2(x, y, whole, uint32(want))
		} else {
			done = huntWordsAVX2(x, y, whole, uint32(want)) / 2
		}
	}
	if i := huntPortable(a[done:], b[done:], want); i >= 0 {
		return done + i
	}
	return -1
}

func huntPortable[T cells.Cell](a, b []T, want T) int {
	b = b[:len(a)]
	for i, x := range a {
		if x^b[i] == want {
			return i
		}
	}
	return -1
}

// A Probe asks, of a heap, whether the heap Back before it has the value Want.
type Probe struct{ Back, Want uint32 }

// Block is the number of heaps that Unanswered takes at once.
const Block = 64

// Unanswered takes the heaps at+j for the bits j of asked, and returns those
// that no probe answers. No probe may reach back beyond heap 0.
func Unanswered(g []uint8, at int, asked uint64, probes []Probe) uint64 {
	if whole := len(probes) &^ 3; whole > 0 && at+Block <= len(g) && hasAVX2() {
		asked = probeBytesAVX2(unsafe.Pointer(&g[at]), asked, &probes[0], whole)
		probes = probes[whole:]
	}
	return unansweredPortable(g, at, asked, probes)
}

func unansweredPortable(g []uint8, at int, asked uint64, probes []Probe) uint64 {
	for rest := asked; rest != 0; rest &= rest - 1 {
		j := bits.TrailingZeros64(rest)
		for _, p := range probes {
			if uint32(g[at+j-int(p.Back)]) == p.Want {
				asked &^= 1 << j
				break
			}
		}
	}
	return asked
}

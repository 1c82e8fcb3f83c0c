package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// huntBlock is the number of bytes that the assembly compares in one round.
const huntBlock = 128

// Hunt is the least i for which a[i]^b[i] is want, or -1. b is as long as a.
func Hunt[T cells.Cell](a, b []T, want T) int {
	size := int(unsafe.Sizeof(want))
	whole := (len(a) * size) &^ (huntBlock - 1)
	done := 0 // the assembly skips the blocks that have no match
	if whole > 0 && size <= 2 && hasAVX2() {
		_ = b[len(a)-1] // the assembly checks no bounds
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
	b = b[:len(a)] // spares a bounds check in the loop
	for i, x := range a {
		if x^b[i] == want {
			return i
		}
	}
	return -1
}

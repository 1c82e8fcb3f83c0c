package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// huntBlock is the number of bytes that the assembly compares in one round.
const huntBlock = 128

// Hunt pairs a, read forwards, with b, read backwards from its end, as the two parts
// of a heap are. It returns the first place in a whose pair has the xor want, or -1.
// b is as long as a.
func Hunt[T cells.Cell](a, b []T, want T) int {
	b = b[:len(a)] // the assembly checks no bounds
	size := int(unsafe.Sizeof(want))
	whole := (len(a) * size) &^ (huntBlock - 1)
	done := 0 // the assembly skips the blocks that have no match
	if whole > 0 && size <= 2 && hasAVX2() {
		first, last := unsafe.Pointer(&a[0]), unsafe.Pointer(&b[len(b)-1])
		if size == 1 {
			done = huntBytesAVX2(first, last, whole, uint32(want))
		} else {
			done = huntWordsAVX2(first, last, whole, uint32(want)) / 2
		}
	}
	if i := huntPortable(a[done:], b[:len(b)-done], want); i >= 0 {
		return done + i
	}
	return -1
}

func huntPortable[T cells.Cell](a, b []T, want T) int {
	last := len(b) - 1
	for i, x := range a {
		if x^b[last-i] == want {
			return i
		}
	}
	return -1
}

package simd

import (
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

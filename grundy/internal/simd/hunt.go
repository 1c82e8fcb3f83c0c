package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// huntBlock is the number of bytes that the assembly compares at once.
const huntBlock = 32

// Hunt pairs a, read forwards, with b, read backwards from its end, as the two parts
// of a heap are. It returns the first place in a whose pair has the xor want, or -1.
// b is as long as a.
func Hunt[T cells.Cell](a, b []T, want T) int {
	b = b[:len(a)] // the assembly checks no bounds
	size := int(unsafe.Sizeof(want))
	if len(a)*size < huntBlock || size > 2 || !hasAVX2() {
		return huntPortable(a, b, want)
	}
	first, last := unsafe.Pointer(&a[0]), unsafe.Pointer(&b[len(b)-1])
	if size == 1 {
		return huntBytesAVX2(first, last, len(a), uint32(want))
	}
	return huntWordsAVX2(first, last, 2*len(a), uint32(want)) >> 1 // a shift leaves -1 as it is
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

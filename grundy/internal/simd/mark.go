package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Mark is what these loops set a byte to, so that eight marks are a full word.
const Mark = 0xff

// MarkBehind marks seen[Want^v] for each probe, where v is the value Back before
// the last of g. The caller sees to it that all those indexes are in range.
func MarkBehind[T cells.Cell](seen []byte, g []T, probes []Probe) {
	size := unsafe.Sizeof(g[0])
	if whole := len(probes) / 10 * 10; whole > 0 && size <= 2 && hasAVX2() {
		if last := unsafe.Pointer(&g[len(g)-1]); size == 1 {
			markBehindBytes(&seen[0], last, &probes[0], whole)
		} else {
			markBehindWords(&seen[0], last, &probes[0], whole)
		}
		probes = probes[whole:]
	}
	markBehindPortable(seen, g, probes)
}

func markBehindPortable[T cells.Cell](seen []byte, g []T, probes []Probe) {
	for _, p := range probes {
		seen[uint32(g[len(g)-1-int(p.Back)])^p.Want] = Mark
	}
}

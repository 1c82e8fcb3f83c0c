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
	size, last := unsafe.Sizeof(g[0]), unsafe.Pointer(&g[len(g)-1])
	if len(probes) < 10 || size > 2 || !hasAVX2() {
		markBehindPortable(seen, g, probes)
		return
	}
	// The last ten cover what is left over, as marking twice does no harm.
	for _, part := range [2][]Probe{probes[:(len(probes)-1)/10*10], probes[len(probes)-10:]} {
		if len(part) > 0 && size == 1 {
			markBehindBytes(&seen[0], last, &part[0], len(part))
		} else if len(part) > 0 {
			markBehindWords(&seen[0], last, &part[0], len(part))
		}
	}
}

func markBehindPortable[T cells.Cell](seen []byte, g []T, probes []Probe) {
	for _, p := range probes {
		seen[uint32(g[len(g)-1-int(p.Back)])^p.Want] = Mark
	}
}

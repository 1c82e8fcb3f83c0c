package simd

import (
	"encoding/binary"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Unite ors b into a, whose length is a multiple of 8.
func Unite(a, b []byte) {
	for ; len(a) >= 8 && len(b) >= 8; a, b = a[8:], b[8:] {
		binary.LittleEndian.PutUint64(a, binary.LittleEndian.Uint64(a)|binary.LittleEndian.Uint64(b))
	}
}

// MarkBehind sets seen[Want^v] for each probe, where v is the value Back before
// the end of g.
func MarkBehind[T cells.Cell](seen []byte, g []T, probes []Probe) {
	last := len(g) - 1
	for ; len(probes) >= 4; probes = probes[4:] {
		seen[uint32(g[last-int(probes[0].Back)])^probes[0].Want] = 1
		seen[uint32(g[last-int(probes[1].Back)])^probes[1].Want] = 1
		seen[uint32(g[last-int(probes[2].Back)])^probes[2].Want] = 1
		seen[uint32(g[last-int(probes[3].Back)])^probes[3].Want] = 1
	}
	for _, p := range probes {
		seen[uint32(g[last-int(p.Back)])^p.Want] = 1
	}
}

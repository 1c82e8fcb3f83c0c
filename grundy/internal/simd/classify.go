package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Classify sets bit j of lanes[v] if cell j has the value v, and clears all others.
// There are at most Block cells. One whose value has no lanes is left out. The
// lanes from used on are empty.
func Classify[T cells.Cell](lanes []Lanes, block []T) (used int) {
	if len(block) != Block || len(lanes) == 0 || unsafe.Sizeof(block[0]) != 1 || !hasAVX2() {
		return classifyPortable(lanes, block)
	}
	used = classifyAVX2(&lanes[0], len(lanes), unsafe.Pointer(&block[0]))
	clear(lanes[used:])
	return used
}

func classifyPortable[T cells.Cell](lanes []Lanes, block []T) (used int) {
	clear(lanes)
	for j, value := range block {
		if uint(value) < uint(len(lanes)) {
			lanes[value][j>>6] |= 1 << (j & 63)
		}
	}
	return min(cells.Largest(block)+1, len(lanes))
}

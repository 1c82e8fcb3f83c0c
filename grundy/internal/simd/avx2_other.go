//go:build !amd64 || purego

package simd

func hasAVX2() bool { return false }

func firstGapAVX2(sets []*uint64, from int) (int, uint64) { return firstGapPortable(sets, from) }

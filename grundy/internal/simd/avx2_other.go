//go:build !amd64 || purego

package simd

import "unsafe"

func hasAVX2() bool { return false }

func hasBMI1() bool { return false }

func hasAVX512() bool { return false }

// Without those instructions these are never called.

func firstGapAVX2(sets []*uint64, from int) (int, uint64) { return firstGapPortable(sets, from) }

func huntBytesAVX2(_, _ unsafe.Pointer, _ int, _ uint32) int { return 0 }

func huntWordsAVX2(_, _ unsafe.Pointer, _ int, _ uint32) int { return 0 }

func markWordAVX2(_, _ *uint32, _ *Part, _ int, _ uint32) {}

func markWordsAVX512(_, _, _ *uint32, _ *Part, _ int, _ uint32) {}

func strikeAVX2(_ *Lanes, _ *uint64, _ *probeGroup, _ int) {}

func classifyAVX2(_ *Lanes, _ int, _ unsafe.Pointer) int { return 0 }

func chainAVX2(_ *[Tile]uint32, _ *Pending, _ *Effects, _ int) {}

func spreadAVX2(_ *[Tile]uint64, _, _ *[Tile]uint32) {}

func siftBytesAVX512(_ *Sieve, _ *[Page]byte, _, _ unsafe.Pointer, _, _ int) int { return 0 }

func siftWordsAVX512(_ *Sieve, _ *[Page]byte, _, _ unsafe.Pointer, _, _ int) int { return 0 }

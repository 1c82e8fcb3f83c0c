//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func hasAVX2() bool { return cpu.X86.HasAVX2 }

func hasBMI1() bool { return cpu.X86.HasBMI1 }

func hasAVX512() bool { return hasAVX2() && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2 }

//go:noescape
func firstGapAVX2(sets []*uint64, from int) (index int, union uint64)

// The hunts return the offset of the first match, or -1. The length is in bytes,
// and at least 32. b points at its last cell.

//go:noescape
func huntBytesAVX2(a, b unsafe.Pointer, length int, want uint32) int

//go:noescape
func huntWordsAVX2(a, b unsafe.Pointer, length int, want uint32) int

// The counts of parts and of groups are positive.

//go:noescape
func markWordAVX2(sets, codes *uint32, parts *Part, count int, word uint32)

// markWordsAVX512 makes an even word and the next.
//
//go:noescape
func markWordsAVX512(even, odd, codes *uint32, parts *Part, count int, word uint32)

//go:noescape
func strikeAVX2(asked *Lanes, planes *uint64, groups *probeGroup, count int)

// classifyAVX2 takes a block of bytes, and stops after the largest value.

//go:noescape
func classifyAVX2(lanes *Lanes, count int, block unsafe.Pointer) (used int)

//go:noescape
func chainAVX2(codes *[Tile]uint32, pending *Pending, effects *Effects, groups int)

//go:noescape
func spreadAVX2(sets *[Tile]uint64, low, high *[Tile]uint32)

// The sifts return how many values they found. The count is a positive multiple
// of 32, and b points at its last cell.

//go:noescape
func siftBytesAVX512(sieve *Sieve, marks *[Page]byte, a, b unsafe.Pointer, count, page int) int

//go:noescape
func siftWordsAVX512(sieve *Sieve, marks *[Page]byte, a, b unsafe.Pointer, count, page int) int

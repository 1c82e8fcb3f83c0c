package simd

import (
	"math"
	"unsafe"
)

// Slack is the number of words that FirstGap may read beyond the gap.
const Slack = 8

// FirstGap finds the first word, from index from on, in which the union of
// some bitsets is not full. Each is given by its first word. There must be at
// least one set, and such a word with Slack more after it.
func FirstGap(sets []*uint64, from int) (index int, union uint64) {
	if hasAVX2() {
		return firstGapAVX2(sets, from)
	}
	return firstGapPortable(sets, from)
}

// firstGapPortable takes four words at a time, each in a register of its own.
func firstGapPortable(sets []*uint64, from int) (index int, union uint64) {
	for index = from; ; index += 4 {
		var a, b, c, d uint64
		for _, set := range sets {
			words := (*[4]uint64)(unsafe.Add(unsafe.Pointer(set), 8*index))
			a, b, c, d = a|words[0], b|words[1], c|words[2], d|words[3]
		}
		if a&b&c&d != math.MaxUint64 {
			for i, word := range [...]uint64{a, b, c, d} {
				if word != math.MaxUint64 {
					return index + i, word
				}
			}
		}
	}
}

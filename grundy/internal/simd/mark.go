package simd

// Tile is the number of heaps that Mark takes at once.
const Tile = 32

// A Part is one of the two heaps of a split: its size, and a code for its value.
type Part struct{ Size, Code uint32 }

// Mark makes a set for each of the heaps at..at+Tile, of the xors of each part's
// code with the code of what that part leaves of the heap. Word w of the set of
// heap at+j is sets[w·stride+j]; members beyond the words are dropped, but may
// spoil one more word. The caller sees to it that no part is larger than at.
func Mark(sets []uint32, stride, words int, codes []uint32, at int, parts []Part) {
	const manyWords = 16 // a pass for each is then slower than a store for each member
	if len(parts) == 0 || words > manyWords || !hasAVX2() {
		markPortable(sets, stride, words, codes, at, parts)
		return
	}
	_ = codes[at+Tile-1] // the assembly checks no bounds
	word := func(w int) *uint32 { return &sets[w*stride:][:Tile][0] }
	w := 0
	for ; w+1 < words && hasAVX512(); w += 2 {
		markWordsAVX512(word(w), word(w+1), &codes[at], &parts[0], len(parts), uint32(w))
	}
	for ; w < words; w++ {
		markWordAVX2(word(w), &codes[at], &parts[0], len(parts), uint32(w))
	}
}

func markPortable(sets []uint32, stride, words int, codes []uint32, at int, parts []Part) {
	for w := range words {
		clear(sets[w*stride:][:Tile])
	}
	for _, part := range parts {
		for j, code := range codes[at-int(part.Size):][:Tile] {
			member := code ^ part.Code
			sets[min(int(member>>5), words)*stride+j] |= 1 << (member & 31)
		}
	}
}

package simd

import (
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/cells"
)

// Page is the number of values whose marks fit two registers, a bit for each.
const Page = 1024

const (
	mostPages = 4  // with more, a pass for each is slower than a store for each pair
	siftLanes = 32 // pairs that the assembly takes at once
	// The marks are read again after each chunk of pairs. Chunks start short, as
	// most early pairs bring a new value, and double up to the longest.
	shortestChunk = 128
	longestChunk  = 2048
)

// A Sieve is working space for MarkPairs.
type Sieve [longestChunk + siftLanes]uint16

// Sifts reports whether MarkPairs is several times as fast as a store for each pair.
func Sifts[T cells.Cell](room int) bool {
	return cells.Bytes[T]() <= 2 && room <= mostPages*Page && hasAVX512()
}

// MarkPairs pairs a and b as Hunt does, and sets seen to 1 at each xor below room.
// It may do so at the other xors too. Seen has room for them all, and for whole pages.
//
// Most pairs have a value that is marked already. The assembly sifts those out.
func MarkPairs[T cells.Cell](seen []byte, room int, a, b []T, sieve *Sieve) {
	b = b[:len(a)] // the assembly checks no bounds
	for chunk := shortestChunk; len(a) >= siftLanes && Sifts[T](room); chunk = min(2*chunk, longestChunk) {
		count := min(chunk, len(a)&^(siftLanes-1))
		for page := 0; page < room; page += Page {
			marks := (*[Page]byte)(seen[page:])
			for _, value := range sift(sieve, marks, page, a[:count], b) {
				marks[value%Page] = 1
			}
		}
		a = a[count:]
		b = b[:len(a)]
	}
	markPairsPortable(seen, a, b)
}

// sift lists the xors of a with the end of b that lie on a page and have no mark.
func sift[T cells.Cell](sieve *Sieve, marks *[Page]byte, page int, a, b []T) []uint16 {
	first, last := unsafe.Pointer(&a[0]), unsafe.Pointer(&b[len(b)-1])
	if unsafe.Sizeof(a[0]) == 1 {
		return sieve[:siftBytesAVX512(sieve, marks, first, last, len(a), page)]
	}
	return sieve[:siftWordsAVX512(sieve, marks, first, last, len(a), page)]
}

// markPairsPortable is unrolled, with eight loads before their eight stores,
// so that no store delays a load.
func markPairsPortable[T cells.Cell](seen []byte, a, b []T) {
	for len(a) >= 8 && len(b) >= 8 {
		x, y := a[:8], b[len(b)-8:]
		v0, v1, v2, v3 := x[0]^y[7], x[1]^y[6], x[2]^y[5], x[3]^y[4]
		v4, v5, v6, v7 := x[4]^y[3], x[5]^y[2], x[6]^y[1], x[7]^y[0]
		seen[v0], seen[v1], seen[v2], seen[v3], seen[v4], seen[v5], seen[v6], seen[v7] = 1, 1, 1, 1, 1, 1, 1, 1
		a = a[8:]
		b = b[:len(b)-8]
	}
	for i, x := range a {
		seen[x^b[len(b)-1-i]] = 1
	}
}

package octal

import (
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// noCode stands for a rare value. No set has room for its xor with a code,
// and no word for the low byte of that.
const noCode = 1<<30 | 1<<7

// A guesser gives each heap the least common value that is not an option.
//
// It works on codes: values without the lowest bit of the mask, which the other
// bits decide in a common value. That halves the sets, and keeps order and xor.
type guesser[T cells.Cell] struct {
	*table[T]
	codedFor [3]int      // the mask, the flip and the room
	codeOf   [2][]uint32 // by the heap's parity and the value
	valueOf  [2][]int    // and the other way

	// The rare heaps, with their codes. The far ones need no heap of a tile; a
	// near one has, for its size, its place in the tile before a heap.
	near, far []simd.Part

	codes         []uint32 // of the heaps from origin up to coded
	origin, coded int

	// For the latest sizes, the codes of their splits that have a rare part.
	sets        []uint32
	lows        []uint64 // their first two words again, which mostly decide
	ring, words int
	bitOf       [256]uint64 // quicker than a shift
}

// begin brings the codes up to date with the census, for heaps from n on.
func (s *guesser[T]) begin(n int) {
	below := s.mask&-s.mask - 1
	code := func(value int) uint32 { return uint32(value&below | value>>1&^below) }
	if now := [...]int{s.mask, s.flip, s.room()}; now != s.codedFor {
		s.codedFor, s.coded, s.near, s.far = now, s.origin, nil, nil
		for code := range 64 {
			s.bitOf[code] = 1 << code
		}
		for parity := range 2 {
			s.codeOf[parity], s.valueOf[parity] = slices.Repeat([]uint32{noCode}, s.room()), make([]int, s.room()/2)
			for value := range s.room() {
				if s.common(parity, value) {
					s.codeOf[parity][value], s.valueOf[parity][code(value)] = code(value), value
				}
			}
		}
	}
	for _, rare := range s.rare[len(s.near)+len(s.far):] {
		if rare.Code = code(int(rare.Code)); rare.Size < simd.Tile {
			s.near = append(s.near, simd.Part{Size: simd.Tile - rare.Size, Code: rare.Code})
		} else {
			s.far = append(s.far, rare)
		}
	}
	s.ring, s.words = 2*simd.Tile<<bits.Len(uint(s.splits[len(s.splits)-1]/simd.Tile)), int(code(len(s.holders)-1))/32+1
	s.sets = slices.Grow(s.sets[:0], s.ring*(s.words+1))[:s.ring*(s.words+1)]
	s.lows, s.coded = slices.Grow(s.lows[:0], s.ring)[:s.ring], min(s.coded, n)
}

// slide sees to it that codes has all that the heaps from..to look back at,
// and room for them.
func (s *guesser[T]) slide(from, to int) {
	reach := 2*simd.Tile + s.splits[len(s.splits)-1]
	if len(s.far) > 0 {
		reach += int(s.far[len(s.far)-1].Size)
	}
	if min(from-reach, s.coded) < s.origin || to+simd.Tile > s.origin+len(s.codes) {
		if size := reach + reach/4 + 4*(to-from+simd.Tile); size > len(s.codes) {
			s.codes = make([]uint32, size)
		}
		s.origin, s.coded = from-reach, from-reach
	}
	for ; s.coded < from; s.coded++ {
		if s.codes[s.coded-s.origin] = noCode; s.coded > 0 {
			s.codes[s.coded-s.origin] = s.codeOf[s.coded&1][s.g[s.coded]]
		}
	}
}

// guess fills in the heaps from..to. It stops early at a heap that has every
// common value of the sets among its options.
func (s *guesser[T]) guess(from, to int) int {
	s.slide(from, to)
	least, limit := s.splits[0], min(32*s.words, len(s.valueOf[0]))
	for size := (from - s.splits[len(s.splits)-1]) &^ (simd.Tile - 1); size+least < to; size++ {
		slot, at := size&(s.ring-1), size-s.origin
		if size&(simd.Tile-1) == 0 {
			simd.Mark(s.sets[slot:], s.ring, s.words, s.codes, at, s.far)
		}
		before := (*[simd.Tile]uint32)(s.codes[at-simd.Tile:])
		var near uint64
		if s.words > 2 {
			s.markNear(before, slot)
		} else {
			for _, part := range s.near {
				near |= s.bitOf[uint8(before[part.Size%simd.Tile]^part.Code)]
			}
		}
		s.lows[slot] = near | uint64(s.sets[slot]) | uint64(s.sets[s.ring+slot])<<32
		n := size + least
		if n < from {
			continue
		}
		var low uint64
		for _, take := range s.splits {
			low |= s.lows[(n-take)&(s.ring-1)]
		}
		for _, take := range s.singles {
			low |= 1 << s.codeOf[n&1][s.g[n-take]]
		}
		code := bits.TrailingZeros64(^low)
		if code == 64 {
			code = s.highMex(n)
		}
		if code >= limit {
			s.coded = n
			return n
		}
		s.g[n], s.codes[n-s.origin] = T(s.valueOf[n&1][code]), uint32(code)
	}
	s.coded = to
	return to
}

// markNear adds the splits with a near part to a set.
func (s *guesser[T]) markNear(before *[simd.Tile]uint32, slot int) {
	sets, words, ring := s.sets[slot:], s.words, s.ring
	for _, part := range s.near {
		member := before[part.Size%simd.Tile] ^ part.Code
		sets[min(int(member>>5), words)*ring] |= 1 << (member & 31)
	}
}

// highMex is the least code from 64 on that is not among the options of n.
func (s *guesser[T]) highMex(n int) int {
	for w := 2; w < s.words; w++ {
		var word uint32
		for _, take := range s.splits {
			word |= s.sets[w*s.ring+(n-take)&(s.ring-1)]
		}
		for _, take := range s.singles {
			word |= 1 << (s.codeOf[n&1][s.g[n-take]] - uint32(32*w))
		}
		if word != 1<<32-1 {
			return 32*w + bits.TrailingZeros32(^word)
		}
	}
	return 32 * s.words
}

package octal

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// noCode stands for a rare value. No set has room for its xor with a code,
// and no word for the low byte of that, so such a split is dropped without a branch.
const noCode = 1<<30 | 1<<7

// A set of codes is made of 32-bit words. The first two mostly decide its mex.
const (
	wordBits = 32
	lowWords = 2
	lowBits  = lowWords * wordBits
)

// A coding is all that the codes of values depend on.
type coding struct{ mask, parityMask, room int }

func (c *census) currentCoding() coding {
	return coding{mask: c.mask, parityMask: c.parityMask, room: c.room()}
}

// A guesser gives each heap the least common value that is not an option.
//
// It works on codes: values without the lowest bit of the mask, which the other
// bits decide in a common value. That halves the sets, and keeps order and xor.
type guesser[T cells.Cell] struct {
	*table[T]
	coding  coding
	codeOf  [2][]uint32 // by the heap's parity and the value
	valueOf [2][]int    // by the heap's parity and the code

	// The rare heaps, with their codes. A far one is at least a tile in size, so it
	// pairs with finished heaps for a whole tile at once. A near one has, for its
	// size, the place of the other part among the tile of heaps before their sum.
	near, far []simd.Part

	scratch takes
	chain   *chain // for a narrow space; nil until it is needed

	codes         []uint32 // of the heaps from origin up to coded
	origin, coded int

	// For each of the latest sizes, the set of the codes of its splits that have
	// a rare part. Word w of it is sets[w·ring + size mod ring].
	sets        []uint32
	lows        []uint64 // the low words of each set again, as one
	ring, words int
	bitOf       [256]uint64 // 1<<i, or 0 from 64 on; quicker than a shift
}

// codeUnder drops from a value the lowest bit of the mask.
func codeUnder(mask, value int) uint32 {
	lowest := mask & -mask
	below := lowest - 1
	return uint32(value&below | (value>>1)&^below)
}

// begin brings the codes up to date with the census, for heaps from n on.
func (s *guesser[T]) begin(n int) {
	current := s.currentCoding()
	if current != s.coding {
		s.recode(current)
	}
	for _, rare := range s.rare[len(s.near)+len(s.far):] {
		code := codeUnder(s.mask, int(rare.Code))
		if rare.Size < simd.Tile {
			s.chain = nil
			s.near = append(s.near, simd.Part{Size: simd.Tile - rare.Size, Code: code})
		} else {
			s.far = append(s.far, simd.Part{Size: rare.Size, Code: code})
		}
	}
	s.coded = min(s.coded, n)

	// The ring is a power of two that holds the largest take and a tile.
	s.ring = 2 * simd.Tile << bits.Len(uint(s.largestSplit()/simd.Tile))
	s.words = int(codeUnder(s.mask, s.largestSeen()))/wordBits + 1
	length := s.ring * (s.words + 1) // a spare word takes the codes that are dropped
	s.sets = slices.Grow(s.sets[:0], length)[:length]
	s.lows = slices.Grow(s.lows[:0], s.ring)[:s.ring]
}

// recode forgets all codes, and makes the tables of a new coding.
func (s *guesser[T]) recode(c coding) {
	s.coding = c
	s.coded = s.origin
	s.chain = nil
	s.near = nil
	s.far = nil
	for code := range lowBits {
		s.bitOf[code] = 1 << code
	}
	for parity := range 2 {
		s.codeOf[parity] = slices.Repeat([]uint32{noCode}, s.span(c.room))
		s.valueOf[parity] = make([]int, c.room/2)
		for value := range c.room {
			if s.common(parity, value) {
				code := codeUnder(c.mask, value)
				s.codeOf[parity][value] = code
				s.valueOf[parity][code] = value
			}
		}
	}
}

// largestSplit is the largest take that may leave two heaps.
func (k *Solver) largestSplit() int { return k.splits[len(k.splits)-1] }

// slide sees to it that codes has all that the heaps from..to look back at,
// and room for them.
func (s *guesser[T]) slide(from, to int) {
	reach := 2*simd.Tile + s.largestSplit()
	if len(s.far) > 0 {
		reach += int(s.far[len(s.far)-1].Size)
	}
	origin := from - reach
	if min(origin, s.coded) < s.origin || to+simd.Tile > s.origin+len(s.codes) {
		var kept []uint32
		if s.origin <= origin && origin < s.coded {
			kept = s.codes[origin-s.origin : s.coded-s.origin]
		}
		// Moving the window copies the whole reach. Spare room makes that seldom.
		const spareShare = 4
		size := reach + reach/spareShare + to - from + simd.Tile
		if size > len(s.codes) {
			s.codes = make([]uint32, size+longestBatch)
		}
		s.origin = origin
		s.coded = origin + copy(s.codes, kept)
	}
	for ; s.coded < from; s.coded++ {
		code := uint32(noCode) // for a part of no counters, or fewer
		if s.coded > 0 {
			code = s.codeOf[s.coded&1][s.g[s.coded]]
		}
		s.codes[s.coded-s.origin] = code
	}
}

// guess fills in the heaps from..to, and returns how far it got. It stops early
// at a heap that has every common value of the sets among its options.
func (s *guesser[T]) guess(from, to int) int {
	s.slide(from, to)
	if s.isNarrow(from, to) {
		s.coded = s.guessNarrow(from, to)
	} else {
		s.coded = s.guessWide(from, to)
	}
	return s.coded
}

// codeLimit is the least code that the sets do not hold, or that no value has.
func (s *guesser[T]) codeLimit() int { return min(wordBits*s.words, len(s.valueOf[0])) }

// guessWide is guess for any space. It is one function, as its steps are too
// large to be inlined.
func (s *guesser[T]) guessWide(from, to int) int {
	limit := s.codeLimit()
	leastSplit := s.splits[0]
	first := (from - s.largestSplit()) &^ (simd.Tile - 1)
	for size := first; size+leastSplit < to; size++ {
		// Make the set of this size: far parts a tile at a time, and then near ones.
		slot := size & (s.ring - 1)
		at := size - s.origin
		if size&(simd.Tile-1) == 0 {
			simd.Mark(s.sets[slot:], s.ring, s.words, s.codes, at, s.far)
		}
		before := (*[simd.Tile]uint32)(s.codes[at-simd.Tile:])
		var near uint64
		if s.words > lowWords {
			s.markNear(before, slot)
		} else {
			for _, part := range s.near { // the remainder and the uint8 spare bounds checks
				near |= s.bitOf[uint8(before[part.Size%simd.Tile]^part.Code)]
			}
		}
		s.lows[slot] = near | uint64(s.sets[slot]) | uint64(s.sets[s.ring+slot])<<wordBits

		// That was the last set that heap n needs.
		n := size + leastSplit
		if n < from {
			continue
		}
		if s.isOutside(n) {
			s.g[n] = blank[T]()
			s.codes[n-s.origin] = noCode
			continue
		}
		own := s.takesAt(n, &s.scratch)
		var low uint64
		for _, take := range own.splits {
			low |= s.lows[(n-take)&(s.ring-1)]
		}
		for _, take := range own.singles {
			low |= 1 << s.codeOf[n&1][s.g[n-take]]
		}
		code := bits.TrailingZeros64(^low)
		if code == lowBits {
			code = s.highMex(n, own)
		}
		if code >= limit {
			return n
		}
		s.g[n], s.codes[n-s.origin] = T(s.valueOf[n&1][code]), uint32(code) // together, to load s's fields once
	}
	return to
}

// markNear adds the splits with a near part to a set.
func (s *guesser[T]) markNear(before *[simd.Tile]uint32, slot int) {
	sets, words, ring := s.sets[slot:], s.words, s.ring // in registers for the loop
	for _, part := range s.near {
		member := before[part.Size%simd.Tile] ^ part.Code
		sets[min(int(member/wordBits), words)*ring] |= 1 << (member % wordBits)
	}
}

// highMex is the least code beyond the low words that is not among the options of n.
func (s *guesser[T]) highMex(n int, own takes) int {
	for w := lowWords; w < s.words; w++ {
		var word uint32
		for _, take := range own.splits {
			word |= s.sets[w*s.ring+(n-take)&(s.ring-1)]
		}
		for _, take := range own.singles { // a code of another word is shifted out
			word |= 1 << (s.codeOf[n&1][s.g[n-take]] - uint32(wordBits*w))
		}
		if word != math.MaxUint32 {
			return wordBits*w + bits.TrailingZeros32(^word)
		}
	}
	return wordBits * s.words
}

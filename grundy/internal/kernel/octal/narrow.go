package octal

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/simd"
)

// A space is narrow if a set of its codes fits one word. What a heap adds to the
// options of the next few heaps then depends only on its code, and is looked up in
// a table, so that a guess costs the same however many rare heaps are near.

// longestNarrowCode keeps a take and a near part within the reach of that table.
const longestNarrowCode = simd.Reach - simd.Tile

// isNarrow reports whether guessNarrow serves the heaps from..to. They must all
// have the same moves.
func (s *guesser[T]) isNarrow(from, to int) bool {
	if len(s.valueOf[0]) > lowBits || s.digits > longestNarrowCode {
		return false
	}
	if s.outside != nil && s.outside.Next(from, to) < to {
		return false
	}
	return !slices.ContainsFunc(s.lines, func(l *line) bool { return !l.appliesToAll(from, to) })
}

// A link says that a heap has for an option the code of the common heap so far
// back, xored with another.
type link struct {
	back int
	code uint32
}

// links lists the moves that leave a common heap, alone or beside a near part.
func (s *guesser[T]) links() []link {
	var links []link
	for _, take := range s.singles {
		if take&s.parityMask == 0 { // or else its value is rare for the heap
			links = append(links, link{back: take})
		}
	}
	for _, part := range s.near {
		for _, take := range s.splits {
			links = append(links, link{back: take + simd.Tile - int(part.Size), code: part.Code})
		}
	}
	return links
}

// A chain is the links of a narrow space, and their effects.
type chain struct {
	links   []link
	reach   int
	effects simd.Effects
}

func newChain(links []link) *chain {
	c := &chain{links: links, reach: 1}
	for _, l := range links {
		c.reach = max(c.reach, l.back)
		for code := range uint32(lowBits) {
			c.effects[code][l.back] |= 1 << (code ^ l.code)
		}
	}
	return c
}

// guessNarrow is guess for a narrow space.
func (s *guesser[T]) guessNarrow(from, to int) int {
	if s.chain == nil {
		s.chain = newChain(s.links())
	}
	var pending simd.Pending
	s.spreadFar(&pending, from-simd.Tile) // the larger takes leave sizes of the tile before
	nextTile(&pending)
	s.lookBack(&pending, from)
	for n := from; n < to; n += simd.Tile {
		s.spreadFar(&pending, n)
		codes := (*[simd.Tile]uint32)(s.codes[n-s.origin:])
		simd.Chain(codes, &pending, &s.chain.effects, s.chain.reach)
		nextTile(&pending)
		end := min(n+simd.Tile, to)
		if decoded := s.decode(n, end, codes); decoded < end {
			return decoded
		}
	}
	return to
}

func nextTile(pending *simd.Pending) {
	kept := copy(pending[:], pending[simd.Tile:])
	clear(pending[kept:])
}

// spreadFar adds the splits with a far part, for the sizes that the least take
// leaves of the tile at n.
func (s *guesser[T]) spreadFar(pending *simd.Pending, n int) {
	least := s.splits[0]
	// With one word, the high ones are of no account: their codes are beyond the limit.
	simd.Mark(s.sets, simd.Tile, s.words, s.codes, n-least-s.origin, s.far)
	low := (*[simd.Tile]uint32)(s.sets)
	high := (*[simd.Tile]uint32)(s.sets[simd.Tile:])
	for _, take := range s.splits {
		simd.Spread(pending, take-least, low, high)
	}
}

// lookBack adds what the heaps before n give to those from n on, by a link or alone.
func (s *guesser[T]) lookBack(pending *simd.Pending, n int) {
	for _, l := range s.chain.links {
		for j, code := range s.codes[n-l.back-s.origin:][:l.back] {
			pending[j] |= 1 << (code ^ l.code)
		}
	}
	for _, take := range s.singles { // a rare heap has no code, but its value may be common later
		for j, value := range s.g[n-take : n] {
			pending[j] |= 1 << s.codeOf[(n+j)&1][value]
		}
	}
}

// decode gives the heaps from..to the values of their codes, up to one that is beyond the sets.
func (s *guesser[T]) decode(from, to int, codes *[simd.Tile]uint32) int {
	limit := s.codeLimit()
	values, others := s.valueOf[from&1][:limit], s.valueOf[(from+1)&1][:limit]
	g := s.g[from:to]
	for j, code := range codes[:len(g)] {
		if int(code) >= len(values) {
			return from + j
		}
		g[j] = T(values[code])
		values, others = others, values
	}
	return to
}

package octal

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// The bits of a word that stand for even heaps, and for odd ones.
const (
	evenHeaps = 0x5555555555555555
	oddHeaps  = 0xaaaaaaaaaaaaaaaa
)

// A verifier finds a witness for each rare value below a guess.
//
// A small heap s witnesses the value v for all heaps that it leaves with the
// value v xor g(s). So each frequent value has a bit plane, with a bit for each
// recent heap that has it, and a probe, which is a plane shifted by s and a take,
// answers a block of heaps at once. The probes are chosen in probes.go.
type verifier[T cells.Cell] struct {
	*table[T]
	planes   bitset.Set // end to end, each of the heaps from origin on
	length   int        // of a plane
	origin   int
	marked   int   // the heaps up to this are in the planes
	planeOf  []int // by value: where its plane starts, or noPlane
	probedAt int   // the heap at which the planes and probes were chosen

	leads []*leads     // for each line that splits
	lanes []simd.Lanes // for each value, the heaps of a block that have it
}

// verify returns the first heap of from..to that lacks a witness, or to.
func (s *verifier[T]) verify(from, to int) int {
	// The frequent values drift, so the choice is renewed when the table has grown by half.
	if len(s.lanes) != s.room() || from > s.probedAt+s.probedAt/2 {
		s.choose(from)
	}
	if to+planeMargin > s.origin+s.length {
		clear(s.planes)
		s.origin = max(from-farthestProbe-planeMargin, -simd.Block) &^ (simd.Block - 1)
		s.marked = max(s.origin, 1)
	}
	s.toggle(s.marked, to)
	verified := to
	for at := from &^ (simd.Block - 1); at < verified; at += simd.Block {
		verified = s.verifyBlock(at, max(at, from), verified)
	}
	s.toggle(verified, to)
	s.marked = verified
	return verified
}

// toggle puts the heaps from..to in their planes, or takes them out again.
func (s *verifier[T]) toggle(from, to int) {
	for n := from; n < to; n++ {
		plane := s.planeOf[s.g[n]]
		if plane != noPlane {
			i := plane + n - s.origin
			s.planes[i>>6] ^= 1 << (i & 63)
		}
	}
}

// verifyBlock is verify for the heaps of the block at. It goes down through the
// values, and asks for each rare one on behalf of all heaps that lie above it.
func (s *verifier[T]) verifyBlock(at, from, to int) int {
	largest := 0
	for n := from; n < min(to, at+simd.Block); n++ {
		if s.isOutside(n) {
			continue
		}
		s.lanes[s.g[n]][(n-at)/64] |= 1 << (n & 63)
		largest = max(largest, int(s.g[n]))
	}
	var above simd.Lanes
	for value := largest; value >= 0; value-- {
		var rareFor uint64
		if !s.common(0, value) {
			rareFor = evenHeaps
		}
		if !s.common(1, value) {
			rareFor |= oddHeaps
		}
		var asked simd.Lanes
		var anyAsked uint64
		for w, own := range s.lanes[value] {
			asked[w] = above[w] & rareFor
			anyAsked |= asked[w]
			above[w] |= own
		}
		s.lanes[value] = simd.Lanes{}
		if anyAsked != 0 {
			to = s.firstWithout(at, asked, value, to)
		}
	}
	return to
}

// firstWithout returns the first asked heap below to that has no option of a value, or to.
func (s *verifier[T]) firstWithout(at int, asked simd.Lanes, value, to int) int {
	for _, l := range s.leads {
		s.strike(&asked, at, l, l.probes[value])
	}
	for w := range asked {
		for asked[w] != 0 {
			n := at + 64*w + bits.TrailingZeros64(asked[w])
			asked[w] &= asked[w] - 1 // clears the bit of n
			if n >= to || !s.hasKnownWitness(n, value) && !s.findWitness(n, value, at, &asked) {
				return min(n, to)
			}
		}
	}
	return to
}

// strike clears the asked heaps of the block at that a line's probes witness.
func (s *verifier[T]) strike(asked *simd.Lanes, at int, l *leads, probes []simd.Probe) {
	if l.heaps == nil {
		simd.Strike(asked, s.planes, at-s.origin, probes)
		return
	}
	var own simd.Lanes
	copy(own[:], l.heaps[at/64:])
	for w := range own {
		own[w] &= asked[w]
		asked[w] &^= own[w]
	}
	simd.Strike(&own, s.planes, at-s.origin, probes)
	for w := range own {
		asked[w] |= own[w]
	}
}

// hasKnownWitness looks for a value among the options of n that leave one heap,
// and the splits that have witnessed it before.
func (s *verifier[T]) hasKnownWitness(n, value int) bool {
	for _, l := range s.lines {
		for _, take := range l.singles {
			if int(s.g[n-take]) == value && l.appliesTo(n) {
				return true
			}
		}
	}
	for _, l := range s.leads {
		if !l.appliesTo(n) {
			continue
		}
		others := l.others[value]
		for i, other := range others {
			if int(s.g[n-other.back]) == other.rest {
				others[i], others[i/2] = others[i/2], other // one that serves moves to the front
				return true
			}
		}
	}
	return false
}

// findWitness searches all the splits of n for a value. It keeps what it finds
// for the heaps from at on, and tries it on the asked ones.
func (s *verifier[T]) findWitness(n, value, at int, asked *simd.Lanes) bool {
	for _, l := range s.leads {
		if !l.appliesTo(n) {
			continue
		}
		for _, take := range l.splits {
			small := s.findSplit(n-take, value, 1)
			if small == 0 {
				continue
			}
			if small < s.lastSmall(at-take) { // then it is a legal part of every later heap
				tried := len(l.probes[value])
				s.remember(l, value, split{back: take + small, rest: int(s.g[n-take-small])})
				s.strike(asked, at, l, l.probes[value][tried:])
			}
			return true
		}
	}
	return false
}

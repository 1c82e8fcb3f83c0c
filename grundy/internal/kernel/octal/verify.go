package octal

import (
	"math"
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// The bits of a word that stand for even heaps, and for odd ones.
const (
	evenHeaps = 0x5555555555555555
	oddHeaps  = 0xaaaaaaaaaaaaaaaa
)

// renewalGrowth is by how much the table grows before a verifier starts anew.
const renewalGrowth = 8

// A verifier finds a witness for each rare value below a guess.
//
// A small heap s witnesses the value v for all heaps that it leaves with the
// value v xor g(s). So each frequent value has a bit plane, with a bit for each
// recent heap that has it, and a probe, which is a plane shifted by s and a take,
// answers a block of heaps at once. The probes are learned as they are needed.
type verifier[T cells.Cell] struct {
	*table[T]
	planes
	coding    coding
	startedAt int // the heap at which the planes were chosen, and the probes forgotten

	leads   []*leads     // for each line that splits
	lanes   []simd.Lanes // for each value, the heaps of a block that have it
	rareFor []uint64     // for each value: evenHeaps, oddHeaps, both or neither
}

// verify returns the first heap of from..to that lacks a witness, or to. It adds
// those before to the census, which must have all the heaps before from.
func (s *verifier[T]) verify(from, to int) int {
	// The frequent values drift, so the choice is renewed as the table grows.
	if s.coding != s.currentCoding() || from > renewalGrowth*s.startedAt {
		s.start(from)
	}
	first := from &^ (simd.Block - 1)
	for at := s.resume(first); at < first; at += simd.Block {
		s.classify(at, from)
	}
	for at := first; at < to; at += simd.Block {
		end := min(at+simd.Block, to)
		lanes := s.classify(at, end)
		verified := s.verifyBlock(lanes, at, max(at, from), end)
		s.countLanes(lanes, at, verified)
		if verified < end {
			return verified
		}
	}
	return to
}

// start forgets all probes, and chooses the planes for the heaps from n on.
func (s *verifier[T]) start(n int) {
	room := s.room()
	s.coding = s.currentCoding()
	s.startedAt = n
	s.choose(frequentValues(s.g[max(n-farthestProbe, n/2):n], room), s.span(room))
	s.leads = nil
	for _, l := range s.lines {
		if l.splits != nil {
			s.leads = append(s.leads, &leads{line: l, probes: make([]simd.Probes, room), others: make([][]split, room)})
		}
	}
	s.lanes = make([]simd.Lanes, room)
	s.rareFor = make([]uint64, room)
	for value := range room {
		if !s.common(0, value) {
			s.rareFor[value] |= evenHeaps
		}
		if !s.common(1, value) {
			s.rareFor[value] |= oddHeaps
		}
	}
}

// classify sorts the heaps of the block at, as far as to, into lanes and planes.
// It returns the lanes up to the largest value.
func (s *verifier[T]) classify(at, to int) []simd.Lanes {
	used := simd.Classify(s.lanes, s.g[at:min(at+simd.Block, to)])
	s.put(at, s.lanes)
	return s.lanes[:used]
}

// lanesBetween has the heaps from..to of the block at.
func lanesBetween(at, from, to int) (between simd.Lanes) {
	for w := range between {
		first := at + 64*w
		between[w] = math.MaxUint64 << max(from-first, 0) &^ (math.MaxUint64 << max(to-first, 0))
	}
	return between
}

// verifyBlock is verify for the heaps of the block at. It goes down through the
// values, and asks for each rare one on behalf of all heaps that lie above it.
func (s *verifier[T]) verifyBlock(lanes []simd.Lanes, at, from, to int) int {
	fresh := lanesBetween(at, from, to)
	// The words are written out, which keeps them in registers.
	var above0, above1, above2, above3 uint64
	for value := len(lanes) - 1; value >= 0; value-- {
		rare := s.rareFor[value]
		if (above0|above1|above2|above3)&rare != 0 {
			asked := simd.Lanes{above0 & rare, above1 & rare, above2 & rare, above3 & rare}
			to = s.firstWithout(at, &asked, value, to)
		}
		own := &lanes[value]
		above0 |= own[0] & fresh[0]
		above1 |= own[1] & fresh[1]
		above2 |= own[2] & fresh[2]
		above3 |= own[3] & fresh[3]
	}
	return to
}

// firstWithout returns the first asked heap below to that has no option of a value, or to.
func (s *verifier[T]) firstWithout(at int, asked *simd.Lanes, value, to int) int {
	for _, l := range s.leads {
		s.strike(asked, at, l, &l.probes[value])
	}
	if asked[0]|asked[1]|asked[2]|asked[3] == 0 {
		return to
	}
	for w := range asked {
		for asked[w] != 0 {
			n := at + 64*w + bits.TrailingZeros64(asked[w])
			asked[w] &= asked[w] - 1 // clears the bit of n
			if n >= to || !s.hasKnownWitness(n, value) && !s.findWitness(n, value, at, asked) {
				return min(n, to)
			}
		}
	}
	return to
}

// strike clears the asked heaps of the block at that a line's probes witness.
func (s *verifier[T]) strike(asked *simd.Lanes, at int, l *leads, probes *simd.Probes) {
	if l.heaps == nil {
		simd.Strike(asked, s.bits, at-s.origin, probes)
		return
	}
	own := l.lanesAt(at)
	for w := range own {
		own[w] &= asked[w]
		asked[w] &^= own[w]
	}
	simd.Strike(&own, s.bits, at-s.origin, probes)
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

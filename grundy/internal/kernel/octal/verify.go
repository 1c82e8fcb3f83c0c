package octal

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/simd"
)

const (
	farthestProbe = 1 << 15
	planesKept    = 255
	probesKept    = 1024 // for each rare value
	noPlane       = -1
)

// A verifier finds a witness for each rare value below a guess.
//
// A small heap s witnesses the value v for all heaps that it leaves with the
// value v xor g(s). So each frequent value has a plane, with a bit for each
// recent heap that has it, and a shifted plane answers a block of heaps at once.
type verifier[T cells.Cell] struct {
	*table[T]
	planes         bitset.Set // end to end, each of the heaps from origin on
	length         int        // of a plane
	origin, marked int        // the heaps up to marked are in the planes
	planeOf        []int      // by value: where its plane starts
	probedAt       int

	// For each value, what is likely to witness it:
	probes [][]simd.Probe
	others [][]split // where no plane serves

	lanes []simd.Lanes // for each value, the heaps of a block that have it
}

// A split is a witness for each heap that has the value rest so far back.
type split struct{ back, rest int }

// verify returns the first heap of from..to that lacks a witness, or to.
func (s *verifier[T]) verify(from, to int) int {
	if len(s.probes) != s.room() || from > s.probedAt+s.probedAt/2 {
		s.choose(from)
	}
	if to+2*simd.Block > s.origin+s.length {
		clear(s.planes)
		s.origin = max(from-farthestProbe-2*simd.Block, -simd.Block) &^ (simd.Block - 1)
		s.marked = max(s.origin, 1)
	}
	s.toggle(s.marked, to)
	wrong := to
	for at := from &^ (simd.Block - 1); at < wrong; at += simd.Block {
		wrong = s.verifyBlock(at, max(at, from), wrong)
	}
	s.toggle(wrong, to)
	s.marked = wrong
	return wrong
}

// toggle puts the heaps from..to in their planes, or takes them out again.
func (s *verifier[T]) toggle(from, to int) {
	for n := from; n < to; n++ {
		if plane := s.planeOf[s.g[n]]; plane != noPlane {
			i := plane + n - s.origin
			s.planes[i>>6] ^= 1 << (i & 63)
		}
	}
}

// verifyBlock is verify for the heaps of the block at.
func (s *verifier[T]) verifyBlock(at, from, to int) int {
	top := 0
	for n := from; n < min(to, at+simd.Block); n++ {
		s.lanes[s.g[n]][(n-at)/64] |= 1 << (n & 63)
		top = max(top, int(s.g[n]))
	}
	var above simd.Lanes
	for value := top; value >= 0; value-- {
		var rare, some uint64
		if !s.common(0, value) {
			rare = 0x5555555555555555
		}
		if !s.common(1, value) {
			rare |= 0xaaaaaaaaaaaaaaaa
		}
		var asked simd.Lanes
		for w, own := range s.lanes[value] {
			asked[w] = above[w] & rare
			above[w], some = above[w]|own, some|asked[w]
		}
		if s.lanes[value] = (simd.Lanes{}); some != 0 {
			to = s.answer(at, asked, value, to)
		}
	}
	return to
}

// answer returns the first asked heap below to that has no such option, or to.
func (s *verifier[T]) answer(at int, asked simd.Lanes, value, to int) int {
	simd.Strike(&asked, s.planes, at-s.origin, s.probes[value])
	for w := range asked {
		for asked[w] != 0 {
			n, known := at+64*w+bits.TrailingZeros64(asked[w]), len(s.probes[value])
			if n >= to || !s.findWitness(n, value, at) {
				return min(n, to)
			}
			asked[w] &= asked[w] - 1
			simd.Strike(&asked, s.planes, at-s.origin, s.probes[value][known:])
		}
	}
	return to
}

// findWitness hunts through all the options of n for a value that no probe
// found, and keeps what it finds for the heaps from at on.
func (s *verifier[T]) findWitness(n, value, at int) bool {
	for _, take := range s.singles {
		if int(s.g[n-take]) == value {
			return true
		}
	}
	others := s.others[value]
	for i, other := range others {
		if int(s.g[n-other.back]) == other.rest {
			others[i], others[i/2] = others[i/2], other
			return true
		}
	}
	s.mirror(n)
	for _, take := range s.splits {
		if small := s.hunt(n-take, value, 1); small > 0 {
			rest := int(s.g[n-take-small])
			if small < s.lastSmall(at-take) && !s.addProbe(value, take+small, rest, 4*probesKept) && len(others) < probesKept/16 {
				s.others[value] = append(others, split{take + small, rest})
			}
			return true
		}
	}
	return false
}

// addProbe keeps a split as a probe, if the planes have it and there are fewer than most.
func (s *verifier[T]) addProbe(value, back, rest, most int) bool {
	fits := back < farthestProbe && s.planeOf[rest] != noPlane && len(s.probes[value]) < most
	if fits {
		s.probes[value] = append(s.probes[value], simd.NewProbe(s.planeOf[rest]-back))
	}
	return fits
}

// choose gives planes to the values that are most frequent just now, and pairs
// them with the small heaps whose values complete them to each rare value.
func (s *verifier[T]) choose(n int) {
	room := s.room()
	frequency, order := make([]int, room), make([]int, 0, room)
	for _, v := range s.g[max(n-farthestProbe, n/2):n] {
		if frequency[v]++; frequency[v] == 1 {
			order = append(order, int(v))
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	if len(s.probes) != room {
		s.probes, s.others, s.lanes = make([][]simd.Probe, room), make([][]split, room), make([]simd.Lanes, room)
	}
	order = order[:min(len(order), planesKept)]
	// An odd number of cache lines keeps the planes from evicting one another.
	s.length = (min(2*n, 4*farthestProbe)+8*simd.Block)&^1023 + 512
	s.planes, s.origin = bitset.New(s.length*len(order)), -s.length
	s.probedAt, s.planeOf = n, slices.Repeat([]int{noPlane}, room)
	for rank, v := range order {
		s.planeOf[v] = rank * s.length
	}
	for value := range room {
		s.probes[value] = s.probes[value][:0]
		if value < len(s.holders) && (!s.common(0, value) || !s.common(1, value)) {
			s.chooseProbes(value, order, n)
		}
	}
}

func (s *verifier[T]) chooseProbes(value int, order []int, n int) {
	most := min(probesKept, n/16)
	for _, rest := range order {
		if len(s.probes[value]) == most {
			return
		} else if rest^value >= len(s.holders) {
			continue
		}
		for _, small := range s.holders[rest^value] {
			for _, take := range s.splits {
				if int(small) < s.lastSmall(n-simd.Block-take) {
					s.addProbe(value, take+int(small), rest, most)
				}
			}
		}
	}
}

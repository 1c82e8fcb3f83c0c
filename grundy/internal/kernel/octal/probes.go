package octal

import (
	"math/bits"

	"github.com/sprague/sprague/grundy/internal/simd"
)

// These bound what is tried for each rare value, so that a heap with no such
// witness does not lose more time than the search of all its splits takes.
const (
	probesKept = 4096
	splitsKept = 64 // that no plane serves; they are tried a heap at a time
)

// Witnesses of a heap compete to become a probe. Comparing them pays most for a
// value's first probes, which every block tries, and where they will serve long.
const (
	mostRivals    = 64
	heapsPerRival = 128 // for each probe that the value has,
	firstProbes   = 16  // and so many more
)

// leads are the splits of one line that have witnessed each value.
type leads struct {
	*line
	probes []simd.Probes
	others [][]split // where no plane serves
}

// A split is a witness for each heap that has the value rest so far back.
type split struct{ back, rest int }

// findWitness searches all the splits of n for a value. It keeps what it finds
// for the heaps from at on, and tries it on the asked ones.
//
// So each probe comes from a heap that the earlier ones missed, and few are needed
// even where the values follow a pattern that makes most probes miss the same heaps.
func (s *verifier[T]) findWitness(n, value, at int, asked *simd.Lanes) bool {
	for _, l := range s.leads {
		if !l.appliesTo(n) {
			continue
		}
		for _, take := range l.splits {
			small := s.findSplit(n-take, value, 1, s.lastSmall(n-take))
			if small == 0 {
				continue
			}
			if small < s.lastSmall(at-take) { // then it is a legal part of every later heap
				rivals := min(s.startedAt/(heapsPerRival*(l.probes[value].Len()+firstProbes)), mostRivals)
				s.remember(l, value, s.bestSplit(n, take, small, rivals, at, asked), at, asked)
			}
			return true
		}
	}
	return false
}

// bestSplit compares a split of n with so many rivals, the next that have the same
// value, and returns the one of most merit.
func (s *verifier[T]) bestSplit(n, take, small, rivals, at int, asked *simd.Lanes) split {
	value := int(s.g[small] ^ s.g[n-take-small])
	last := min(s.lastSmall(at-take), farthestProbe-take) - 1
	best := split{back: take + small, rest: int(s.g[n-take-small])}
	bestMerit := s.merit(best, at, asked)
	for range rivals {
		small = s.findSplit(n-take, value, small+1, last)
		if small == 0 {
			break
		}
		rival := split{back: take + small, rest: int(s.g[n-take-small])}
		merit := s.merit(rival, at, asked)
		if merit > bestMerit {
			best = rival
			bestMerit = merit
		}
	}
	return best
}

// merit ranks splits by the asked heaps that they witness, and then by how frequent
// their rest is. It is 0 for a split that cannot be a probe.
func (s *verifier[T]) merit(found split, at int, asked *simd.Lanes) int {
	if !s.serves(found) {
		return 0
	}
	witnessed := 0
	for w, heaps := range asked {
		if heaps != 0 {
			witnessed += bits.OnesCount64(heaps & s.witnessed(found, at+64*w))
		}
	}
	rank := s.planeOf[found.rest] / s.length
	return (witnessed+1)*len(s.values) - rank
}

// witnessed has a bit for each of the 64 heaps from n on that a probe witnesses.
func (p *planes) witnessed(probe split, n int) uint64 {
	return p.bits.Window(p.planeOf[probe.rest] + n - probe.back - p.origin)
}

// serves reports whether a split can be a probe.
func (p *planes) serves(found split) bool {
	return found.back < farthestProbe && p.planeOf[found.rest] != noPlane
}

// remember keeps a split that witnesses a value. If it becomes a probe, the asked
// heaps of the block at that it witnesses are cleared.
func (s *verifier[T]) remember(l *leads, value int, found split, at int, asked *simd.Lanes) {
	if !s.serves(found) || l.probes[value].Len() == probesKept {
		if len(l.others[value]) < splitsKept {
			l.others[value] = append(l.others[value], found)
		}
		return
	}
	l.probes[value].Add(s.planeOf[found.rest] - found.back)
	own := l.lanesAt(at)
	for w := range asked {
		asked[w] &^= own[w] & s.witnessed(found, at+64*w)
	}
}

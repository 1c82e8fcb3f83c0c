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
	probes [][]simd.Probe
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
				tried := len(l.probes[value])
				rivals := min(s.startedAt/(heapsPerRival*(tried+firstProbes)), mostRivals)
				s.remember(l, value, s.bestSplit(n, take, small, rivals, at, asked))
				s.strike(asked, at, l, l.probes[value][tried:])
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
	plane := s.planeOf[found.rest]
	witnessed := 0
	for w, heaps := range asked {
		witnessed += bits.OnesCount64(heaps & s.bits.Window(plane+at-s.origin+64*w-found.back))
	}
	return (witnessed+1)*len(s.values) - plane/s.length
}

// serves reports whether a split can be a probe.
func (p *planes) serves(found split) bool {
	return found.back < farthestProbe && p.planeOf[found.rest] != noPlane
}

// remember keeps a split that a search found to witness a value.
func (s *verifier[T]) remember(l *leads, value int, found split) {
	switch {
	case s.serves(found) && len(l.probes[value]) < probesKept:
		l.probes[value] = append(l.probes[value], simd.NewProbe(s.planeOf[found.rest]-found.back))
	case len(l.others[value]) < splitsKept:
		l.others[value] = append(l.others[value], found)
	}
}

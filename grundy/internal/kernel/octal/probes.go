package octal

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/simd"
)

// These bound the planes, so that they stay in cache.
const (
	farthestProbe = 1 << 15           // how many heaps a probe may look back
	longestPlane  = 4 * farthestProbe // so that a plane seldom has to start again
	planesKept    = 255
	planeMargin   = 2 * simd.Block // beyond the heaps of a plane, which a probe may read
	noPlane       = -1
)

// These bound what is tried for each rare value, so that a heap with no such
// witness does not lose more time than the search of all its splits takes.
const (
	probesChosen  = 1024             // in advance
	heapsPerProbe = 16               // a small table gets fewer
	probesKept    = 4 * probesChosen // with those that searches find
	splitsKept    = 64               // that no plane serves; they are tried a heap at a time
)

// leads are the splits of one line that are likely to witness each value.
type leads struct {
	*line
	probes [][]simd.Probe
	others [][]split // where no plane serves
}

// A split is a witness for each heap that has the value rest so far back.
type split struct{ back, rest int }

// choose gives planes to the values that are most frequent before heap n, and
// pairs them with the small heaps whose values complete them to each rare value.
func (s *verifier[T]) choose(n int) {
	room := s.room()
	if len(s.lanes) != room {
		s.leads = nil
		for _, l := range s.lines {
			if l.splits != nil {
				s.leads = append(s.leads, &leads{line: l, probes: make([][]simd.Probe, room), others: make([][]split, room)})
			}
		}
		s.lanes = make([]simd.Lanes, room)
	}
	s.probedAt = n
	frequent := s.frequentValues(n)
	s.makePlanes(frequent, n)
	for _, l := range s.leads {
		for value := range room {
			l.probes[value] = l.probes[value][:0]
			rare := !s.common(0, value) || !s.common(1, value)
			if rare && value < len(s.holders) {
				s.chooseProbes(l, value, frequent, n)
			}
		}
	}
}

// frequentValues lists the values of the heaps shortly before n, the most frequent first.
func (s *verifier[T]) frequentValues(n int) []int {
	frequency := make([]int, s.span(s.room()))
	values := make([]int, 0, s.room())
	for _, v := range s.g[max(n-farthestProbe, n/2):n] {
		frequency[v]++
		if frequency[v] == 1 && int(v) <= s.largest {
			values = append(values, int(v))
		}
	}
	slices.SortFunc(values, func(a, b int) int { return cmp.Compare(frequency[b], frequency[a]) })
	return values[:min(len(values), planesKept)]
}

// makePlanes gives each of the values an empty plane, for a table of n heaps.
func (s *verifier[T]) makePlanes(values []int, n int) {
	const cacheLine = 512 // bits
	// An odd number of cache lines keeps the planes from evicting one another.
	length := min(2*n, longestPlane) + 4*planeMargin
	s.length = length&^(2*cacheLine-1) + cacheLine
	s.planes = bitset.New(s.length * len(values))
	s.origin = -s.length // no heap is in range, so verify starts the planes anew
	s.planeOf = slices.Repeat([]int{noPlane}, s.span(s.room()))
	for rank, v := range values {
		s.planeOf[v] = rank * s.length
	}
}

// chooseProbes makes the probes of a rare value, for the heaps from n on.
func (s *verifier[T]) chooseProbes(l *leads, value int, frequent []int, n int) {
	most := min(probesChosen, n/heapsPerProbe)
	for _, rest := range frequent {
		if len(l.probes[value]) == most {
			return
		}
		if rest^value >= len(s.holders) {
			continue
		}
		for _, small := range s.holders[rest^value] {
			for _, take := range l.splits {
				if int(small) < s.lastSmall(n-simd.Block-take) {
					s.addProbe(l, value, take+int(small), rest, most)
				}
			}
		}
	}
}

// remember keeps a split that a search found to witness a value.
func (s *verifier[T]) remember(l *leads, value int, found split) {
	added := s.addProbe(l, value, found.back, found.rest, probesKept)
	if !added && len(l.others[value]) < splitsKept {
		l.others[value] = append(l.others[value], found)
	}
}

// addProbe keeps a split as a probe, if the planes have it and there are fewer than most.
func (s *verifier[T]) addProbe(l *leads, value, back, rest, most int) bool {
	fits := back < farthestProbe && s.planeOf[rest] != noPlane && len(l.probes[value]) < most
	if fits {
		l.probes[value] = append(l.probes[value], simd.NewProbe(s.planeOf[rest]-back))
	}
	return fits
}

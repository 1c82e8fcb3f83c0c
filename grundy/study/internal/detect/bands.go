package detect

import (
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// mostBandLag is the most bands before their ratios repeat.
	mostBandLag = 4
	// So many changes beyond the sample must be confirmed, since few of them lie within any table.
	leastFarChanges = 6
	mostFarChanges  = 12
)

// proposeBands proposes that the outcome changes at heaps that grow by the same factor every few
// times. It asks the oracle at the ends and the middle of the next bands.
func proposeBands(s *Sample, b *budget) ([]law.Law, error) {
	if s.Beyond == nil || !b.spend(len(s.Entries)) {
		return nil, nil
	}
	changes := listHeaps(s, law.Changes)
	for lag := 1; lag <= mostBandLag && lag < len(changes); lag++ {
		for _, shift := range []int64{1, 0} { // the last heaps of the bands grow so, or else the first
			last, earlier := changes[len(changes)-1]-shift, changes[len(changes)-1-lag]-shift
			if earlier < 1 || last%earlier != 0 {
				continue
			}
			factor := last / earlier
			step := law.Step{Far: factor, Constant: shift * (1 - factor), Divisor: 1, Lag: lag}
			terms, ok := extend(changes, step)
			if ok && holdsFarOut(s, terms, len(changes)) {
				return []law.Law{law.Recurrence{Lists: law.Changes, Step: step, Terms: terms}}, nil
			}
		}
	}
	return nil, nil
}

// holdsFarOut tests the changes from one on, until the oracle reaches no further.
func holdsFarOut(s *Sample, changes []int64, first int) bool {
	for i := first; i < min(first+mostFarChanges, len(changes)); i++ {
		before := int64(i % 2) // the outcome after i changes
		middle := changes[i-1] + (changes[i]-changes[i-1])/2
		for _, probe := range [][2]int64{{middle, before}, {changes[i] - 1, before}, {changes[i], 1 - before}} {
			entry, ok := s.Beyond.At(probe[:1])
			if !ok {
				return i-first >= leastFarChanges
			}
			if entry != probe[1] {
				return false
			}
		}
	}
	return len(changes)-first >= leastFarChanges
}

package detect

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/internal/integer"
)

const (
	// mostTerms keeps the list of all terms small enough to print as code.
	mostTerms = 5000
	// mostLag covers taking at most k times the last take, where the lag is
	// about k·ln k, for every k whose recurrence a table is long enough to show.
	mostLag = 100
	// mostDivisor covers the fractions of a heap that rules commonly allow.
	mostDivisor = 12
	// constantsPerDivisor lets a rounded step add up to 4 after dividing.
	constantsPerDivisor = 4
	// coefficientBound refuses a fit that only large numbers achieve.
	coefficientBound = 1000

	// A linear step is fitted to two terms, and must give as many more.
	leastLinearTerms = 4
	// A rounded step is chosen from many, so it must give more terms, and
	// have two before them to start from.
	leastRoundedTerms    = 8
	leastTermsForRounded = leastRoundedTerms + 2
	// A step must also give a third of all the terms, or it is only a late accident.
	explainedDivisor = 3
)

// proposeRecurrences proposes a recurrence for the losing heaps, for the
// winning ones, and for those at which the outcome changes.
func proposeRecurrences(s *Sample, b *budget) ([]law.Law, error) {
	var proposals []law.Law
	for _, listing := range []law.Listing{law.Losses, law.Wins, law.Changes} {
		if !b.spend(len(s.Entries)) {
			break
		}
		heaps := listHeaps(s, listing)
		step, ok := findLinearStep(heaps, b)
		if !ok {
			step, ok = findRoundedStep(heaps, b)
		}
		if !ok {
			continue
		}
		if terms, ok := extend(heaps, step); ok {
			proposals = append(proposals, law.Recurrence{Lists: listing, Step: step, Terms: terms})
		}
	}
	return proposals, nil
}

// listHeaps returns nothing if the heaps are too many for a law.
func listHeaps(s *Sample, listing law.Listing) []int64 {
	var heaps []int64
	var previous int64
	for position, outcome := range s.inGame() {
		if isListed(listing, outcome, previous) {
			heaps = append(heaps, position[0])
		}
		if len(heaps) >= mostTerms {
			return nil
		}
		previous = outcome
	}
	return heaps
}

func isListed(listing law.Listing, outcome, previous int64) bool {
	switch listing {
	case law.Losses:
		return outcome == 0
	case law.Wins:
		return outcome != 0
	}
	return outcome != previous
}

// findLinearStep finds the step without division that has the least lag. Given
// the lag and the near factor, the last two terms decide the rest.
func findLinearStep(terms []int64, b *budget) (law.Step, bool) {
	last := len(terms) - 1
	for lag := 1; lag <= mostLag && lag+leastLinearTerms <= len(terms); lag++ {
		for _, near := range []int64{0, 1, 2, 3, 4, -1} { // the likeliest first
			rest := func(i int) int64 { return terms[i] - near*terms[i-1] }
			far := (rest(last) - rest(last-1)) / (terms[last-lag] - terms[last-1-lag])
			step := law.Step{Near: near, Far: far, Constant: rest(last) - far*terms[last-lag], Divisor: 1, Lag: lag}
			if explains(step, terms, leastLinearTerms, b) {
				return step, true
			}
		}
	}
	return law.Step{}, false
}

// findRoundedStep finds the step with the least divisor. Rounding can hide the
// constant, so a step is taken only if no other constant fits too.
func findRoundedStep(terms []int64, b *budget) (law.Step, bool) {
	if len(terms) < leastTermsForRounded {
		return law.Step{}, false
	}
	last, previous := terms[len(terms)-1], terms[len(terms)-2]
	for divisor := int64(2); divisor <= mostDivisor; divisor++ {
		far := (divisor*last + previous/2) / previous // rounded to the nearest
		if far <= divisor {
			continue
		}
		var fitting []law.Step
		for constant := range constantsPerDivisor * divisor {
			step := law.Step{Far: far, Constant: constant, Divisor: divisor, Lag: 1}
			if explains(step, terms, leastRoundedTerms, b) {
				fitting = append(fitting, step)
			}
		}
		if len(fitting) == 1 {
			return fitting[0], true
		}
	}
	return law.Step{}, false
}

// explains reports whether the step gives enough of the last terms.
func explains(step law.Step, terms []int64, least int, b *budget) bool {
	if max(integer.Abs(step.Far), integer.Abs(step.Constant)) >= coefficientBound {
		return false
	}
	from := len(terms)
	for b.spend(1) && from > step.Lag && step.Next(terms[:from-1]) == terms[from-1] {
		from--
	}
	return len(terms)-from >= max(least, len(terms)/explainedDivisor)
}

// beyondReach is larger than formula.Reach, and safely below an overflow.
const beyondReach = math.MaxInt64 / 2

// extend carries the terms beyond the reach of a formula, if they keep rising
// and few enough get there.
func extend(terms []int64, step law.Step) ([]int64, bool) {
	terms = slices.Clone(terms)
	for len(terms) < mostTerms {
		last, far := terms[len(terms)-1], terms[len(terms)-step.Lag]
		estimate := float64(step.Near)*float64(last) + float64(step.Far)*float64(far)/float64(step.Divisor)
		if estimate > beyondReach {
			return terms, true
		}
		next := step.Next(terms)
		if next <= last {
			break
		}
		terms = append(terms, next)
	}
	return nil, false
}

package detect

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/exact"
)

const (
	// leastPairs is the fewest losing pairs that pin down a slope and an offset.
	leastPairs = 8
	// The first pairs may be irregular, so the fit leaves out a quarter, at most 4.
	skippedDivisor = 4
	mostSkipped    = 4
	// Exceptions may fill a corner of a quarter of the head's side, at most 16:
	// a longer list of them would be a table and not a law.
	exceptionDivisor  = 4
	mostExceptionSide = 16
)

// A pair is a losing position, by its smaller heap and the gap to the larger.
type pair struct{ lower, gap int64 }

// proposeBeatty proposes that, apart from a few small ones, the losing
// positions are (⌊kα + γ⌋, ⌊kα + γ⌋ + tk + c) and their mirror images. The last
// two gaps give t and c, and each pair then bounds γ from both sides.
func proposeBeatty(s *Sample, b *budget) ([]law.Law, error) {
	if !b.spend(len(s.Entries)) {
		return nil, nil
	}
	pairs := losingPairs(s)
	if len(pairs) < leastPairs {
		return nil, nil
	}
	lastGap := pairs[len(pairs)-1].gap
	gapStep := lastGap - pairs[len(pairs)-2].gap
	if gapStep <= 0 {
		return nil, nil
	}
	pairs = pairs[min(len(pairs)/skippedDivisor, mostSkipped):]

	var proposals []law.Law
	for _, slope := range likelySlopes(pairs, gapStep) {
		offset, ok := fitOffset(pairs, slope, gapStep)
		proposal := law.Beatty{Slope: slope, Offset: offset, GapStep: gapStep, FirstGap: lastGap % gapStep}
		if !ok || !proposal.Fits() {
			continue
		}
		exceptions, err := exceptionsTo(proposal, s)
		if err != nil {
			return nil, err
		}
		proposal.Exceptions = exceptions
		proposals = append(proposals, proposal)
	}
	return proposals, nil
}

// losingPairs lists the losses on and above the diagonal, by their smaller heap.
func losingPairs(s *Sample) []pair {
	var pairs []pair
	for position, outcome := range s.inGame() {
		x, y := position[0], position[1]
		if outcome == 0 && x <= y && y < s.Sizes[0] {
			pairs = append(pairs, pair{lower: x, gap: y - x})
		}
	}
	return pairs
}

// likelySlopes gives the slope that theory expects, and the measured one if it
// has a name. By Rayleigh's theorem, sequences of slopes α and α + t hold each
// number once if 1/α + 1/(α + t) = 1, that is, if α = (2 − t + √(t² + 4))/2.
func likelySlopes(pairs []pair, t int64) []law.Quadratic {
	complementary := law.Quadratic{U: 2 - t, V: 1, D: t*t + 4, W: 2}
	slopes := []law.Quadratic{complementary.Reduced()}
	rise := float64(pairs[len(pairs)-1].lower - pairs[0].lower) // off by less than 1
	run := float64(len(pairs) - 1)
	if measured, ok := exact.Slope((rise-1)/run, (rise+1)/run); ok {
		slopes = append(slopes, measured)
	}
	return slopes
}

// fitOffset finds a γ for which lower ≤ kα + γ < lower + 1 in every pair.
func fitOffset(pairs []pair, slope law.Quadratic, gapStep int64) (law.Quadratic, bool) {
	lo, hi := math.Inf(-1), math.Inf(1)
	for _, p := range pairs {
		k := p.gap / gapStep
		least := float64(p.lower) - slope.Value()*float64(k)
		lo = max(lo, least)
		hi = min(hi, least+1)
	}
	return exact.Offset(slope, lo, hi)
}

// exceptionsTo is the least corner that holds the small positions at which the
// law is wrong.
func exceptionsTo(l law.Beatty, s *Sample) (law.Corner, error) {
	program, err := l.Func().Compile()
	if err != nil {
		return law.Corner{}, err
	}
	small := min(s.Sizes[0]/exceptionDivisor, s.Sizes[1]/exceptionDivisor, mostExceptionSide)
	var side int64
	for position, outcome := range s.crop([]int64{small, small}).inGame() {
		value, err := program.Eval(position...)
		if err != nil {
			return law.Corner{}, err
		}
		if value != outcome {
			side = max(side, position[0]+1, position[1]+1)
		}
	}
	return s.corner(side), nil
}

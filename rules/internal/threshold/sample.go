package threshold

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
)

const (
	// maxLandmarks is how many of a statement's constants guide the sample.
	maxLandmarks = 256
	// leastTelling is the least largest heap in a sample. Below it a guard may hold
	// by accident, as n*n >= n*m does at 0, which says nothing of where it holds in earnest.
	leastTelling = 8
	// fewSmall is how many numbers from 0 up are drawn more often than others.
	fewSmall = 4
)

// A sampler draws numbers at which guards tend to change: small ones, the largest,
// round ones, those beside the rule's constants, and any others of every length.
type sampler struct {
	random    *rand.Rand
	landmarks []int64
}

func newSampler(constants []int64) sampler {
	return sampler{random: rand.New(rand.NewPCG(0, 0)), landmarks: constants}
}

func (s sampler) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// The kinds of number that upTo draws, all equally often.
const (
	smallNumber = iota
	landmarkNumber
	highNumber
	numberOfAnyLength
	numberKinds
)

// upTo draws a number from 0 to top.
func (s sampler) upTo(top int64) int64 {
	switch s.random.IntN(numberKinds) {
	case smallNumber:
		return min(s.random.Int64N(fewSmall), top)
	case landmarkNumber:
		return min(s.landmark(), top)
	case highNumber:
		return s.high(top)
	}
	return s.high(top >> s.random.IntN(bits.Len64(uint64(top))+1))
}

// landmark draws a constant of the statement, or a neighbour of one.
func (s sampler) landmark() int64 {
	if len(s.landmarks) == 0 {
		return 0
	}
	constant := s.landmarks[s.random.IntN(len(s.landmarks))]
	return max(constant+s.random.Int64N(2)-s.random.Int64N(2), 0)
}

// high draws a number up to top that is seldom far below it. Half of them end in
// zeros, or in the highest digit, in binary or decimal.
func (s sampler) high(top int64) int64 {
	const binary, decimal = 2, 10
	x := top - s.random.Int64N(top/2+1)
	if s.oneIn(2) {
		return x
	}
	base := int64(binary)
	if s.oneIn(2) {
		base = decimal
	}
	unit := int64(1)
	keepsOneDigit := s.oneIn(2)
	most := x >> s.random.IntN(bits.Len64(uint64(x))+1)
	if keepsOneDigit {
		x = top
		most = top
	}
	for unit <= most/base {
		unit *= base
	}
	return max(x-x%unit-s.random.Int64N(2), 0)
}

// between draws a number from lo to hi, with the same care for both ends. Where
// hi is no end, most are drawn no further from lo than reach.
func (s sampler) between(lo, hi, reach int64) int64 {
	const seldom = 4
	width := hi - lo
	if width < 0 { // it overflowed
		width = math.MaxInt64
	}
	switch {
	case hi == math.MaxInt64 && !s.oneIn(seldom):
		return lo + s.upTo(min(width, reach))
	case s.oneIn(seldom):
		return hi - s.upTo(width)
	case s.oneIn(seldom):
		return min(max(s.landmark(), lo), hi)
	}
	return lo + s.upTo(width)
}

// testedSize draws the largest heap of a position that has been tested.
func (s sampler) testedSize(tested int64) int64 {
	const atTheEnd = 8
	if s.oneIn(atTheEnd) || tested <= leastTelling {
		return tested
	}
	for {
		size := s.upTo(tested)
		if size >= leastTelling {
			return size
		}
	}
}

// position fills p with a position whose largest heap is size.
func (s sampler) position(p []int64, rule *ir.Rule, size int64) {
	for c, coordinate := range rule.Coordinates {
		switch {
		case coordinate.Role == grundy.First:
			p[c] = s.random.Int64N(2)
		case s.oneIn(numberKinds):
			p[c] = size - s.upTo(size)
		default:
			p[c] = s.upTo(size)
		}
	}
	p[s.random.IntN(rule.Heaps)] = size
}

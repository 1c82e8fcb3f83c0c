package detect

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/internal/integer"
)

// A growth bounds the numbers that arise in evaluating relations on digits.
type growth struct {
	relations []law.Relation
	// known[n] is the largest entry of the sample whose coordinates are at most n.
	known  []int64
	bounds map[int64]float64
}

// fits64Bits reports whether the relations that cover a sample stay within 64 bits
// up to formula.Reach. Small slopes and factors are not enough for that: a constant
// is multiplied at every digit, and g(2n) = 2·g(n) + n grows as n·log n.
func fits64Bits(s *Sample, relations []law.Relation) bool {
	g := growth{relations: relations, known: make([]int64, s.Reach()+1), bounds: map[int64]float64{}}
	for position, entry := range s.inGame() {
		n := slices.Max(position)
		if n <= s.Reach() {
			g.known[n] = max(g.known[n], entry)
		}
	}
	for n := 1; n < len(g.known); n++ {
		g.known[n] = max(g.known[n], g.known[n-1])
	}
	return g.bound(formula.Reach) < math.MaxInt64
}

// bound holds for all positions whose coordinates are at most n. Beyond the sample,
// in which every class has several members, each relation leads to a smaller n.
func (g growth) bound(n int64) float64 {
	if n < int64(len(g.known)) {
		return float64(g.known[n])
	}
	if bound, ok := g.bounds[n]; ok {
		return bound
	}
	var bound float64
	for _, r := range g.relations {
		q := n / r.Class.Modulus
		sum := float64(integer.Abs(r.Constant))
		for _, slope := range r.Slope {
			sum += float64(integer.Abs(slope)) * float64(q)
		}
		if r.Factor != 0 {
			sum += float64(integer.Abs(r.Factor)) * g.bound(r.From.Modulus*q+slices.Max(r.From.Residue))
		}
		bound = max(bound, sum)
	}
	g.bounds[n] = bound
	return bound
}

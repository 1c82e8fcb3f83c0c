package law

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Pairs says that the losing positions of two heaps are, in either order, A(k) and B(k) = S·A(k) + T·k, where
// A(k) is the least number that no earlier pair has.
//
// Write numbers greedily with the weights 1, S + T, and U(i) = (S + T − 1)·U(i−1) + S·U(i−2). Then the B(k) are
// those that end in an odd number of zeros, and A(k) is B(k) without its last digit (A. S. Fraenkel, "Heap games,
// numeration systems and sequences", 1998).
type Pairs struct{ S, T int64 }

// Kind is KindPairs.
func (p Pairs) Kind() Kind { return KindPairs }

// Length counts the two factors.
func (p Pairs) Length() int { return 2 }

// weights lists those up to twice formula.Reach.
func (p Pairs) weights() []int64 {
	weights := []int64{1, p.S + p.T}
	for {
		near, far := weights[len(weights)-1], weights[len(weights)-2]
		if float64(p.S+p.T-1)*float64(near)+float64(p.S)*float64(far) > 2*formula.Reach {
			return weights
		}
		weights = append(weights, (p.S+p.T-1)*near+p.S*far)
	}
}

// Func reads the digits of the larger heap from the first, and takes each from the smaller one place lower.
func (p Pairs) Func() formula.Func {
	smaller, larger, place := argument(0), argument(1), argument(2)
	weights := p.weights()
	weight := lookUp(weights, place)
	left := apply("-", smaller, apply("*", apply("/", larger, weight), lookUp(weights, plus(place, -1))))
	rest := apply("%", larger, weight)
	zero := number(0)
	read := formula.Func{
		{If: apply("==", place, zero), Then: number(1)},
		{If: apply("!=", rest, zero), Then: apply("self", left, rest, plus(place, -1))},
		{If: apply("and", apply("==", left, zero), apply("==", remainder(place, 2), number(1))), Then: zero},
		{Then: number(1)},
	}
	heaps := arguments(2)
	digits := &formula.Expr{Op: "rank", Args: []*formula.Expr{fold("max", heaps)}, Table: weights}
	start := []*formula.Expr{fold("min", heaps), fold("max", heaps), plus(digits, -1)}
	return formula.Func{
		{If: apply("==", fold("max", heaps), zero), Then: zero},
		{Then: &formula.Expr{Op: "call", Args: start, Func: read}},
	}
}

// Sentence names the form.
func (p Pairs) Sentence(of Subject) string {
	return "The " + of.Members() + " are pairs that hold each positive number once."
}

// Symbols gives the pairs.
func (p Pairs) Symbols(of Subject) string {
	k := of.unused("k")
	lower := "A(" + k + ")"
	upper := plusTimesText(timesText(p.S, lower), p.T, k)
	return fmt.Sprintf("%s ⇔ {%s} = {%s, %s} for some %s ≥ 0, where %[3]s is the least number in no earlier pair",
		of.member(), strings.Join(of.Coordinates, ", "), lower, upper, k)
}

package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
	"github.com/sprague/sprague/internal/integer"
)

const (
	mostDegree = 3
	// spareThresholds is how many must follow a polynomial, beyond those that it was fitted to.
	spareThresholds = 4
	// mostInitial bounds the entries before the first threshold.
	mostInitial = 16
)

// proposeThresholds proposes that the heaps at which the entry changes, or is 0, are the values of a
// polynomial, and that a formula gives the entries between those.
func proposeThresholds(s *Sample, b *budget) ([]law.Law, error) {
	var proposals []law.Law
	for _, listing := range []law.Listing{law.Changes, law.Losses, law.Wins} {
		if !b.spend(len(s.Entries)) {
			break
		}
		polynomial, regular, ok := fitPolynomial(listHeaps(s, listing))
		if !ok || regular > mostInitial {
			continue
		}
		// It may also hold from its own start, which lies before the first threshold that shows.
		for _, start := range slices.Compact([]int64{polynomial.At(0), regular}) {
			found, err := shortest.Find(between(s, polynomial, start, b))
			if err != nil {
				return nil, err
			}
			for _, inner := range found {
				thresholds := law.Thresholds{Polynomial: polynomial, Inner: inner, Initial: s.corner(start)}
				proposals = append(proposals, thresholds)
			}
		}
	}
	return proposals, nil
}

// between asks for the entries from a heap on, by the index of the last threshold and the distance from it.
func between(s *Sample, p law.Polynomial, start int64, b *budget) shortest.Problem {
	const mostIndex = 2e9 // that of a quadratic at formula.Reach
	problem := shortest.Problem{Outcomes: s.Outcomes, Quick: true, Spend: b.forSearch().spend}
	problem.Leaves = []shortest.Leaf{{Expr: argument(0), Cost: 1, Bound: mostIndex}, {Expr: argument(1), Cost: 1}}
	var index int64
	for position, entry := range s.inGame() {
		n := position[0]
		for p.At(index+1) <= n {
			index++
		}
		if n >= start {
			problem.Points = append(problem.Points, shortest.Point{Args: []int64{index, n - p.At(index)}, Entry: entry})
		}
	}
	return problem
}

// fitPolynomial finds one of degree 2 or more for the last terms, and the first term from which all follow it.
func fitPolynomial(terms []int64) (p law.Polynomial, regular int64, ok bool) {
	for degree := 2; degree <= mostDegree && degree+1+spareThresholds <= len(terms); degree++ {
		known := slices.Clone(terms[len(terms)-degree-1:])
		first := len(terms) - len(known)
		for first > 0 && terms[first-1] == termBefore(known[:degree+1]) {
			first--
			known = terms[first:]
		}
		if len(known) < degree+1+spareThresholds {
			continue
		}
		known = slices.Clone(known[:degree+1])
		for before := termBefore(known); 0 <= before && before < known[0]; before = termBefore(known) {
			known = append([]int64{before}, known[:degree]...)
		}
		p = interpolate(known)
		return p, terms[first], p.Coefficients[degree] > 0 && slices.Max(p.Coefficients) < coefficientBound
	}
	return law.Polynomial{}, 0, false
}

// forwardDifferences gives the first of the values, of their differences, of the differences of those, and so on.
func forwardDifferences(values []int64) []int64 {
	differences := slices.Clone(values)
	for order := 1; order < len(values); order++ {
		for i := len(values) - 1; i >= order; i-- {
			differences[i] -= differences[i-1]
		}
	}
	return differences
}

// termBefore carries back the polynomial of the least degree through some values.
func termBefore(values []int64) int64 {
	var before int64
	for _, difference := range slices.Backward(forwardDifferences(values)) {
		before = difference - before
	}
	return before
}

// interpolate gives the polynomial with three or four values at 0, 1, 2, …, by Newton's formula.
func interpolate(values []int64) law.Polynomial {
	const divisor = 6
	// These are the coefficients of i choose 0, 1, 2 and 3, times the divisor.
	binomials := [][]int64{{6}, {0, 6}, {0, -3, 3}, {0, 2, -3, 1}}
	p := law.Polynomial{Coefficients: make([]int64, len(values)), Divisor: divisor}
	for order, difference := range forwardDifferences(values) {
		for degree, coefficient := range binomials[order] {
			p.Coefficients[degree] += difference * coefficient
		}
	}
	common := p.Divisor
	for _, coefficient := range p.Coefficients {
		common = integer.GCD(common, coefficient)
	}
	for degree := range p.Coefficients {
		p.Coefficients[degree] /= common
	}
	p.Divisor /= common
	return p
}

package law

import (
	"fmt"
	"math"

	"github.com/sprague/sprague/grundy/formula"
)

// A Polynomial takes whole values, and rises from 0 on.
type Polynomial struct {
	// Coefficients are those of 1, i, i², and so on. Their sum is divided by Divisor.
	Coefficients []int64
	Divisor      int64
}

// At is for a value within about formula.Reach.
func (p Polynomial) At(i int64) int64 {
	var sum int64
	for degree := len(p.Coefficients) - 1; degree >= 0; degree-- {
		sum = sum*i + p.Coefficients[degree]
	}
	return sum / p.Divisor
}

func (p Polynomial) expr(i *formula.Expr) *formula.Expr {
	sum := number(0)
	for degree := len(p.Coefficients) - 1; degree >= 0; degree-- {
		if sum.Op == "number" {
			sum = times(sum.Value, i)
		} else {
			sum = apply("*", sum, i)
		}
		sum = plus(sum, p.Coefficients[degree])
	}
	return quotient(sum, p.Divisor)
}

func (p Polynomial) text(i string) string {
	powers := []string{"", i, i + "²", i + "³"}
	var sum string
	for degree := len(p.Coefficients) - 1; degree >= 0; degree-- {
		sum = plusTimesText(sum, p.Coefficients[degree], powers[degree])
	}
	if p.Divisor > 1 {
		return fmt.Sprintf("(%s)/%d", sum, p.Divisor)
	}
	return sum
}

// beyondReach is an index whose value is a tenth beyond formula.Reach. With a divisor up to 6, that fits 64 bits.
func (p Polynomial) beyondReach() int64 {
	const margin = 1.1
	degree := len(p.Coefficients) - 1
	leading := float64(p.Coefficients[degree]) / float64(p.Divisor)
	return int64(math.Pow(margin*formula.Reach/leading, 1/float64(degree)))
}

// index is the largest i whose value is at most n, or 0. It is found by bisection.
func (p Polynomial) index(n *formula.Expr) *formula.Expr {
	target, low, high := argument(0), argument(1), argument(2)
	middle := quotient(apply("+", low, high), 2)
	bisect := formula.Func{
		{If: apply("==", plus(low, 1), high), Then: low},
		{If: apply("<", target, p.expr(middle)), Then: apply("self", target, low, middle)},
		{Then: apply("self", target, middle, high)},
	}
	return &formula.Expr{Op: "call", Args: []*formula.Expr{n, number(0), number(p.beyondReach())}, Func: bisect}
}

// Thresholds says that the values of a polynomial cut the heaps into stretches, such as the triangular
// numbers do, and that an entry depends on which stretch the heap is in, and how far into it.
type Thresholds struct {
	Polynomial Polynomial
	// Inner has those two numbers as its coordinates.
	Inner Formula
	// Initial reaches at least to the first threshold.
	Initial Corner
}

// Kind is KindPolynomial.
func (t Thresholds) Kind() Kind { return KindPolynomial }

// Length counts the coefficients, the inner law and the first entries.
func (t Thresholds) Length() int {
	return len(t.Polynomial.Coefficients) + t.Inner.Length() + len(t.Initial.Entries)
}

// Func is a function of one coordinate.
func (t Thresholds) Func() formula.Func {
	n, index := argument(0), argument(1)
	ofBoth := Applied(t.Inner.Func(), index, apply("-", n, t.Polynomial.expr(index)))
	entry := &formula.Expr{Op: "call", Args: []*formula.Expr{n, t.Polynomial.index(n)}, Func: ofBoth}
	return t.Initial.before(formula.Func{{Then: entry}}, 1)
}

// Sentence names the form.
func (t Thresholds) Sentence(of Subject) string {
	return of.entries() + " change at the values of a polynomial."
}

// Symbols gives the inner law, and then what its coordinates are.
func (t Thresholds) Symbols(of Subject) string {
	n, i, r := of.Coordinates[0], of.unused("i"), of.unused("r")
	threshold := t.Polynomial.text(i)
	text := t.Inner.Symbols(of.within(i, r))
	text += fmt.Sprintf(", where %s is the largest number with %s ≤ %s", i, threshold, n)
	readsRest := false
	replaceAll(t.Inner.Func(), func(e *formula.Expr) *formula.Expr {
		readsRest = readsRest || isSame(e, argument(1))
		return nil
	})
	if readsRest {
		text += fmt.Sprintf(", and %s is the difference", r)
	}
	if t.Initial.Side > 0 {
		text += fmt.Sprintf("; %s starts %s", of.function(), entriesText(t.Initial.Entries, mostInitialValuesShown))
	}
	return text
}

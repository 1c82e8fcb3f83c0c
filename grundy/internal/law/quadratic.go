package law

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/internal/integer"
)

// A Quadratic is the number (U + V·√D) / W, which is a fraction if V is 0.
// W is positive.
type Quadratic struct{ U, V, D, W int64 }

// Value is the nearest float.
func (q Quadratic) Value() float64 {
	return (float64(q.U) + float64(q.V)*math.Sqrt(float64(q.D))) / float64(q.W)
}

// Reduced takes the square factors out of D, and cancels.
func (q Quadratic) Reduced() Quadratic {
	for factor := int64(2); factor*factor <= q.D; factor++ {
		for q.D%(factor*factor) == 0 {
			q.D /= factor * factor
			q.V *= factor
		}
	}
	if q.D <= 1 || q.V == 0 { // 0 and 1 are their own roots
		q = Quadratic{U: q.U + q.V*q.D, W: q.W}
	}
	common := integer.GCD(integer.GCD(q.U, q.V), q.W)
	return Quadratic{U: q.U / common, V: q.V / common, D: q.D, W: q.W / common}
}

// Inverse is 1/q, reduced, for q other than 0.
func (q Quadratic) Inverse() Quadratic {
	norm := q.U*q.U - q.V*q.V*q.D
	factor := q.W
	if norm < 0 {
		factor = -factor
	}
	return Quadratic{U: factor * q.U, V: -factor * q.V, D: q.D, W: integer.Abs(norm)}.Reduced()
}

// String writes the number as 3/2, φ, 1/φ, 1+√2 or (3+√13)/2.
func (q Quadratic) String() string {
	switch q {
	case Quadratic{U: 1, V: 1, D: 5, W: 2}:
		return "φ"
	case Quadratic{U: -1, V: 1, D: 5, W: 2}:
		return "1/φ"
	case Quadratic{U: 3, V: 1, D: 5, W: 2}:
		return "φ²"
	}
	switch {
	case q.W == 1:
		return q.numerator()
	case q.U != 0 && q.V != 0:
		return fmt.Sprintf("(%s)/%d", q.numerator(), q.W)
	}
	return fmt.Sprintf("%s/%d", q.numerator(), q.W)
}

func (q Quadratic) numerator() string {
	root := fmt.Sprintf("√%d", q.D)
	if integer.Abs(q.V) != 1 {
		root = fmt.Sprintf("%d%s", integer.Abs(q.V), root)
	}
	if q.V < 0 {
		root = "−" + root
	}
	switch {
	case q.V == 0:
		return strconv.FormatInt(q.U, 10)
	case q.U == 0:
		return root
	case q.U < 0:
		return fmt.Sprintf("%s−%d", root, -q.U)
	case q.V < 0:
		return fmt.Sprintf("%d%s", q.U, root)
	}
	return fmt.Sprintf("%d+%s", q.U, root)
}

// bracketed is the reduced number, in brackets if it is a sum.
func (q Quadratic) bracketed() string {
	q = q.Reduced()
	if q.W == 1 && q.U != 0 && q.V != 0 {
		return "(" + q.String() + ")"
	}
	return q.String()
}

// Times writes the number as a factor of a variable, such as "(3/2)·a".
func (q Quadratic) Times(variable string) string {
	text := q.String()
	if text == "1" {
		return variable
	}
	if strings.ContainsAny(text, "+−/") {
		text = "(" + text + ")"
	}
	return text + "·" + variable
}

// The bounds of 64 and of 128 bits, rounded down to leave room for small terms.
const (
	mostInt64   = 9e18
	mostUint128 = 3.3e38
)

// sideFits reports whether side(p·x + …, q·x + …, d) has its arguments within
// 64 bits for any x up to the reach of a formula, and their squares within the
// 128 bits that the code for C++ uses.
func sideFits(p, q float64, d int64) bool {
	left, right := p*formula.Reach, q*formula.Reach
	return left < mostInt64 && right < mostInt64 && right*right*float64(d) < mostUint128
}

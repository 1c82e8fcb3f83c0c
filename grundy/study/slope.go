// Package study investigates games by driving package grundy: it finds the
// lines and laws behind a table, and sweeps families of games.
package study

import (
	"fmt"
	"math"
	"strings"
)

// A Slope is the number (U + V·√D) / W: a fraction if V is 0, and otherwise a
// quadratic irrational. W is positive, and D has no square factor.
type Slope struct{ U, V, D, W int64 }

// Value is the nearest float.
func (s Slope) Value() float64 {
	return (float64(s.U) + float64(s.V)*math.Sqrt(float64(s.D))) / float64(s.W)
}

// String writes the slope as 3/2, φ, 1/φ, 1+√2 or (3+√13)/2.
func (s Slope) String() string {
	switch s {
	case Slope{1, 1, 5, 2}:
		return "φ"
	case Slope{-1, 1, 5, 2}:
		return "1/φ"
	case Slope{3, 1, 5, 2}:
		return "φ²"
	}
	top, root := fmt.Sprint(s.U), fmt.Sprint(max(s.V, -s.V), "√", s.D)
	if s.V*s.V == 1 {
		root = root[1:]
	}
	switch {
	case s.V == 0:
	case s.U == 0:
		top = root
	case s.U < 0:
		top = fmt.Sprint(root, "−", -s.U)
	case s.V < 0:
		top += "−" + root
	default:
		top += "+" + root
	}
	if s.W == 1 {
		return top
	} else if s.U != 0 && s.V != 0 {
		top = "(" + top + ")"
	}
	return fmt.Sprint(top, "/", s.W)
}

// times writes the slope as a factor of a variable.
func (s Slope) times(variable string) string {
	text := s.String()
	switch {
	case text == "1":
		return variable
	case strings.ContainsAny(text, "+−/"):
		text = "(" + text + ")"
	}
	return text + "·" + variable
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// reduced takes the square factors out of D and cancels.
func (s Slope) reduced() Slope {
	for f := int64(2); f*f <= s.D; f++ {
		for s.D%(f*f) == 0 {
			s.D, s.V = s.D/(f*f), s.V*f
		}
	}
	if s.D <= 1 || s.V == 0 {
		s.U, s.V, s.D = s.U+s.V*s.D, 0, 0
	}
	g := gcd(gcd(s.U, s.V), s.W)
	return Slope{s.U / g, s.V / g, s.D, s.W / g}
}

// nameSlope finds the simplest fraction or quadratic irrational from lo to hi.
// It takes only one so simple that few intervals of that width would hold one
// by chance.
func nameSlope(lo, hi float64) (Slope, bool) {
	x, width := (lo+hi)/2, hi-lo
	scale := max(x, 1/x) // a steep line is as simple as its mirror image
	if x > 1 {
		width /= x * x
	}
	if !(x > 0) || scale > 1000 {
		return Slope{}, false
	}
	// Up to a height h there are about h² fractions and h³ quadratics.
	for h := int64(1); h <= 64 && float64(h*h)*width < 0.25; h++ {
		for _, s := range [2]Slope{{U: int64(math.Round(x * float64(h))), W: h}, {U: h, W: int64(math.Round(float64(h) / x))}} {
			if s.W > 0 && s.U > 0 && lo <= s.Value() && s.Value() <= hi {
				return s.reduced(), true
			}
		}
		for a := int64(1); a <= h && h <= 16 && float64(h*h*h)*width < 0.25; a++ {
			for b := -h; b <= h; b++ {
				c := -int64(math.Round(float64(a)*x*x + float64(b)*x))
				if d := b*b - 4*a*c; max(a, b, -b, c, -c) == h && d > 0 {
					for _, s := range [2]Slope{{-b, 1, d, 2 * a}, {-b, -1, d, 2 * a}} {
						if lo <= s.Value() && s.Value() <= hi {
							return s.reduced(), true
						}
					}
				}
			}
		}
	}
	return Slope{}, false
}

package study

import "github.com/sprague/sprague/grundy/internal/law"

// A Slope is the number (U + V·√D) / W: a fraction if V is 0, and otherwise a
// quadratic irrational. W is positive, and D has no square factor.
type Slope struct{ U, V, D, W int64 }

// Value is the nearest float.
func (s Slope) Value() float64 { return law.Quadratic(s).Value() }

// String writes the slope as 3/2, φ, 1/φ, 1+√2 or (3+√13)/2.
func (s Slope) String() string { return law.Quadratic(s).String() }

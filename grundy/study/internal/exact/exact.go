// Package exact names a measured number, such as the slope of a line, as a
// fraction or a quadratic irrational.
//
// It tries candidates in the order of their height, which is the smaller term of
// a fraction or the largest coefficient of a quadratic, and keeps those that lie
// in the interval of measurement. It stops at the height where such an interval
// would often hold one by chance. A name is a guess, for its caller to test.
package exact

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// mostChance is the most candidates that an interval of the given width may
	// be expected to hold by chance.
	mostChance = 0.25
	// Beyond these heights a name tells a reader no more than the decimals do.
	mostFractionHeight  = 64
	mostQuadraticHeight = 16
	mostOffsetHeight    = 6
	// steepest is the slope beyond which a table cannot tell a line from an axis.
	steepest = 1000
	// rounding exceeds the error of the floats, and no gap between candidates.
	rounding = 1e-9
)

// Slope finds the simplest positive number from lo to hi.
func Slope(lo, hi float64) (law.Quadratic, bool) {
	names := Slopes(lo, hi)
	if len(names) == 0 {
		return law.Quadratic{}, false
	}
	return names[0], true
}

// Slopes lists the positive numbers from lo to hi that are too simple to lie
// there by chance, the simplest first.
func Slopes(lo, hi float64) []law.Quadratic {
	x := (lo + hi) / 2
	if math.IsNaN(x) || x <= 0 || max(x, 1/x) > steepest {
		return nil
	}
	// A slope is as simple as its mirror image, so both have the same two widths.
	steepWidth := (hi - lo) / min(x*x, 1)
	flatWidth := (hi - lo) / max(x*x, 1)
	var names []law.Quadratic
	for h := int64(1); h <= mostFractionHeight; h++ {
		var candidates []law.Quadratic
		// Above 1, a unit holds about h² fractions with denominators up to h.
		if float64(h*h)*steepWidth < mostChance {
			candidates = append(candidates, fractionNear(x, h))
		}
		// Below 1, there are about h³ quadratics up to the height h.
		if h <= mostQuadraticHeight && float64(h*h*h)*flatWidth < mostChance {
			candidates = append(candidates, quadraticsNear(x, h)...)
		}
		for _, q := range candidates {
			if lo <= q.Value() && q.Value() <= hi && !slices.Contains(names, q.Reduced()) {
				names = append(names, q.Reduced())
			}
		}
	}
	return names
}

// fractionNear is the fraction nearest to x whose smaller term is h.
func fractionNear(x float64, h int64) law.Quadratic {
	if x < 1 {
		return law.Quadratic{U: h, W: round(float64(h) / x)}
	}
	return law.Quadratic{U: round(x * float64(h)), W: h}
}

// quadraticsNear lists the irrational roots of the polynomials at² + bt + c of height h
// that are nearest to 0 at x.
func quadraticsNear(x float64, h int64) []law.Quadratic {
	var roots []law.Quadratic
	for a := int64(1); a <= h; a++ {
		for b := -h; b <= h; b++ {
			c := -round(float64(a)*x*x + float64(b)*x)
			discriminant := b*b - 4*a*c
			if max(a, b, -b, c, -c) == h && discriminant > 0 && !isSquare(discriminant) {
				roots = append(roots,
					law.Quadratic{U: -b, V: 1, D: discriminant, W: 2 * a},
					law.Quadratic{U: -b, V: -1, D: discriminant, W: 2 * a})
			}
		}
	}
	return roots
}

// Offset finds the simplest number from lo to just below hi that has the root of
// slope, and its denominator or twice that. The result is not reduced.
func Offset(slope law.Quadratic, lo, hi float64) (law.Quadratic, bool) {
	if lo >= hi {
		return law.Quadratic{}, false
	}
	root := math.Sqrt(float64(slope.D))
	for h := int64(0); h <= mostOffsetHeight; h++ {
		// The heights 0 and 1 are so common in games that they are always tried.
		if h > 1 && float64(h)*(hi-lo) >= mostChance {
			break
		}
		for _, w := range []int64{slope.W, 2 * slope.W} {
			for _, v := range []int64{h, -h} {
				u := int64(math.Ceil(lo*float64(w) - float64(v)*root - rounding))
				offset := law.Quadratic{U: u, V: v, D: slope.D, W: w}
				if offset.Value() < hi-rounding {
					return offset, true
				}
			}
		}
	}
	return law.Quadratic{}, false
}

func isSquare(n int64) bool {
	root := round(math.Sqrt(float64(n)))
	return root*root == n
}

func round(x float64) int64 { return int64(math.Round(x)) }

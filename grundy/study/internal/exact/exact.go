// Package exact names a measured number, such as the slope of a line, as a
// fraction or a quadratic irrational.
//
// It tries candidates in the order of their height, which is their largest
// coefficient, and takes the first that lies in the interval of measurement. It
// stops at the height where such an interval would often hold one by chance.
package exact

import (
	"math"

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
	x := (lo + hi) / 2
	if math.IsNaN(x) || x <= 0 || max(x, 1/x) > steepest {
		return law.Quadratic{}, false
	}
	width := hi - lo
	if x > 1 {
		width /= x * x // that of the mirror image, which is just as simple
	}
	// Up to a height h there are about h² fractions and h³ quadratics.
	for h := int64(1); h <= mostFractionHeight && float64(h*h)*width < mostChance; h++ {
		candidates := fractionsNear(x, h)
		if h <= mostQuadraticHeight && float64(h*h*h)*width < mostChance {
			candidates = append(candidates, quadraticsNear(x, h)...)
		}
		for _, q := range candidates {
			if lo <= q.Value() && q.Value() <= hi {
				return q.Reduced(), true
			}
		}
	}
	return law.Quadratic{}, false
}

// fractionsNear lists the positive fractions nearest to x that have the
// denominator h, and the numerator h.
func fractionsNear(x float64, h int64) []law.Quadratic {
	var near []law.Quadratic
	numerator := round(x * float64(h))
	if numerator > 0 {
		near = append(near, law.Quadratic{U: numerator, W: h})
	}
	denominator := round(float64(h) / x)
	if denominator > 0 {
		near = append(near, law.Quadratic{U: h, W: denominator})
	}
	return near
}

// quadraticsNear lists the roots of the polynomials at² + bt + c of height h
// that are nearest to 0 at x.
func quadraticsNear(x float64, h int64) []law.Quadratic {
	var roots []law.Quadratic
	for a := int64(1); a <= h; a++ {
		for b := -h; b <= h; b++ {
			c := -round(float64(a)*x*x + float64(b)*x)
			discriminant := b*b - 4*a*c
			if max(a, b, -b, c, -c) == h && discriminant > 0 {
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

func round(x float64) int64 { return int64(math.Round(x)) }

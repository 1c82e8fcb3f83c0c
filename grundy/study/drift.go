package study

import (
	"math"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/exact"
)

const (
	// The first 32nd of a beam's points are left out, since games start irregularly.
	irregularDivisor = 32
	// A slope is named from the first quarter of the rest, and tested on all.
	beamHeadDivisor = 4
	// mostWidening is how much wider than its head a bounded beam may get, beyond a
	// cell. One that widens as the square root of the distance gets twice as wide.
	mostWidening = 1.5
)

// nameBeam names the slope of the points along a measured line, if a name that
// their head suggests leaves a residual that stays bounded in all of them. It may
// mirror and reorder the points.
func nameBeam(beam []point, measured Line) (law.Quadratic, bool) {
	mirrored := measured.Slope < 1
	if mirrored {
		mirror(beam)
	}
	sortAcross(beam)
	beam = beam[len(beam)/irregularDivisor:]
	if len(beam) < leastTrendPoints {
		return law.Quadratic{}, false
	}
	head := beam[:len(beam)/beamHeadDivisor]
	fit, ok := leastSquares(head)
	if !ok {
		return law.Quadratic{}, false
	}
	for _, name := range exact.Slopes(fit.slope-fit.tolerance(), fit.slope+fit.tolerance()) {
		slope := name.Value()
		widens := width(beam, slope) > mostWidening*width(head, slope)+1
		if widens || drifts(beam, slope) {
			continue
		}
		if mirrored {
			return name.Inverse(), true
		}
		return name, true
	}
	return law.Quadratic{}, false
}

// width is the height of the narrowest strip of a slope that holds the points.
func width(points []point, slope float64) float64 {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		residual := p.y - slope*p.x
		lo = min(lo, residual)
		hi = max(hi, residual)
	}
	return hi - lo
}

// drifts reports whether points, in the order of x, move away from a slope by
// more than their scatter explains.
func drifts(points []point, slope float64) bool {
	trend, ok := fitTrend(points)
	if !ok {
		return true
	}
	// Where a residual repeats, the means may rise evenly by what one point adds to a block.
	onePoint := (width(points, slope) + halfCell) * trendBlocks / float64(len(points))
	return math.Abs(trend.slope-slope) > max(trend.margin, onePoint/trend.span)
}

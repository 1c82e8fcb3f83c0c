package study

import (
	"cmp"
	"math"
	"slices"
)

const (
	// halfCell is the most by which rounding moves a point.
	halfCell = 0.5
	// A trend is fitted to the means of so many blocks of points. Neighbours in a
	// game miss a line alike, so single points would overstate the evidence.
	trendBlocks = 12
	// leastTrendPoints puts two in each block.
	leastTrendPoints = 2 * trendBlocks
	// mostStandardErrors is exceeded by chance about once in 400 times, by Student's
	// t with 10 degrees of freedom.
	mostStandardErrors = 4
)

// A regression is a line through the mean of some points.
type regression struct {
	mean  point
	slope float64
	band  float64 // the most by which a point's y misses the line
	span  float64 // twice the most by which a point's x differs from the mean
}

// tolerance is how far the slope can be off: as much as tilts the line across its
// band, which is widened for the rounding of its points to whole numbers.
func (r regression) tolerance() float64 { return (r.band + halfCell) / r.span }

// miss is how far a point lies above the line.
func (r regression) miss(p point) float64 { return p.y - r.mean.y - r.slope*(p.x-r.mean.x) }

// leastSquares fails if all the points have the same x.
func leastSquares(points []point) (regression, bool) {
	fit := regression{mean: centroid(points)}
	var variance, covariance float64
	for _, p := range points {
		dx, dy := p.x-fit.mean.x, p.y-fit.mean.y
		variance += dx * dx
		covariance += dx * dy
		fit.span = max(fit.span, 2*math.Abs(dx))
	}
	if variance == 0 {
		return regression{}, false
	}
	fit.slope = covariance / variance
	for _, p := range points {
		fit.band = max(fit.band, math.Abs(fit.miss(p)))
	}
	return fit, true
}

func centroid(points []point) point {
	var sum point
	for _, p := range points {
		sum.x += p.x
		sum.y += p.y
	}
	count := float64(len(points))
	return point{x: sum.x / count, y: sum.y / count}
}

// A trend is a line through the means of blocks of points.
type trend struct {
	regression
	margin float64 // the error of the slope that the scatter of the means could explain
}

// fitTrend takes points in the order of x. It fails if they are too few.
func fitTrend(points []point) (trend, bool) {
	if len(points) < leastTrendPoints {
		return trend{}, false
	}
	means := make([]point, trendBlocks)
	for i := range means {
		means[i] = centroid(points[i*len(points)/trendBlocks : (i+1)*len(points)/trendBlocks])
	}
	fit, ok := leastSquares(means)
	if !ok {
		return trend{}, false
	}
	var scatter, spread float64
	for _, p := range means {
		scatter += fit.miss(p) * fit.miss(p)
		spread += (p.x - fit.mean.x) * (p.x - fit.mean.x)
	}
	standardError := math.Sqrt(scatter / (trendBlocks - 2) / spread)
	return trend{regression: fit, margin: mostStandardErrors * standardError}, true
}

func sortAcross(points []point) {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
}

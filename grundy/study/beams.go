package study

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
)

const (
	// mostPoints bounds the memory and the time of the fit.
	mostPoints = 1 << 20
	// Points within a third of the reach are left out of the fit, since beams
	// have not yet parted there.
	nearDivisor = 3

	// Neighbours in one beam may be so many cells apart, seen from the origin at
	// the distance of the reach. In radians, that is held between leastGap, which
	// allows for beams that widen, and mostGap, which still parts small ones.
	gapCells = 6
	leastGap = 0.03
	mostGap  = 0.2

	// leastBeamPoints is one more than the two that any line passes through.
	leastBeamPoints = 3
	// A beam is narrow: its points stray by at most a cell and a 25th of the reach.
	widthCells   = 1
	widthDivisor = 25
	// A beam starts at the origin, to within two cells and a 20th of the reach.
	originCells   = 2
	originDivisor = 20
	// leastSteepness refuses a fit that runs across its beam. With the larger
	// coordinate upward, a true slope is at least about 1.
	leastSteepness = 0.5
	// leastSlopeError covers the rounding of floats, for points exactly in line.
	leastSlopeError = 1e-9
)

// findBeams groups the far losing positions by their angle, and fits a line to
// each group. It returns nothing unless the groups are few and narrow.
func findBeams(t *grundy.Table) ([]Line, error) {
	points, err := losingPoints(t)
	if err != nil {
		return nil, err
	}
	size := float64(reach(t.Box))
	far := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return max(p.x, p.y) < size/nearDivisor })
	groups := groupByAngle(far, max(leastGap, min(gapCells/size, mostGap)))
	if len(groups) == 0 || len(groups) > mostLines {
		return nil, nil
	}
	var lines []Line
	for _, group := range groups {
		line, ok := fitBeam(group, size)
		if !ok {
			return nil, nil
		}
		lines = append(lines, line)
	}
	for _, p := range points {
		nearest := &lines[Nearest(lines, p.x, p.y)]
		nearest.Distance = max(nearest.Distance, math.Abs(nearest.Miss(p.x, p.y)))
	}
	return lines, nil
}

// losingPoints leaves out the axes, where many games have losing positions that
// belong to no line.
func losingPoints(t *grundy.Table) ([]point, error) {
	free := t.Box.Free()
	var points []point
	err := t.EachLosing(func(p grundy.Position) bool {
		x, y := p[free[0]], p[free[1]]
		if x > 0 && y > 0 {
			points = append(points, point{x: float64(x), y: float64(y)})
		}
		return len(points) < mostPoints
	})
	return points, err
}

// groupByAngle sorts the points, and cuts wherever the angle jumps by gap.
func groupByAngle(points []point, gap float64) [][]point {
	slices.SortFunc(points, compareSlopes)
	angle := func(i int) float64 { return math.Atan2(points[i].y, points[i].x) }
	var groups [][]point
	start := 0
	for i := range points {
		if i == len(points)-1 || angle(i+1)-angle(i) >= gap {
			groups = append(groups, points[start:i+1])
			start = i + 1
		}
	}
	return groups
}

// fitBeam fits the larger coordinate to the smaller, so that a beam and its
// mirror image get slopes that are exact inverses. It may mirror the group.
func fitBeam(group []point, size float64) (Line, bool) {
	if len(group) < leastBeamPoints {
		return Line{}, false
	}
	middle := group[len(group)/2]
	mirrored := middle.y < middle.x
	if mirrored {
		for i, p := range group {
			group[i] = point{x: p.y, y: p.x}
		}
	}
	fit, ok := leastSquares(group)
	if !ok || fit.slope < leastSteepness {
		return Line{}, false
	}
	narrow := fit.band/fit.slope <= widthCells+size/widthDivisor
	fromOrigin := math.Abs(fit.mean.y/fit.slope-fit.mean.x) <= originCells+size/originDivisor
	if !narrow || !fromOrigin {
		return Line{}, false
	}
	// The slope can be off by about as much as tilts the line across its band.
	slopeError := fit.band/fit.span + leastSlopeError
	lo, hi := fit.slope-slopeError, fit.slope+slopeError
	if mirrored {
		return measuredLine(1/fit.slope, 1/hi, 1/lo), true
	}
	return measuredLine(fit.slope, lo, hi), true
}

// A regression is a line through the mean of some points.
type regression struct {
	mean  point
	slope float64
	band  float64 // the most by which a point's y misses the line
	span  float64 // twice the most by which a point's x differs from the mean
}

// leastSquares fails if all the points have the same x.
func leastSquares(points []point) (regression, bool) {
	var fit regression
	count := float64(len(points))
	for _, p := range points {
		fit.mean.x += p.x / count
		fit.mean.y += p.y / count
	}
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
		fit.band = max(fit.band, math.Abs(p.y-fit.mean.y-fit.slope*(p.x-fit.mean.x)))
	}
	return fit, true
}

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
)

// findBeams groups the far losing positions by their angle, and fits a line to
// each group. It returns nothing unless the groups are few and narrow.
func findBeams(t *grundy.Table) ([]Line, error) {
	points, err := losingPoints(t)
	if err != nil {
		return nil, err
	}
	return fitBeams(points, float64(reach(t.Box))), nil
}

// fitBeams finds the lines of points that were gathered up to size.
func fitBeams(points []point, size float64) []Line {
	far := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return max(p.x, p.y) < size/nearDivisor })
	groups := groupByAngle(far, max(leastGap, min(gapCells/size, mostGap)))
	if len(groups) == 0 || len(groups) > mostLines {
		return nil
	}
	var lines []Line
	for _, group := range groups {
		line, ok := fitBeam(group, size)
		if !ok {
			return nil
		}
		lines = append(lines, line)
	}
	sortSteepestFirst(lines)

	beams := make([][]point, len(lines))
	for _, p := range points {
		nearest := Nearest(lines, p.x, p.y)
		beams[nearest] = append(beams[nearest], p)
	}
	for i, beam := range beams {
		if name, ok := nameBeam(beam, lines[i]); ok {
			lines[i] = exactLine(name)
		}
	}
	setDistances(lines, points)
	return lines
}

// setDistances gives each line the largest distance of the points nearest to it.
func setDistances(lines []Line, points []point) {
	for i := range lines {
		lines[i].Distance = 0
	}
	for _, p := range points {
		nearest := &lines[Nearest(lines, p.x, p.y)]
		nearest.Distance = max(nearest.Distance, math.Abs(nearest.Miss(p.x, p.y)))
	}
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
// mirror image get slopes that are exact inverses. It may change the group.
func fitBeam(group []point, size float64) (Line, bool) {
	if len(group) < leastBeamPoints {
		return Line{}, false
	}
	middle := group[len(group)/2]
	mirrored := middle.y < middle.x
	if mirrored {
		mirror(group)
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
	tolerance := fit.tolerance()
	sortAcross(group)
	if trend, ok := fitTrend(group); ok { // many points place a line better than its band does
		tolerance = min(tolerance, math.Abs(trend.slope-fit.slope)+trend.margin+halfCell/fit.span)
	}
	if mirrored {
		return Line{Slope: 1 / fit.slope, Tolerance: tolerance / (fit.slope * fit.slope)}, true
	}
	return Line{Slope: fit.slope, Tolerance: tolerance}, true
}

func mirror(points []point) {
	for i, p := range points {
		points[i] = point{x: p.y, y: p.x}
	}
}

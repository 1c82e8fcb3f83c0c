package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
)

// A Line is a ray from the origin of a table of two coordinates, along which
// losing positions lie or at which a cone of them ends.
type Line struct {
	// Slope is the rise of the second coordinate over the first.
	Slope float64
	// Exact names the slope, unless its W is 0.
	Exact Slope
	// Distance is the most by which a position of the line misses it, measured
	// along the larger coordinate.
	Distance float64
	// Edge says that the line bounds a cone.
	Edge bool
}

// Equation writes the line as "b = φ·a", or "b ≈ 1.37·a" if it has no name.
func (l Line) Equation(x, y string) string {
	if l.Exact.W == 0 {
		return fmt.Sprintf("%s ≈ %.4g·%s", y, l.Slope, x)
	}
	return y + " = " + l.Exact.times(x)
}

// Miss is how far (x, y) lies beyond the line, along the larger coordinate.
func (l Line) Miss(x, y float64) float64 {
	if l.Slope < 1 {
		return x - y/l.Slope
	}
	return y - l.Slope*x
}

type point struct{ x, y float64 }

// mostPoints bounds the losing positions that lines are fitted to.
const mostPoints = 1 << 20

// FindLines finds the lines of a table with two free coordinates, steepest
// first. They are observed in the data, and there may be none.
func FindLines(t *grundy.Table) ([]Line, error) {
	free := t.Box.Free()
	if len(free) != 2 {
		return nil, errors.New("lines lie in a table of two coordinates")
	}
	across, up := t.Box[free[0]], t.Box[free[1]]
	reach := float64(min(across.Max, up.Max))
	// Near the axes many games have losing positions that belong to no line.
	var points []point
	err := t.EachLosing(func(p grundy.Position) bool {
		if x, y := float64(p[free[0]]), float64(p[free[1]]); min(x, y) > 0 {
			points = append(points, point{x, y})
		}
		return len(points) < mostPoints
	})
	if err != nil || reach < 12 || across.Min > across.Max/2 || up.Min > up.Max/2 {
		return nil, err
	}
	lines := thinLines(points, reach)
	if lines == nil {
		lines, err = coneEdges(t, free)
	}
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Compare(b.Slope, a.Slope) })
	return lines, err
}

// thinLines groups the far points by their angle, and fits a line to each
// group, if the groups are few and narrow.
func thinLines(points []point, reach float64) (lines []Line) {
	far := slices.DeleteFunc(slices.Clone(points), func(p point) bool { return max(p.x, p.y) < reach/3 })
	slices.SortFunc(far, func(a, b point) int { return cmp.Compare(a.y*b.x, b.y*a.x) })
	gap := max(0.03, min(6/reach, 0.2))
	for start := 0; start < len(far); {
		end := start + 1
		for end < len(far) && math.Atan2(far[end].y, far[end].x)-math.Atan2(far[end-1].y, far[end-1].x) < gap {
			end++
		}
		line, ok := fitLine(far[start:end], reach)
		if start = end; !ok || len(lines) == 8 {
			return nil
		}
		lines = append(lines, line)
	}
	for _, p := range points {
		if len(lines) > 0 {
			nearest := &lines[Nearest(lines, p.x, p.y)]
			nearest.Distance = max(nearest.Distance, math.Abs(nearest.Miss(p.x, p.y)))
		}
	}
	return lines
}

// Nearest is the index of the line that (x, y) misses least.
func Nearest(lines []Line, x, y float64) (best int) {
	for i, l := range lines {
		if math.Abs(y-l.Slope*x)/math.Hypot(1, l.Slope) < math.Abs(y-lines[best].Slope*x)/math.Hypot(1, lines[best].Slope) {
			best = i
		}
	}
	return best
}

// fitLine is least squares, of the larger coordinate on the smaller.
func fitLine(group []point, reach float64) (Line, bool) {
	middle, n := group[len(group)/2], float64(len(group))
	flat := middle.y < middle.x
	var mean point
	for i, p := range group {
		if flat {
			group[i] = point{p.y, p.x}
		}
		mean = point{mean.x + group[i].x/n, mean.y + group[i].y/n}
	}
	var spread, covariance, band, span float64
	for _, p := range group {
		spread, covariance = spread+(p.x-mean.x)*(p.x-mean.x), covariance+(p.x-mean.x)*(p.y-mean.y)
		span = max(span, 2*math.Abs(p.x-mean.x))
	}
	slope := covariance / spread
	for _, p := range group {
		band = max(band, math.Abs(p.y-mean.y-slope*(p.x-mean.x)))
	}
	if n < 3 || spread == 0 || band/slope > 1+reach/25 || math.Abs(mean.y/slope-mean.x) > 2+reach/20 || slope < 0.5 {
		return Line{}, false
	}
	// The slope can be off by about as much as tilts the line across its band.
	doubt := band/span + 1e-9
	lo, hi := slope-doubt, slope+doubt
	if flat {
		slope, lo, hi = 1/slope, 1/hi, 1/lo
	}
	return named(slope, lo, hi), true
}

func named(slope, lo, hi float64) Line {
	if exact, ok := nameSlope(lo, hi); ok {
		return Line{Slope: exact.Value(), Exact: exact}
	}
	return Line{Slope: slope}
}

// coneEdges finds the slopes at which the outcome changes, if it depends on
// the ratio of the coordinates alone, away from the axes.
func coneEdges(t *grundy.Table, free []int) (edges []Line, err error) {
	type ray struct {
		point
		losing bool
	}
	var rays []ray
	err = t.Each(func(p grundy.Position, entry int64) bool {
		if x, y := p[free[0]], p[free[1]]; min(x, y) > 0 && max(x, y) <= 256 {
			rays = append(rays, ray{point{float64(x), float64(y)}, t.Loses(entry)})
		}
		return p[free[0]] <= 256
	})
	slices.SortFunc(rays, func(a, b ray) int { return cmp.Compare(a.y*b.x, b.y*a.x) })
	for i := 1; i < len(rays); i++ {
		a, b := rays[i-1], rays[i]
		if a.losing == b.losing {
			continue
		} else if a.y*b.x == b.y*a.x || len(edges) == 8 {
			return nil, err
		}
		edge := named((a.y/a.x+b.y/b.x)/2, a.y/a.x, b.y/b.x)
		for _, end := range []ray{a, b} { // a simple ratio has wide gaps beside it, and is the edge itself
			if s := (Slope{U: int64(end.y), W: int64(end.x)}).reduced(); max(s.U, s.W) <= 6 {
				edge = Line{Slope: s.Value(), Exact: s}
			}
		}
		if edge.Edge = true; !slices.Contains(edges, edge) {
			edges = append(edges, edge)
		}
	}
	return edges, err
}

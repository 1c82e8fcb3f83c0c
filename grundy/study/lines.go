package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

// A Line is a ray from the origin of a table of two coordinates, along which
// losing positions lie or at which a cone of them ends.
type Line struct {
	// Slope is the rise of the second coordinate over the first.
	Slope float64
	// Exact names the slope, unless its W is 0. The name was taken from the start
	// of a table, and the rest did not drift from it.
	Exact Slope
	// Distance is the most by which a position of the line misses it, measured
	// along the larger coordinate.
	Distance float64
	// Edge says that the line bounds a cone.
	Edge bool
	// Tolerance is about the most by which a Slope without a name may be off.
	Tolerance float64
	// Proved says that a theorem gives the line. Any other is only observed.
	Proved bool
}

// Equation writes the line as "b = φ·a", or "b ≈ 1.37·a" if it has no name. The
// last digit is then off by at most 1.
func (l Line) Equation(x, y string) string {
	if l.Exact.W == 0 {
		return fmt.Sprintf("%s ≈ %s·%s", y, decimal(l.Slope, l.Tolerance), x)
	}
	return y + " = " + law.Quadratic(l.Exact).Times(x)
}

// mostDigits is as many significant digits as a reader of a slope can use.
const mostDigits = 5

// decimal writes the digits of a positive number that its tolerance leaves
// certain, and at least one.
func decimal(x, tolerance float64) string {
	if tolerance <= 0 {
		return fmt.Sprintf("%.4g", x)
	}
	firstPlace := int(math.Floor(math.Log10(x)))
	certainPlace := int(math.Floor(math.Log10(2*tolerance))) + 1 // rounding takes the other half of a unit
	lastPlace := min(max(certainPlace, firstPlace+1-mostDigits), firstPlace)
	unit := math.Pow10(lastPlace)
	return fmt.Sprintf("%.*f", max(-lastPlace, 0), math.Round(x/unit)*unit)
}

// Miss is how far (x, y) lies beyond the line, along the larger coordinate.
func (l Line) Miss(x, y float64) float64 {
	if l.Slope < 1 {
		return x - y/l.Slope
	}
	return y - l.Slope*x
}

// distanceTo is measured at right angles to the line.
func (l Line) distanceTo(x, y float64) float64 {
	return math.Abs(y-l.Slope*x) / math.Hypot(1, l.Slope)
}

// Nearest is the index of the line that (x, y) misses least.
func Nearest(lines []Line, x, y float64) int {
	nearest := 0
	for i, l := range lines {
		if l.distanceTo(x, y) < lines[nearest].distanceTo(x, y) {
			nearest = i
		}
	}
	return nearest
}

const (
	// leastLineReach is the smallest table with enough points to show a line.
	leastLineReach = 12
	// mostLines is the most that count as a pattern; more are a scatter.
	mostLines = 8
)

// FindLines finds the lines of a table with two free coordinates, steepest
// first. They are observed in the data, and there may be none.
func FindLines(t *grundy.Table) ([]Line, error) {
	free := t.Box.Free()
	if len(free) != 2 {
		return nil, errors.New("lines lie in a table of two coordinates")
	}
	across, up := t.Box[free[0]], t.Box[free[1]]
	farFromOrigin := across.Min > across.Max/2 || up.Min > up.Max/2
	if reach(t.Box) < leastLineReach || farFromOrigin {
		return nil, nil
	}
	lines, err := findBeams(t)
	if lines == nil && err == nil {
		lines, err = findEdges(t)
	}
	return lines, err
}

func sortSteepestFirst(lines []Line) {
	slices.SortFunc(lines, func(a, b Line) int { return cmp.Compare(b.Slope, a.Slope) })
}

// A point is a position of two free coordinates, off the axes.
type point struct{ x, y float64 }

// compareSlopes orders points by y/x, exactly.
func compareSlopes(a, b point) int { return cmp.Compare(a.y*b.x, b.y*a.x) }

func exactLine(slope law.Quadratic) Line { return Line{Slope: slope.Value(), Exact: Slope(slope)} }

// linesFinding describes the lines of a table for which no law was found.
func linesFinding(lines []Line, t *grundy.Table) Finding {
	box := t.Box
	members := law.Subject{Value: t.Value}.Members()
	free := box.Free()
	var equations []string
	var farthest float64
	for _, l := range lines {
		equations = append(equations, l.Equation(box[free[0]].Name, box[free[1]].Name))
		farthest = max(farthest, l.Distance)
	}
	all := strings.Join(equations, " and ")
	text := fmt.Sprintf("Off the axes, the %s stay near %s: the largest distance is %.3g.", members, all, farthest)
	if lines[0].Edge {
		text = fmt.Sprintf("The %s seem to fill cones, bounded by %s.", members, all)
	}
	return Finding{Kind: "lines", Text: text, Basis: grundy.Observed, CheckedTo: reach(box)}
}

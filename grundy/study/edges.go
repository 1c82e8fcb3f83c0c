package study

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/exact"
)

const (
	// sortedSide bounds the positions that are sorted by ratio. Most games show there
	// that they have no cones.
	sortedSide = 256
	// edgeSide bounds the positions that then test and narrow the edges, to keep that
	// to about a second.
	edgeSide = 4096
	// An edge is named from an eighth of each side, and tested on the whole.
	edgeHeadDivisor = 8
)

// A cone is a range of ratios that all have one outcome, from its flattest known
// point to its steepest.
type cone struct {
	first, last point
	losing      bool
}

// findEdges finds the slopes at which the outcome changes, if away from the
// axes it depends on the ratio of the coordinates alone.
func findEdges(t *grundy.Table) ([]Line, error) {
	cones, err := nearCones(t)
	if len(cones) < 2 || err != nil {
		return nil, err
	}
	var corner point
	consistent := true
	err = eachOffAxes(t, edgeSide, func(p point, losing bool) bool {
		corner = point{x: max(corner.x, p.x), y: max(corner.y, p.y)}
		cones, consistent = include(cones, p, losing)
		return consistent
	})
	if !consistent || err != nil {
		return nil, err
	}
	var edges []Line
	for i := 1; i < len(cones); i++ {
		edges = append(edges, edgeBetween(cones[i-1].last, cones[i].first, corner))
	}
	sortSteepestFirst(edges)
	// A cone of a single ratio has the same edge on both sides.
	return slices.CompactFunc(edges, func(a, b Line) bool { return a.Equation("x", "y") == b.Equation("x", "y") }), nil
}

// eachOffAxes visits the game's positions whose free coordinates are from 1 to
// side, until visit returns false.
func eachOffAxes(t *grundy.Table, side int64, visit func(p point, losing bool) bool) error {
	position := make(grundy.Position, len(t.Box))
	for c, r := range t.Box {
		position[c] = r.Min
	}
	free := t.Box.Free()
	across, up := t.Box[free[0]], t.Box[free[1]]
	for x := max(across.Min, 1); x <= min(across.Max, side); x++ {
		position[free[0]] = x
		for y := max(up.Min, 1); y <= min(up.Max, side); y++ {
			position[free[1]] = y
			entry, err := t.At(position)
			if err != nil {
				return err
			}
			if entry != grundy.Outside && !visit(point{x: float64(x), y: float64(y)}, t.Loses(entry)) {
				return nil
			}
		}
	}
	return nil
}

// nearCones lists the cones of the small positions, flattest first, or nothing if
// they have none.
func nearCones(t *grundy.Table) ([]cone, error) {
	var rays []cone
	err := eachOffAxes(t, sortedSide, func(p point, losing bool) bool {
		rays = append(rays, cone{first: p, last: p, losing: losing})
		return true
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rays, func(a, b cone) int { return compareSlopes(a.first, b.first) })
	var cones []cone
	for _, ray := range rays {
		var ok bool
		cones, ok = include(cones, ray.first, ray.losing)
		if !ok {
			return nil, nil
		}
	}
	return cones, nil
}

// include widens the cones to hold a point, or adds one at either end. It fails if
// the point lies in a cone of the other outcome, or if the cones become too many.
func include(cones []cone, p point, losing bool) ([]cone, bool) {
	next := 0 // the first cone that does not end below p
	for next < len(cones) && compareSlopes(cones[next].last, p) < 0 {
		next++
	}
	switch {
	case next < len(cones) && compareSlopes(cones[next].first, p) <= 0:
		return cones, cones[next].losing == losing
	case next < len(cones) && cones[next].losing == losing:
		cones[next].first = p
	case next > 0 && cones[next-1].losing == losing:
		cones[next-1].last = p
	default:
		cones = slices.Insert(cones, next, cone{first: p, last: p, losing: losing})
	}
	return cones, len(cones) <= mostLines+1
}

// edgeBetween is the edge between neighbouring ratios of different outcomes, in a
// table that reaches a corner. It has a name if the head of the table suggests one
// that still lies between them.
func edgeBetween(below, above, corner point) Line {
	lo, hi := below.y/below.x, above.y/above.x
	edge := Line{Slope: (lo + hi) / 2, Tolerance: (hi - lo) / 2}
	head := point{x: corner.x / edgeHeadDivisor, y: corner.y / edgeHeadDivisor}
	for _, name := range exact.Slopes(ratiosAround(below, above, head)) {
		if lo <= name.Value() && name.Value() <= hi {
			edge = exactLine(name)
			break
		}
	}
	edge.Edge = true
	return edge
}

// ratiosAround gives the nearest ratios of the points up to a corner that are at
// most that of below and at least that of above. Failing any, it gives 0 or infinity.
func ratiosAround(below, above, corner point) (lo, hi float64) {
	hi = math.Inf(1)
	for x := 1.0; x <= corner.x; x++ {
		under := math.Floor(min(x*below.y/below.x, corner.y))
		lo = max(lo, under/x)
		over := math.Ceil(x * above.y / above.x)
		if over <= corner.y {
			hi = min(hi, over/x)
		}
	}
	return lo, hi
}

// exactEdges gives the slopes of the lines, if all are edges with exact names.
func exactEdges(lines []Line) []law.Quadratic {
	var slopes []law.Quadratic
	for _, l := range lines {
		if !l.Edge || l.Exact.W == 0 {
			return nil
		}
		slopes = append(slopes, law.Quadratic(l.Exact))
	}
	return slopes
}

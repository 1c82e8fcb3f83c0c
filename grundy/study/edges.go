package study

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// edgeReach bounds the positions that are sorted by ratio. It places an edge
	// to about one part in 256², which is enough to name it.
	edgeReach = 256
	// simpleRatio is the largest term of a ratio that is taken to be an edge
	// itself. Such a ratio has wide gaps beside it, so no measurement is narrow.
	simpleRatio = 6
)

// A ratio is a point with its outcome.
type ratio struct {
	point
	losing bool
}

// findEdges finds the slopes at which the outcome changes, if away from the
// axes it depends on the ratio of the coordinates alone.
func findEdges(t *grundy.Table) ([]Line, error) {
	ratios, err := sortedRatios(t)
	if err != nil {
		return nil, err
	}
	var edges []Line
	for i := 1; i < len(ratios); i++ {
		below, above := ratios[i-1], ratios[i]
		if below.losing == above.losing {
			continue
		}
		if compareSlopes(below.point, above.point) == 0 || len(edges) == mostLines {
			return nil, nil
		}
		edge := edgeBetween(below.point, above.point)
		if !slices.Contains(edges, edge) {
			edges = append(edges, edge)
		}
	}
	return edges, nil
}

func sortedRatios(t *grundy.Table) ([]ratio, error) {
	free := t.Box.Free()
	var ratios []ratio
	err := t.Each(func(p grundy.Position, entry int64) bool {
		x, y := p[free[0]], p[free[1]]
		if min(x, y) > 0 && max(x, y) <= edgeReach {
			ratios = append(ratios, ratio{point: point{x: float64(x), y: float64(y)}, losing: t.Loses(entry)})
		}
		return x <= edgeReach
	})
	slices.SortFunc(ratios, func(a, b ratio) int { return compareSlopes(a.point, b.point) })
	return ratios, err
}

// edgeBetween is the edge between neighbouring ratios of different outcomes.
func edgeBetween(below, above point) Line {
	lo, hi := below.y/below.x, above.y/above.x
	edge := measuredLine((lo+hi)/2, lo, hi)
	for _, p := range []point{below, above} {
		fraction := law.Quadratic{U: int64(p.y), W: int64(p.x)}.Reduced()
		if max(fraction.U, fraction.W) <= simpleRatio {
			edge = exactLine(fraction)
		}
	}
	edge.Edge = true
	return edge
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

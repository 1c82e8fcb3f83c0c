package chart

import (
	"errors"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// distanceChart shows how far the losing positions lie from their steepest line.
// The other lines are left out, as they are often its mirror image.
func distanceChart() Kind {
	return Kind{
		Name:      "distance",
		Caption:   "How far the losing positions lie from their line",
		Content:   grundy.Outcomes,
		UsesLines: true,
		free:      []int{2},
		draw:      drawDistance,
	}
}

func drawDistance(f *figure.Figure, series []Series, opt Options) (string, error) {
	x, y := series[0].ranges()
	steepest := slices.Clone(series)
	for i, s := range series {
		if len(s.Lines) == 0 || s.Lines[0].Edge {
			return "", errors.New("the losing positions follow no line that could be found, " +
				"so there is no distance to draw: the losing chart shows where they lie")
		}
		steepest[i].Lines = s.Lines[:1]
	}
	larger := y // a distance is measured along the larger coordinate
	if series[0].Lines[0].Slope < 1 {
		larger = x
	}
	label := slices.Concat(notation.Variable(larger.Name), notation.Plain(" beyond the line"))
	c := pointChart{figure: f, series: series, opt: opt, points: distances, fitsX: true}
	c.subplot = &figure.Subplot{X: figure.RangeAxis(x), Y: figure.Axis{Label: label, Real: true}}
	c.lines = &lineChart{series: steepest, height: func(study.Line, float64) float64 { return 0 }}
	return "distance of the " + members(series) + " from their steepest line", c.draw()
}

// distances leaves out the positions that are nearer to another line than the steepest.
func distances(s Series) figure.Points {
	return losingPoints(s, func(x, y float64) float64 {
		if study.Nearest(s.Lines, x, y) != 0 {
			return math.NaN()
		}
		return s.Lines[0].Miss(x, y)
	})
}

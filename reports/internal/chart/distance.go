package chart

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/phrase"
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

func drawDistance(f *figure.Figure, series []Series, _ Options) (string, error) {
	x, y := series[0].ranges()
	steepest := slices.Clone(series)
	var reach float64 // the x at which the last of those lines leaves the box
	for i, s := range series {
		if len(s.Lines) == 0 || s.Lines[0].Edge {
			return "", errors.New("the losing positions follow no line that could be found, " +
				"so there is no distance to draw: the losing chart shows where they lie")
		}
		steepest[i].Lines = s.Lines[:1]
		reach = max(reach, float64(y.Max)/s.Lines[0].Slope)
	}
	larger := y // a distance is measured along the larger coordinate
	if series[0].Lines[0].Slope < 1 {
		larger = x
	}
	subplot := &figure.Subplot{Y: figure.Axis{Label: larger.Name + " beyond the line", Real: true}}
	f.Add(subplot)
	addLines(f, subplot, steepest, func(a figure.Area, _ study.Line, style draw.LineStyle) {
		a.Line(style, a.XAxis.Min, 0, a.XAxis.Max, 0)
	})
	err := addPoints(f, subplot, series, distances)
	x.Max = max(min(x.Max, int64(reach)), x.Min)
	subplot.X = figure.RangeAxis(x)
	return "distance of the " + phrase.Losing(series[0].Table) + " from their steepest line", err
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

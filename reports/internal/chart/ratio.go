package chart

import (
	"math"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// ratioChart shows y/x for each losing position (x, y), which tends to the slope of its line.
func ratioChart() Kind {
	return Kind{
		Name:      "ratio",
		Caption:   "The ratio of the two coordinates of each losing position",
		Content:   grundy.Outcomes,
		UsesLines: true,
		free:      []int{2},
		draw:      drawRatio,
	}
}

func drawRatio(f *figure.Figure, series []Series, _ Options) (string, error) {
	x, y := series[0].ranges()
	subplot := &figure.Subplot{
		X: figure.RangeAxis(x),
		Y: figure.Axis{Label: y.Name + "/" + x.Name, Min: 1, Max: 1, Real: true},
	}
	f.Add(subplot)
	addLines(f, subplot, series, func(a figure.Area, line study.Line, style draw.LineStyle) {
		a.Line(style, a.XAxis.Min, line.Slope, a.XAxis.Max, line.Slope)
	})
	return "ratio in the " + phrase.Losing(series[0].Table), addPoints(f, subplot, series, ratios)
}

func ratios(s Series) figure.Points {
	return losingPoints(s, func(x, y float64) float64 {
		if x == 0 {
			return math.NaN()
		}
		return y / x
	})
}

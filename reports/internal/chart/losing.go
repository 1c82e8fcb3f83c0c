package chart

import (
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// losingChart shows the losing positions of two coordinates with their lines.
// For one coordinate, it shows how their number grows.
func losingChart() Kind {
	return Kind{
		Name:       "losing",
		Caption:    "The losing positions",
		Content:    grundy.Outcomes,
		UsesLines:  true,
		free:       []int{1, 2},
		defaultFor: []int{2},
		reportFor:  []int{2},
		draw:       drawLosing,
	}
}

func drawLosing(f *figure.Figure, series []Series, _ Options) (string, error) {
	subject := phrase.Losing(series[0].Table)
	x, y := series[0].ranges()
	subplot := &figure.Subplot{X: figure.RangeAxis(x)}
	f.Add(subplot)
	if len(series[0].Table.Box.Free()) == 1 {
		subplot.Y = figure.Axis{Label: subject + " so far"}
		return subject, addPoints(f, subplot, series, runningCount)
	}
	subplot.Y = figure.Axis{Label: y.Name, Min: float64(y.Min), Max: float64(y.Max)}
	addLines(f, subplot, series, func(a figure.Area, line study.Line, style draw.LineStyle) {
		a.Line(style, 0, 0, a.XAxis.Max, line.Slope*a.XAxis.Max)
	})
	err := addPoints(f, subplot, series, func(s Series) figure.Points {
		return losingPoints(s, func(_, y float64) float64 { return y })
	})
	subplot.EqualScale()
	return subject, err
}

// runningCount has the k-th losing position at height k.
func runningCount(s Series) figure.Points {
	return func(yield func(x, y float64)) error {
		count := 0.0
		points := losingPoints(s, func(_, _ float64) float64 {
			count++
			return count
		})
		return points(yield)
	}
}

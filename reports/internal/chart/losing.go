package chart

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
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

func drawLosing(f *figure.Figure, series []Series, opt Options) (string, error) {
	subject := members(series)
	x, y := series[0].ranges()
	c := pointChart{figure: f, subplot: &figure.Subplot{X: figure.RangeAxis(x)}, series: series, opt: opt}
	if len(series[0].Table.Box.Free()) == 1 {
		c.subplot.Y = figure.Axis{Label: notation.Plain(subject + " so far"), MayBeLog: true}
		c.points = runningCount
		c.growing = notation.Plain("count")
		return subject, c.draw()
	}
	c.subplot.Y = figure.RangeAxis(y)
	c.subplot.EqualScale = true
	if err := addUnended(f, c.subplot, series); err != nil {
		return "", err
	}
	c.points = func(s Series) figure.Points { return losingPoints(s, func(_, y float64) float64 { return y }) }
	c.lines = &lineChart{series: series, height: func(line study.Line, x float64) float64 { return line.Slope * x }}
	if len(series[0].Lines) == 0 {
		c.growing = slices.Concat(notation.Plain("largest "), notation.Variable(y.Name))
	}
	return subject, c.draw()
}

// runningCount has the k-th losing position at height k.
func runningCount(s Series) figure.Points {
	return func(yield func(figure.Point)) error {
		count := 0.0
		points := losingPoints(s, func(_, _ float64) float64 {
			count++
			return count
		})
		return points(yield)
	}
}

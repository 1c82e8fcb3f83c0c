package chart

import (
	"math"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
)

// losingPoints has a point for each losing position (x, y) of a series, at x
// and at the height that is given for it.
func losingPoints(s Series, height func(x, y float64) float64) figure.Points {
	first, last := s.coordinates()
	return func(yield func(x, y float64)) error {
		return s.Table.EachLosing(func(p grundy.Position) bool {
			x := float64(p[first])
			yield(x, height(x, float64(p[last])))
			return true
		})
	}
}

// addPoints draws each series' points on one subplot, whose axes grow to hold them.
func addPoints(f *figure.Figure, subplot *figure.Subplot, series []Series, pointsOf func(Series) figure.Points) error {
	for i, s := range series {
		points := pointsOf(s)
		err := points(func(_, y float64) {
			if !math.IsNaN(y) {
				subplot.Y.Include(y, y)
			}
		})
		if err != nil {
			return err
		}
		x, _ := s.ranges()
		axis := figure.RangeAxis(x)
		subplot.X.Include(axis.Min, axis.Max)
		subplot.AddLayer(figure.Scatter(points, f.Marker(i)))
		if len(series) > 1 {
			f.ExplainMarker(s.Label, f.Marker(i))
		}
	}
	subplot.Y = subplot.Y.Padded()
	return nil
}

// A lineDrawer shows a line of losing positions in the terms of one kind of chart.
type lineDrawer func(a figure.Area, line study.Line, style draw.LineStyle)

// addLines gives each line of each series a style, a layer and an entry in the legend.
func addLines(f *figure.Figure, subplot *figure.Subplot, series []Series, drawLine lineDrawer) {
	for i, s := range series {
		x, y := s.ranges()
		for j, line := range s.Lines {
			style := figure.LineStyle(f.Color(i), j)
			if len(series) == 1 { // the other colours are not needed for series
				style.Color = f.Color(1 + j)
			}
			label := line.Equation(x.Name, y.Name)
			if !line.Proved {
				label += " (observed)"
			}
			f.ExplainLine(label, style)
			subplot.AddLayer(func(a figure.Area) error {
				drawLine(a, line, style)
				return nil
			})
		}
	}
}

package chart

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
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

// drawRatio leaves out the mirror images in a symmetric game, as they would flatten the branch that is left.
func drawRatio(f *figure.Figure, series []Series, opt Options) (string, error) {
	x, y := series[0].ranges()
	subject := "ratio in the " + members(series)
	least := 0.0
	if all(series, isSymmetric) {
		least = 1
		subject += " with " + x.Name + " ≤ " + y.Name
	}
	c := pointChart{figure: f, series: series, opt: opt, fitsX: true}
	label := slices.Concat(notation.Variable(y.Name), notation.Read("/"), notation.Variable(x.Name))
	c.subplot = &figure.Subplot{X: figure.RangeAxis(x)}
	c.subplot.Y = figure.Axis{Label: label, Min: math.Inf(1), Real: true, MayBeLog: true}
	c.points = func(s Series) figure.Points { return ratios(s, least) }
	slope := func(line study.Line, _ float64) float64 { return line.Slope }
	c.lines = &lineChart{series: slices.Clone(series), height: slope}
	isMirror := func(line study.Line) bool { return line.Slope < least }
	for i, s := range series {
		c.lines.series[i].Lines = slices.DeleteFunc(slices.Clone(s.Lines), isMirror)
	}
	err := c.draw()
	c.subplot.Y.Min = min(c.subplot.Y.Min, c.subplot.Y.Max) // should there be no point
	return subject, err
}

// isSymmetric reports whether the mirror images of the first losing positions lose too.
func isSymmetric(s Series) bool {
	x, y := s.coordinates()
	var losses []grundy.Position
	const mostTried = 1000
	err := s.Table.EachLosing(func(p grundy.Position) bool {
		losses = append(losses, slices.Clone(p))
		return len(losses) < mostTried
	})
	box := s.Table.Box
	return err == nil && box[x].Min == box[y].Min && box[x].Max == box[y].Max &&
		!slices.ContainsFunc(losses, func(p grundy.Position) bool {
			p[x], p[y] = p[y], p[x]
			entry, err := s.Table.At(p)
			return err != nil || entry == grundy.Outside || !s.Table.Loses(entry)
		})
}

func ratios(s Series, least float64) figure.Points {
	return losingPoints(s, func(x, y float64) float64 {
		if x == 0 || y < least*x {
			return math.NaN()
		}
		return y / x
	})
}

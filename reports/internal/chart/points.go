package chart

import (
	"cmp"
	"math"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// shadedFrom is about the number of points from which they are shaded by their density.
const shadedFrom = 50_000

// losingPoints has a point for each losing position (x, y) of a series, at x
// and at the height that is given for it.
func losingPoints(s Series, height func(x, y float64) float64) figure.Points {
	first, last := s.coordinates()
	return func(yield func(figure.Point)) error {
		var fault error
		err := s.Table.EachLosing(func(p grundy.Position) bool {
			point := figure.Point{X: float64(p[first])}
			point.Y = height(point.X, float64(p[last]))
			point.Color, fault = s.colorOf(p)
			yield(point)
			return fault == nil
		})
		return cmp.Or(err, fault)
	}
}

// A pointChart draws the points of each series on one subplot.
type pointChart struct {
	figure  *figure.Figure
	subplot *figure.Subplot
	series  []Series
	opt     Options
	points  func(Series) figure.Points
	// lines, if set, shows those of the series.
	lines *lineChart
	// fitsX ends the x axis with the points, and not with the range.
	fitsX bool
	// growing, if set, is what a power of x is fitted to where both axes are logarithmic.
	growing notation.Text
}

// draw grows the axes to hold the points. Lines lie under markers, but over filled cells.
func (c pointChart) draw() error {
	c.figure.Add(c.subplot)
	count, colors, err := c.survey()
	if err != nil {
		return err
	}
	var scale *figure.ColorScale
	if c.series[0].Color != nil {
		scale = c.figure.AddColors(colorLabel(c.series[0], c.opt), colors, false)
	}
	isFilled := c.figure.FillsLattice(c.subplot, count)
	hasLines := c.lines != nil && !c.opt.NoLines && len(c.series[0].Lines) > 0
	if !isFilled {
		c.addLines(scale != nil)
	}
	for i, s := range c.series {
		marker := c.figure.Marker(i)
		if isFilled && hasLines {
			marker.Color = c.figure.Tint(i)
		}
		figure.Scatter{Points: c.points(s), Marker: marker, Colors: scale, Crowd: count}.AddTo(c.subplot)
		if scale != nil {
			marker.Color = figure.Gray(0)
		}
		if len(c.series) > 1 {
			c.figure.ExplainMarker(s.name(), marker)
		}
	}
	if isFilled {
		c.addLines(true)
	}
	if count >= shadedFrom && !isFilled && scale == nil {
		c.figure.Explain(notation.Plain("darker where more positions lie"))
	}
	return c.addGrowth()
}

func (c pointChart) survey() (count int, colors *figure.Distribution, err error) {
	colors = &figure.Distribution{}
	lastX := c.subplot.X.Min
	for _, s := range c.series {
		x, _ := s.ranges()
		c.subplot.X.Include(float64(x.Min), float64(x.Max))
		err := c.points(s)(func(p figure.Point) {
			if math.IsNaN(p.Y) {
				return
			}
			count++
			lastX = max(lastX, p.X)
			c.subplot.Y.Include(p.Y, p.Y)
			if s.Color != nil {
				colors.Add(p.Color)
			}
		})
		if err != nil {
			return 0, nil, err
		}
	}
	if c.fitsX {
		c.subplot.X.Max = lastX
	}
	return count, colors, nil
}

func (c pointChart) addLines(areGray bool) {
	if c.lines != nil && !c.opt.NoLines {
		c.lines.addTo(c.figure, c.subplot, areGray)
	}
}

func (c pointChart) addGrowth() error {
	if c.growing == nil || c.opt.NoLines || !c.opt.LogX || !c.opt.LogY {
		return nil
	}
	for i, s := range c.series {
		x, _ := s.ranges()
		style := figure.LineStyle(c.figure.Color(i), 1)
		if len(c.series) == 1 {
			style.Color = c.figure.Color(1)
		}
		if err := addGrowth(c.figure, c.subplot, c.points(s), c.growing, x, style); err != nil {
			return err
		}
	}
	return nil
}

// colorLabel is an expression of the rule language, which is close to the notation of laws.
func colorLabel(s Series, opt Options) notation.Text {
	spelled := strings.NewReplacer("**", "^", "*", "·", "%", " mod ", "-", "−", "==", "=", "!=", "≠", "<=", "≤", ">=", "≥")
	return notation.Read(spelled.Replace(cmp.Or(opt.ColorLabel, "colour")), s.variables()...)
}

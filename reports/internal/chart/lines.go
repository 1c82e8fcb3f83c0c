package chart

import (
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// A lineChart shows the lines of losing positions in the terms of one kind of chart.
type lineChart struct {
	series []Series
	// height gives that of a line at some x.
	height func(line study.Line, x float64) float64
}

// addTo gives each line a style, a layer and an entry in the legend. One that several series have is drawn once.
func (c lineChart) addTo(f *figure.Figure, subplot *figure.Subplot, areGray bool) {
	const mostMarkedApart = 2 // of more lines, one note says that all are observed
	var lines []study.Line
	for _, s := range c.series {
		lines = append(lines, s.Lines...)
	}
	hasNote := len(lines) > mostMarkedApart && !slices.ContainsFunc(lines, func(l study.Line) bool { return l.Proved })
	var drawn []string
	for i, s := range c.series {
		x, y := s.ranges()
		for j, line := range s.Lines {
			equation := line.Equation(x.Name, y.Name)
			if slices.Contains(drawn, equation) {
				continue
			}
			drawn = append(drawn, equation)
			isIt := func(other study.Line) bool { return other.Equation(x.Name, y.Name) == equation }
			lacksIt := func(s Series) bool { return !slices.ContainsFunc(s.Lines, isIt) }
			sharing := slices.DeleteFunc(slices.Clone(c.series), lacksIt)
			style := figure.LineStyle(f.Color(i), j)
			switch {
			case areGray || len(sharing) > 1:
				style.Color = figure.Gray(0x30)
			case len(c.series) == 1: // the other colours are not needed for series
				style.Color = f.Color(1 + j)
			}
			label := notation.Read(equation, x.Name, y.Name)
			isObserved := func(s Series) bool { return !s.Lines[slices.IndexFunc(s.Lines, isIt)].Proved }
			if !hasNote && slices.ContainsFunc(sharing, isObserved) {
				label = append(label, notation.Plain(" (observed)")...)
			}
			f.ExplainLine(label, style)
			subplot.AddLayer(c.layer(line, style))
		}
	}
	if hasNote {
		f.Explain(notation.Plain("(all observed)"))
	}
}

func (c lineChart) layer(line study.Line, style draw.LineStyle) figure.Layer {
	return func(a figure.Area) error {
		a.Curve(style, 0, func(x float64) float64 { return c.height(line, x) })
		return nil
	}
}

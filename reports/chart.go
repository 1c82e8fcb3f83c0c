package reports

import (
	"cmp"
	"errors"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/chart"
	"github.com/sprague/sprague/reports/internal/figure"
)

// A Series is one game's part of a chart.
type Series struct {
	// Label tells it from the others; the default is the game's name.
	Label string
	Table *grundy.Table
	// Period, if its Length is not 0, is marked on the values.
	Period grundy.Period
	// Lines are drawn through the losing positions.
	Lines []study.Line
	// Color, if set, gives the number by which a position of the table is coloured. All the series of a
	// chart have one, or none has.
	Color func(p grundy.Position) (int64, error)
}

// ChartOptions say how to draw. The zero value gives a PNG fit for a page.
type ChartOptions struct {
	// Format is PNG, SVG, PDF, or LaTeX for a TikZ picture.
	Format Format
	// Kind defaults to values for one free coordinate, losing for two, and
	// slices for three.
	Kind ChartKind
	// Title, XLabel and YLabel replace the chart's own. They may have LaTeX between dollar signs.
	Title, XLabel, YLabel string
	// NoLines leaves out what was fitted: lines, a power, and the shading of a period.
	NoTitle, NoLegend, NoLines bool
	// LogX, LogY and LogColor make a scale logarithmic. An axis then leaves out 0.
	LogX, LogY, LogColor bool
	// ColorLabel says what the Color of a Series is.
	ColorLabel string
	// Width and Height are in inches, up to 40.
	Width, Height float64
	// DPI is the resolution of a PNG, and of the images in other formats; the
	// default is 200.
	DPI  int
	Mono bool
	// Wrap is the width of a fold; the default is the period.
	Wrap int64
	// Font names a file for the characters that the built-in fonts lack.
	Font string
	// Save stores an image beside a TikZ picture, as in a [Report]. Only a chart of many points or cells has one.
	Save func(ending string, data []byte) (name string, err error)
	// Warn, if set, is told what could not be drawn as it should.
	Warn func(message string)
}

// Validate reports whether a chart of this size can be drawn.
func (o ChartOptions) Validate() error { return o.figureOptions().Validate() }

// figureOptions has no NewCanvas if the format is not one of ChartFormats.
func (o ChartOptions) figureOptions() figure.Options {
	return figure.Options{
		NewCanvas: cmp.Or(o.Format, PNG).spec().canvas,
		Title:     o.Title,
		XLabel:    o.XLabel,
		YLabel:    o.YLabel,
		NoTitle:   o.NoTitle,
		NoLegend:  o.NoLegend,
		LogX:      o.LogX,
		LogY:      o.LogY,
		LogColor:  o.LogColor,
		Save:      o.Save,
		Width:     o.Width,
		Height:    o.Height,
		DPI:       o.DPI,
		Mono:      o.Mono,
		Font:      o.Font,
		Warn:      o.Warn,
	}
}

func (o ChartOptions) chartOptions() chart.Options {
	return chart.Options{
		Options:    o.figureOptions(),
		Kind:       string(o.Kind),
		Wrap:       o.Wrap,
		NoLines:    o.NoLines,
		ColorLabel: o.ColorLabel,
	}
}

// WriteChart draws the tables of one or more games. The same input gives the
// same bytes.
func WriteChart(w io.Writer, series []Series, opt ChartOptions) error {
	options := opt.chartOptions()
	if options.NewCanvas == nil {
		return unsupported(opt.Format)
	}
	converted := make([]chart.Series, len(series))
	for i, s := range series {
		converted[i] = chart.Series(s)
	}
	return chart.Write(w, converted, options)
}

// WriteGraph draws the moves between nodes, with the losing positions and the
// winning moves marked. Beside the formats of a chart, it writes DOT.
func WriteGraph(w io.Writer, g *grundy.Game, nodes []grundy.Node, opt ChartOptions) error {
	if len(nodes) == 0 {
		return errors.New("a graph needs the nodes that Solver.Graph gives")
	}
	title := cmp.Or(opt.Title, chart.GraphTitle(g, nodes))
	if opt.NoTitle {
		title = ""
	}
	writeGraph := opt.Format.spec().graph
	if writeGraph != nil {
		return writeGraph(w, title, nodes)
	}
	options := opt.figureOptions()
	if options.NewCanvas == nil {
		return unsupported(opt.Format)
	}
	return chart.WriteGraph(w, title, nodes, options)
}

// WriteSweepChart draws a result across a family: a curve for one parameter,
// and a heat map for two.
func WriteSweepChart(w io.Writer, result string, names []string, points []study.Point, opt ChartOptions) error {
	options := opt.chartOptions()
	if options.NewCanvas == nil {
		return unsupported(opt.Format)
	}
	return chart.WriteSweep(w, result, names, points, options)
}

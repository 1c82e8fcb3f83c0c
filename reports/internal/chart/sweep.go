package chart

import (
	"errors"
	"io"
	"math"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

const (
	// mostJoinedPoints is how many points of a curve are joined. Lines between more would hide them.
	mostJoinedPoints = 500
	// widestSweepGrid keeps a parameter's range, times the cells of an image, within 64 bits.
	widestSweepGrid = 1e12
)

// WriteSweep draws a result across a family: a curve for one parameter, and a
// heat map for two.
func WriteSweep(w io.Writer, result string, parameters []string, points []study.Point, opt Options) error {
	if len(points) == 0 || len(parameters) == 0 || len(parameters) > 2 {
		return errors.New("a chart of a family needs results, for one or two parameters that are numbers")
	}
	f, err := figure.New(opt.Options)
	if err != nil {
		return err
	}
	x := rangeOf(parameters[0], points, func(p study.Point) int64 { return p.X })
	if len(parameters) == 1 {
		err = addSweepCurve(f, x, result, points, opt)
	} else {
		y := rangeOf(parameters[1], points, func(p study.Point) int64 { return p.Y })
		err = addSweepGrid(f, x, y, result, points)
	}
	if err != nil {
		return err
	}
	return f.Write(w, phrase.Capitalize(result+" by "+strings.Join(parameters, " and ")))
}

func rangeOf(name string, points []study.Point, parameter func(study.Point) int64) grundy.Range {
	r := grundy.Range{Name: name, Min: math.MaxInt64, Max: math.MinInt64}
	for _, p := range points {
		r.Min = min(r.Min, parameter(p))
		r.Max = max(r.Max, parameter(p))
	}
	return r
}

func addSweepCurve(f *figure.Figure, x grundy.Range, result string, points []study.Point, opt Options) error {
	subplot := &figure.Subplot{X: figure.RangeAxis(x), Y: figure.Axis{Label: notation.Plain(result), MayBeLog: true}}
	for _, p := range points {
		subplot.Y.Include(float64(p.Value), float64(p.Value))
	}
	f.Add(subplot)
	if len(points) <= mostJoinedPoints && !opt.NoLines {
		subplot.AddLayer(func(a figure.Area) error {
			style := figure.LineStyle(f.Color(0), 0)
			for i, to := range points[1:] {
				from := points[i]
				a.Line(style, float64(from.X), float64(from.Value), float64(to.X), float64(to.Value))
			}
			return nil
		})
	}
	markers := func(yield func(figure.Point)) error {
		for _, p := range points {
			yield(figure.Point{X: float64(p.X), Y: float64(p.Value)})
		}
		return nil
	}
	figure.Scatter{Points: markers, Marker: f.Marker(0)}.AddTo(subplot)
	if !opt.LogX || !opt.LogY || opt.NoLines {
		return nil
	}
	return addGrowth(f, subplot, markers, notation.Plain("upper envelope"), x, figure.LineStyle(f.Color(1), 1))
}

func addSweepGrid(f *figure.Figure, x, y grundy.Range, result string, points []study.Point) error {
	if max(float64(x.Max)-float64(x.Min), float64(y.Max)-float64(y.Min)) > widestSweepGrid {
		return errors.New("the parameters lie too far apart for a heat map")
	}
	cells := func(yield func(column, row, value int64)) error {
		for _, p := range points {
			yield(p.X-x.Min, p.Y-y.Min, p.Value)
		}
		return nil
	}
	return f.AddGrids(notation.Plain(result), false, figure.Grid{X: x, Y: y, Cells: cells})
}

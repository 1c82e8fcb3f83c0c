package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// A power is fitted to so many records, at even steps of log x. Fewer than leastRecords say nothing.
	growthSteps  = 24
	leastRecords = 5
)

// A growth is factor·x^exponent, from some x on.
type growth struct{ from, factor, exponent float64 }

// fitGrowth takes the highest point in each step of the upper half of a logarithmic axis, and fits a
// line to those by least squares. Small x are left out, as a law seldom holds there yet.
func fitGrowth(points figure.Points, x grundy.Range) (g growth, ok bool, err error) {
	start, end := math.Log(max(float64(x.Min), 1)), math.Log(max(float64(x.Max), 1))
	start = (start + end) / 2
	var records [growthSteps + 1]figure.Point
	err = points(func(p figure.Point) {
		step := (math.Log(p.X) - start) / (end - start) * growthSteps
		if step >= 0 && step <= growthSteps && p.Y > records[int(step)].Y {
			records[int(step)] = p
		}
	})
	found := slices.DeleteFunc(records[:growthSteps], func(p figure.Point) bool { return p.Y == 0 })
	if err != nil || len(found) < leastRecords {
		return growth{}, false, err
	}
	var meanX, meanY, covariance, variance float64
	for _, p := range found {
		meanX += math.Log(p.X) / float64(len(found))
		meanY += math.Log(p.Y) / float64(len(found))
	}
	for _, p := range found {
		covariance += (math.Log(p.X) - meanX) * (math.Log(p.Y) - meanY)
		variance += (math.Log(p.X) - meanX) * (math.Log(p.X) - meanX)
	}
	slope := covariance / variance
	intercept := meanY - slope*meanX
	return growth{from: math.Exp(start), factor: math.Exp(intercept), exponent: slope}, true, nil
}

// addGrowth draws the power that fits the points, if one does.
func addGrowth(
	f *figure.Figure, subplot *figure.Subplot, points figure.Points, what notation.Text, x grundy.Range,
	style draw.LineStyle,
) error {
	g, ok, err := fitGrowth(points, x)
	if !ok {
		return err
	}
	exponent := strings.Replace(fmt.Sprintf("%.2f", g.exponent), "-0.00", "0.00", 1)
	power := slices.Concat(notation.Read("∝"), notation.Plain(" "), notation.Variable(x.Name).Power(exponent))
	f.ExplainLine(slices.Concat(what, notation.Plain(" "), power, notation.Plain(" (observed)")), style)
	subplot.AddLayer(func(a figure.Area) error {
		a.Curve(style, g.from, func(x float64) float64 { return g.factor * math.Pow(x, g.exponent) })
		return nil
	})
	return nil
}

package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// mostShadedPeriods is how many periods across a chart can still be told apart.
const mostShadedPeriods = 80

// valuesChart shows the value of each heap. For one game, it shades the period.
func valuesChart() Kind {
	return Kind{
		Name:       "values",
		Caption:    "The values",
		UsesPeriod: true,
		free:       []int{1},
		defaultFor: []int{1},
		reportFor:  []int{1},
		draw:       drawValues,
	}
}

func drawValues(f *figure.Figure, series []Series, opt Options) (string, error) {
	first := series[0]
	x, _ := first.ranges()
	c := pointChart{figure: f, series: series, opt: opt, growing: notation.Plain("largest value")}
	c.subplot = &figure.Subplot{X: figure.RangeAxis(x), Y: figure.Axis{Label: notation.Plain("value"), MayBeLog: true}}
	marks, err := countMarks(series)
	if err != nil {
		return "", err
	}
	var heights map[int64]float64
	if len(marks) > 0 {
		largest, err := largestEntry(series)
		if err != nil {
			return "", err
		}
		heights = marks.addRows(f, &c.subplot.Y, largest)
		c.growing = nil
	}
	c.points = func(s Series) figure.Points { return valuePoints(s, heights) }
	if len(series) == 1 && first.Period.Length > 0 && !opt.NoLines && !opt.LogX {
		shadePeriod(f, c.subplot, first.Period)
	}
	return phrase.Content(first.Table), c.draw()
}

// valuePoints has the heights for the marks of a loopy game.
func valuePoints(s Series, heights map[int64]float64) figure.Points {
	x, _ := s.coordinates()
	return func(yield func(figure.Point)) error {
		var fault error
		err := s.Table.Each(func(p grundy.Position, entry int64) bool {
			point := figure.Point{X: float64(p[x]), Y: float64(entry)}
			if entry < 0 {
				point.Y = heights[shownEntry(s.Table, entry)]
			}
			point.Color, fault = s.colorOf(p)
			yield(point)
			return fault == nil
		})
		return cmp.Or(err, fault)
	}
}

// shadePeriod shades the preperiod and every second period, or all of the
// periods as one if they are too many.
func shadePeriod(f *figure.Figure, subplot *figure.Subplot, period grundy.Period) {
	preperiodFill := figure.Gray(0xe4)
	periodFill := figure.RGB(0xd9ecf7)
	if f.Mono {
		preperiodFill = figure.Gray(0xd0)
		periodFill = figure.Gray(0xee)
	}
	const beforeHeap = 0.5 // a band starts midway between two heaps
	start := float64(period.Preperiod) - beforeHeap
	length := float64(period.Length)
	if period.Preperiod > 0 && start > subplot.X.Min-beforeHeap {
		f.ExplainFill(notation.Plain(fmt.Sprint("preperiod ", period.Preperiod)), preperiodFill)
	}
	f.ExplainFill(notation.Plain(periodLabel(period)), periodFill)
	subplot.AddLayer(func(a figure.Area) error {
		shade(a, preperiodFill, -beforeHeap, start)
		if a.XAxis.Length() > mostShadedPeriods*length {
			shade(a, periodFill, start, a.XAxis.Max)
			return nil
		}
		const mostBands = mostShadedPeriods/2 + 2 // one more may be cut off at each end
		skipped := max(math.Floor((a.XAxis.Min-start)/(2*length)), 0)
		for i := range mostBands {
			from := start + 2*length*(skipped+float64(i))
			shade(a, periodFill, from, from+length)
		}
		return nil
	})
}

func periodLabel(period grundy.Period) string {
	if period.Saltus != 0 {
		return fmt.Sprintf("period %d with saltus %d, %s", period.Length, period.Saltus, period.Basis)
	}
	return fmt.Sprintf("period %d, %s", period.Length, period.Basis)
}

// shade fills what lies inside the area of the band between two values of x.
func shade(a figure.Area, fill color.Color, from, to float64) {
	from = max(from, a.XAxis.Min)
	to = min(to, a.XAxis.Max)
	if from < to {
		a.Box(fill, from, a.YAxis.Min, to, a.YAxis.Max)
	}
}

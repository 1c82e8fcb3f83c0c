package figure

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/sprague/sprague/grundy"
)

// An Axis is a labelled interval of numbers.
type Axis struct {
	Label    string
	Min, Max float64
	// Real allows ticks between whole numbers.
	Real bool
}

// RangeAxis shows a range, with room for the markers at its ends.
func RangeAxis(r grundy.Range) Axis {
	return Axis{Label: r.Name, Min: float64(r.Min), Max: float64(r.Max)}.Padded()
}

// Length is Max - Min.
func (a Axis) Length() float64 { return a.Max - a.Min }

// Padded adds room for a marker at each end. The result is never empty.
func (a Axis) Padded() Axis {
	// The padding is the length over a divisor, and at least half a step between ticks.
	const (
		wholeDivisor, leastWhole = 60, 0.5
		realDivisor, leastReal   = 30, 0.01
	)
	padding := max(a.Length()/wholeDivisor, leastWhole)
	if a.Real {
		padding = max(a.Length()/realDivisor, leastReal)
	}
	a.Min -= padding
	a.Max += padding
	return a
}

// Include grows the axis to cover an interval.
func (a *Axis) Include(from, to float64) {
	a.Min = min(a.Min, from)
	a.Max = max(a.Max, to)
}

// ticks are the multiples of a round step that cuts the axis in at most so many parts.
func (a Axis) ticks(most int) []plot.Tick {
	// The step is the first to be long enough of 1, 2, 5 and 10 times a power of ten.
	step := math.Pow(10, math.Floor(math.Log10(a.Length()/float64(most))))
	for _, factor := range []float64{2, 2.5, 2} {
		if a.Length()/step > float64(most) {
			step *= factor
		}
	}
	if !a.Real {
		step = max(step, 1)
	}
	const rounding = 1e-9 // the logarithm of a power of ten may come out too small
	decimals := max(int(-math.Floor(math.Log10(step)+rounding)), 0)
	var ticks []plot.Tick
	// Above 2^53, i++ may do nothing, so the count ends the loop too.
	for i := math.Ceil(a.Min / step); i*step <= a.Max && len(ticks) <= most; i++ {
		value := i * step
		label := strconv.FormatFloat(math.Abs(value), 'f', decimals, 64)
		if value < 0 {
			label = "−" + label
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}

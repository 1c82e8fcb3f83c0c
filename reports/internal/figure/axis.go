package figure

import (
	"cmp"
	"math"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
)

// An Axis is a labelled interval of numbers.
type Axis struct {
	Label    notation.Text
	Min, Max float64
	// Real says that there are numbers between the whole ones.
	Real bool
	// Tight leaves no room for markers at the ends.
	Tight bool
	// MayBeLog lets the figure's options make it logarithmic.
	MayBeLog bool
	// Named, ascending, are places above all the numbers, with a tick each.
	Named []NamedTick

	isLog         bool
	leastPositive float64 // of the numbers that were included, or 0
}

// A NamedTick has a word in place of a number.
type NamedTick struct {
	At   float64
	Name string
}

// RangeAxis shows a range of a coordinate.
func RangeAxis(r grundy.Range) Axis {
	return Axis{Label: notation.Variable(r.Name), Min: float64(r.Min), Max: float64(r.Max), MayBeLog: true}
}

// Include grows the axis to cover an interval.
func (a *Axis) Include(from, to float64) {
	a.Min = min(a.Min, from)
	a.Max = max(a.Max, to)
	if from > 0 {
		a.leastPositive = min(cmp.Or(a.leastPositive, from), from)
	}
}

// Length is Max - Min, or on a logarithmic axis the number of decades.
func (a Axis) Length() float64 { return a.scaled(a.Max) - a.scaled(a.Min) }

func (a Axis) scaled(x float64) float64 {
	if a.isLog {
		return math.Log10(x)
	}
	return x
}

// share is 0 at Min and 1 at Max. It is NaN for a number that a logarithmic axis cannot show.
func (a Axis) share(x float64) float64 {
	if a.isLog && x <= 0 {
		return math.NaN()
	}
	return (a.scaled(x) - a.scaled(a.Min)) / a.Length()
}

// at is the inverse of share.
func (a Axis) at(share float64) float64 {
	x := a.scaled(a.Min) + share*a.Length()
	if a.isLog {
		return math.Pow(10, x)
	}
	return x
}

// isLattice reports whether the numbers on the axis lie evenly apart.
func (a Axis) isLattice() bool { return !a.Real && !a.isLog }

// finished is the axis as it is drawn, which is never empty.
func (a Axis) finished(isLog bool) Axis {
	// The padding is the length over a divisor, and at least half a step between ticks.
	const (
		wholeDivisor, leastWhole = 60, 0.5
		realDivisor, leastReal   = 30, 0.01
	)
	a.isLog = isLog
	switch {
	case isLog:
		if a.Min <= 0 {
			a.Min = cmp.Or(a.leastPositive, 1)
		}
		a.Max = max(a.Max, a.Min)
		factor := math.Pow(10, max(a.Length()/realDivisor, leastReal))
		a.Min /= factor
		a.Max *= factor
	case !a.Tight:
		padding := max(a.Length()/wholeDivisor, leastWhole)
		if a.Real {
			padding = max(a.Length()/realDivisor, leastReal)
		}
		// Above 2^53 a small padding would be lost.
		a.Min = min(a.Min-padding, math.Nextafter(a.Min, math.Inf(-1)))
		a.Max += padding
	}
	return a
}

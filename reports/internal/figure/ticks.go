package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/reports/internal/notation"
)

// A tick without a label is a minor one.
type tick struct {
	value float64
	label notation.Text
}

// rounding makes up for the logarithm of a power of ten, which may come out too small.
const rounding = 1e-9

// step is the least of 1, 2 or 5 times a power of ten that cuts the axis in at most so many parts.
func (a Axis) step(parts int) float64 {
	step := math.Pow(10, math.Floor(math.Log10(a.Length()/float64(parts))))
	for _, factor := range []float64{2, 2.5, 2} {
		if a.Length()/step > float64(parts) {
			step *= factor
		}
	}
	if a.isLattice() || a.isLog {
		return max(step, 1)
	}
	return step
}

// ticks are the multiples of a step, which on a logarithmic axis counts decades.
func (a Axis) ticks(step float64) []tick {
	if a.isLog {
		return a.logTicks(step)
	}
	var ticks []tick
	// Above 2^53, i++ may do nothing, so the count ends the loop too.
	for i := math.Ceil(a.Min / step); i*step <= a.Max && len(ticks) <= mostTicks; i++ {
		ticks = append(ticks, tick{value: i * step, label: numberLabel(i*step, step, max(-a.Min, a.Max))})
	}
	if len(a.Named) == 0 {
		return ticks
	}
	ticks = slices.DeleteFunc(ticks, func(t tick) bool { return t.value > a.Named[0].At-min(step, a.Length()/namedRoom) })
	for _, named := range a.Named {
		ticks = append(ticks, tick{value: named.At, label: notation.Plain(named.Name)})
	}
	return ticks
}

// namedRoom is the part of an axis that stays free of numbers below a named tick.
const namedRoom = 16

func (a Axis) logTicks(step float64) []tick {
	// With fewer decades than these, the minor ticks show, and then some of them get labels.
	const withMinorTicks, withMinorLabels, nearlyLinear, linearParts = 7, 2, 0.7, 4
	if a.Length() < nearlyLinear {
		a.isLog = false
		return a.ticks(a.step(linearParts))
	}
	var ticks []tick
	for exponent := math.Floor(math.Log10(a.Min)); exponent <= math.Log10(a.Max); exponent++ {
		power := math.Pow(10, exponent)
		for digit := 1.0; digit < 10 && (digit == 1 || a.Length() < withMinorTicks); digit++ {
			t := tick{value: digit * power}
			switch {
			case t.value < a.Min || t.value > a.Max:
				continue
			case a.Length() < withMinorLabels && (digit == 1 || digit == 2 || digit == 5):
				t.label = numberLabel(t.value, power, t.value)
			case digit == 1 && math.Mod(exponent, step) == 0:
				t.label = powerOfTen(exponent)
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

func powerOfTen(exponent float64) notation.Text {
	return notation.Number("10").Power(strconv.Itoa(int(exponent)))
}

// numberLabel writes a multiple of a step on an axis that reaches some size. Large round numbers get a
// power of ten, and other long ones get their digits in groups.
func numberLabel(value, step, size float64) notation.Text {
	const leastForPowers, mostSteps, leastGrouped, group = 1e6, 100, 1e4, 3
	if value == 0 && step >= 1 {
		return notation.Number("0")
	}
	if size >= leastForPowers && size/step <= mostSteps {
		exponent := math.Floor(math.Log10(math.Abs(value)) + rounding)
		mantissa := strconv.FormatFloat(value/math.Pow(10, exponent), 'g', group, 64)
		if mantissa == "1" {
			return powerOfTen(exponent)
		}
		return notation.Read(mantissa + "×10").Power(strconv.Itoa(int(exponent)))
	}
	decimals := max(int(-math.Floor(math.Log10(step)+rounding)), 0)
	digits := strconv.FormatFloat(math.Abs(value), 'f', decimals, 64)
	if size >= leastGrouped && !strings.Contains(digits, ".") {
		for end := len(digits) - group; end > 0; end -= group {
			digits = digits[:end] + notation.ThinSpace + digits[end:]
		}
	}
	if value < 0 {
		digits = "-" + digits
	}
	return notation.Number(digits)
}

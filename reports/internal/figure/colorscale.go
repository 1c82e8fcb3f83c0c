package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// mostCategories is how many values get colours of their own.
	mostCategories = 9
	// outlierShare is the part of the values, at each end, that cannot stretch the scale.
	outlierShare = 0.05
	// A scale is logarithmic if half of the values would lie within this share of a linear one.
	skewedShare = 1.0 / 8

	// The colour bar is a gap, the bar, the tick labels and its own label, from left to right.
	colorBarGap   = 8
	colorBarWidth = 8
	colorBarTicks = 6
	// colorBarShades is more than the eye tells apart.
	colorBarShades = 96
)

// A ColorScale gives a few values a colour each, and spreads more along an axis.
type ColorScale struct {
	label notation.Text
	mono  bool
	// zeroLoses says that 0 is a loss, which gets a colour apart from the others.
	zeroLoses  bool
	categories []int64
	axis       Axis
	// These say that some values lie beyond an end of the axis, and have its colour.
	hasLess, hasMore bool
	// widest is the value with the most characters.
	widest string
}

// AddColors makes the scale that suits some values, and explains it in the legend or by a colour bar.
func (f *Figure) AddColors(label notation.Text, d *Distribution, zeroLoses bool) *ColorScale {
	s := &ColorScale{label: label, mono: f.Mono, zeroLoses: zeroLoses && d.least == 0}
	ends := []string{fmt.Sprint(d.least), fmt.Sprint(d.most)}
	s.widest = slices.MaxFunc(ends, func(a, b string) int { return len(a) - len(b) })
	if len(d.distinct) > mostCategories || f.opt.LogColor && d.most > 0 {
		s.spread(d, f.opt.LogColor)
		f.colorBar = s
		if s.zeroLoses {
			f.ExplainFill(notation.Plain("value 0: the player to move loses"), s.color(0))
		}
		return s
	}
	s.categories = d.distinct
	f.Explain(slices.Concat(label, notation.Plain(":")))
	for _, value := range s.categories {
		name := notation.Number(fmt.Sprint(value))
		if value == 0 && s.zeroLoses {
			name = append(name, notation.Plain(" (losing)")...)
		}
		f.ExplainFill(name, s.color(value))
	}
	return s
}

// spread leaves out the outliers at an end, if they would take more than half of the scale.
func (s *ColorScale) spread(d *Distribution, isLog bool) {
	least, most := float64(d.least), float64(d.most)
	if s.zeroLoses || isLog {
		least = max(least, 1)
	}
	low, high := max(d.quantile(outlierShare), least), d.quantile(1-outlierShare)
	if high > low && !isLog {
		s.hasMore = most-high > high-least
		s.hasLess = low-least > most-low
	}
	if s.hasMore {
		most = high
	}
	if s.hasLess {
		least = low
	}
	isSkewed := d.least >= 0 && d.quantile(0.5)-least < skewedShare*(most-least) && most > 1/skewedShare*max(least, 1)
	s.axis = cellsFromTo(least, most)
	if isLog || isSkewed {
		s.hasMore = false
		s.hasLess = s.hasLess || d.least < 1 && !s.zeroLoses
		s.axis = Axis{Min: max(least, 1), Max: max(float64(d.most), 2*least, 2), isLog: true}
	}
}

func (s *ColorScale) color(value int64) color.NRGBA {
	loses := value == 0 && s.zeroLoses
	switch {
	case IsMark(value):
		return Palette{Mono: s.mono}.Mark(value).Color
	case loses && s.mono:
		return Gray(0)
	case loses:
		return RGB(0xff5a36) // an orange, which the other colours lack
	case s.categories == nil:
		return s.shade(s.axis.share(max(float64(value), s.axis.Min)))
	}
	others := s.categories
	if s.zeroLoses {
		others = others[1:]
	}
	i := slices.Index(others, value)
	if s.mono {
		return s.shade(float64(i) / float64(max(len(others)-1, 1)))
	}
	if !s.zeroLoses && len(others) < mostCategories {
		return Palette{}.Color(i)
	}
	// Okabe and Ito's, without those near the orange, and three of Paul Tol's.
	colors := [mostCategories]uint32{
		0x0072b2, 0xf0e442, 0x009e73, 0x56b4e9, 0xcc79a7, 0x332288, 0xbbbbbb, 0x882255, 0x999933,
	}
	return RGB(colors[i])
}

// shade is the colour at a share of the scale.
func (s *ColorScale) shade(share float64) color.NRGBA {
	const lightest, darkest = 0xe0, 0x50 // apart from both a gap and a loss
	share = min(max(share, 0), 1)
	if s.mono {
		return Gray(uint8(lightest - (lightest-darkest)*share))
	}
	return viridis(share)
}

// viridis is the colour map of van der Walt and Smith, from 0 to 1. Its
// lightness rises evenly, so that it survives print and colour blindness.
func viridis(share float64) color.NRGBA {
	stops := [...]uint32{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}
	const intervals = float64(len(stops) - 1)
	const beforeLastStop = 7.999 // so that there is a next one to blend with
	stop, blend := math.Modf(min(share*intervals, beforeLastStop))
	return mixed(RGB(stops[int(stop)]), RGB(stops[int(stop)+1]), blend)
}

func mixed(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}

// ticks says at each end whether values lie beyond it.
func (s *ColorScale) ticks() []tick {
	const crowded = 0.08 // of the bar, within which two labels would touch
	ticks := s.axis.ticks(s.axis.step(colorBarTicks))
	addEnd := func(sign string, value float64) {
		isNear := func(t tick) bool { return math.Abs(s.axis.share(t.value)-s.axis.share(value)) < crowded }
		end := tick{value: value, label: notation.Read(fmt.Sprintf("%s %.0f", sign, value))}
		ticks = append(slices.DeleteFunc(ticks, isNear), end)
	}
	if s.hasMore {
		addEnd("≥", math.Floor(s.axis.Max))
	}
	if s.hasLess {
		addEnd("≤", math.Ceil(s.axis.Min))
	}
	return ticks
}

// colorLabelOffset lies between the data and the label of the colour bar.
func (f *Figure) colorLabelOffset() vg.Length {
	return colorBarGap + colorBarWidth + minorLength + 2*labelGap + f.widestLabel(f.colorBar.ticks())
}

func (f *Figure) colorBarRoom() vg.Length { return f.colorLabelOffset() + lineHeight*f.sizes.label }

// drawColorBar puts the bar to the right of a rectangle, at the same height.
func (f *Figure) drawColorBar(page draw.Canvas, beside vg.Rectangle) {
	s := f.colorBar
	bar := Area{Canvas: page, XAxis: Axis{Max: 1}, YAxis: s.axis}
	bar.Rectangle = vg.Rectangle{
		Min: vg.Point{X: beside.Max.X + colorBarGap, Y: beside.Min.Y},
		Max: vg.Point{X: beside.Max.X + (colorBarGap + colorBarWidth), Y: beside.Max.Y},
	}
	shades := float64(colorBarShades)
	if s.axis.isLattice() {
		shades = min(max(s.axis.Length(), 1), shades)
	}
	for i := 0.0; i < shades; i++ { // each reaches to the top, under the next, so that no seam shows
		bar.Box(s.shade((i+0.5)/shades), 0, s.axis.at(i/shades), 1, s.axis.Max)
	}
	for _, t := range s.ticks() {
		at := bar.At(1, t.value)
		bar.StrokeLine2(axisStyle(), at.X, at.Y, at.X+minorLength, at.Y)
		at.X += minorLength + labelGap
		f.label(t.label, f.TextStyle(f.sizes.small, text.XLeft, text.YCenter), at, unbounded)
	}
	f.upright(s.label, vg.Point{X: beside.Max.X + f.colorLabelOffset(), Y: bar.Center().Y}, text.YTop, bar.Size().Y)
}

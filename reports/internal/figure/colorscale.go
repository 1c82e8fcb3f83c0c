package figure

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// The colour bar is a gap, the bar, the tick labels and its own label, from left to right.
const (
	colorBarRoom  = 52 // for all four
	colorBarGap   = 10
	colorBarWidth = 10
	colorBarTicks = 8
	// colorBarTickX is where tick labels start, in widths of the bar.
	colorBarTickX     = 1.3
	colorBarTickWidth = 28
	// The label stands colorBarLabelGap beyond the longest tick label, but not off the page.
	colorBarLabelGap   = 16
	colorBarLabelReach = 26
	// colorBarShades is more than the eye tells apart.
	colorBarShades = 128
)

// A ColorScale colours the values from 0 to Max.
type ColorScale struct {
	Label string
	Max   int64
	// ZeroLoses says that 0 is a loss, which gets a colour apart from the scale.
	ZeroLoses bool
}

// color is white for a negative value, which is a gap.
func (s ColorScale) color(value int64, mono bool) color.NRGBA {
	const lightest, darkest = 0xf0, 0x60 // apart from both a gap and a loss
	share := float64(value) / float64(max(s.Max, 1))
	loses := value == 0 && s.ZeroLoses
	switch {
	case value < 0:
		return White()
	case loses && mono:
		return Gray(0)
	case loses:
		return RGB(0xff5a36) // an orange, which viridis lacks
	case mono:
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
	from := RGB(stops[int(stop)])
	to := RGB(stops[int(stop)+1])
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + blend*(float64(b)-float64(a))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}

// drawColorBar puts the bar to the right of a rectangle, at the same height.
func (f *Figure) drawColorBar(page draw.Canvas, beside vg.Rectangle) {
	scale := f.colorBar
	bar := Area{Canvas: page, XAxis: Axis{Max: 1}, YAxis: cellAxis(grundy.Range{Max: scale.Max})}
	bar.Rectangle = vg.Rectangle{
		Min: vg.Point{X: beside.Max.X + colorBarGap, Y: beside.Min.Y},
		Max: vg.Point{X: beside.Max.X + (colorBarGap + colorBarWidth), Y: beside.Max.Y},
	}
	shades := min(scale.Max+1, colorBarShades)
	for i := range shades { // each reaches to the top, under the next, so that no seam shows
		value := float64(i) * float64(scale.Max+1) / float64(shades)
		bar.Box(scale.color(int64(value), f.Mono), 0, value-0.5, 1, bar.YAxis.Max)
	}
	for _, tick := range bar.YAxis.ticks(colorBarTicks) {
		style := Shrink(f.TextStyle(SmallText, text.XLeft, text.YCenter), tick.Label, colorBarTickWidth)
		page.FillText(style, bar.At(colorBarTickX, tick.Value), tick.Label)
	}
	style := f.TextStyle(SmallText, text.XCenter, text.YBottom)
	style.Rotation = math.Pi / 2
	ticksWidth := min(style.Width(strconv.FormatInt(scale.Max, 10)), colorBarLabelReach)
	at := vg.Point{X: bar.Max.X + ticksWidth + colorBarLabelGap, Y: bar.Center().Y}
	page.FillText(style, at, escape.Plain(scale.Label))
}

package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// leastAspect and mostAspect bound a subplot's height over its width, so that its axes are no sliver.
	leastAspect = 0.4
	mostAspect  = 1.4

	labelGap    = 3
	tickLength  = 3
	minorLength = 1.6
	axisWidth   = 0.5

	// largestImage bounds the pixels along a side of an embedded image, and so
	// the size of an SVG or a PDF.
	largestImage = 1800
)

// A Subplot is a pair of axes, with layers that are drawn in turn.
type Subplot struct {
	Title notation.Text
	X, Y  Axis
	// HideAxes gives the layers all the room.
	HideAxes bool
	// TopDown makes y grow downwards.
	TopDown bool
	// EqualScale gives both axes the same scale, as nearly as the bounds on the aspect allow.
	EqualScale bool

	layers []Layer
}

// A Layer draws data.
type Layer func(a Area) error

// AddLayer puts a layer over those that the subplot has.
func (s *Subplot) AddLayer(layer Layer) { s.layers = append(s.layers, layer) }

// aspect is the height over the width, or 0 to fill the room.
func (s *Subplot) aspect() float64 {
	own := s.Y.Length() / s.X.Length()
	switch {
	case !s.EqualScale || s.X.isLog != s.Y.isLog:
		return 0
	case s.HideAxes:
		return min(own, mostAspect)
	}
	return min(max(own, leastAspect), mostAspect)
}

func (s *Subplot) hasOneScale() bool { return s.aspect() == s.Y.Length()/s.X.Length() }

// An Area is the part of the page inside a subplot's axes.
type Area struct {
	draw.Canvas
	XAxis, YAxis Axis

	topDown    bool
	dpi        int
	mostShapes int
}

// At is the point of the page that shows (x, y). It has a NaN if there is none.
func (a Area) At(x, y float64) vg.Point {
	up := a.YAxis.share(y)
	if a.topDown {
		up = 1 - up
	}
	return vg.Point{X: a.X(a.XAxis.share(x)), Y: a.Y(up)}
}

// Line draws what lies inside the area of the segment from (x0, y0) to (x1, y1), if the axes have both ends.
func (a Area) Line(style draw.LineStyle, x0, y0, x1, y1 float64) {
	from, to := a.At(x0, y0), a.At(x1, y1)
	if !math.IsNaN(float64(from.X + from.Y + to.X + to.Y)) {
		a.StrokeLines(style, a.ClipLinesXY([]vg.Point{from, to})...)
	}
}

// Curve draws a function that is straight unless just one of the axes is logarithmic, from some x on.
func (a Area) Curve(style draw.LineStyle, from float64, y func(x float64) float64) {
	pieces := 1.0
	if a.XAxis.isLog != a.YAxis.isLog {
		pieces = 200
	}
	start := 0.0
	if from > a.XAxis.Min {
		start = a.XAxis.share(from)
	}
	var line []vg.Point
	for i := 0.0; i <= pieces; i++ {
		x := a.XAxis.at(start + (1-start)*i/pieces)
		if p := a.At(x, y(x)); !math.IsNaN(float64(p.Y)) {
			line = append(line, p)
		}
	}
	a.StrokeLines(style, a.ClipLinesXY(line)...)
}

// Box fills the rectangle with corners (x0, y0) and (x1, y1).
func (a Area) Box(fill color.Color, x0, y0, x1, y1 float64) {
	a.SetColor(fill)
	a.Fill(vg.Rectangle{Min: a.At(x0, y0), Max: a.At(x1, y1)}.Path())
}

// pixels is the size of an image that fills the area. In a PNG it then has the page's own pixels.
func (a Area) pixels() (width, height int) {
	dots := func(from, to vg.Length) int {
		return min(max(int(math.Round(to.Dots(float64(a.dpi)))-math.Round(from.Dots(float64(a.dpi)))), 1), largestImage)
	}
	return dots(a.Min.X, a.Max.X), dots(a.Min.Y, a.Max.Y)
}

func (f *Figure) drawSubplot(page draw.Canvas, s *Subplot, fr frame) error {
	page.Rectangle = fr.inside
	a := Area{Canvas: page, XAxis: s.X, YAxis: s.Y, topDown: s.TopDown, dpi: f.opt.DPI, mostShapes: f.file.MostShapes()}
	for _, layer := range s.layers {
		if err := layer(a); err != nil {
			return err
		}
	}
	above := vg.Point{X: a.Center().X, Y: a.Max.Y + labelGap}
	f.label(s.Title, f.TextStyle(f.sizes.label, text.XCenter, text.YBottom), above, a.Size().X)
	if !s.HideAxes {
		f.drawXAxis(a, fr)
		f.drawYAxis(a, fr)
	}
	return nil
}

// xLabelOffset and yLabelOffset lie between an axis and its own label.
func (f *Figure) xLabelOffset() vg.Length { return tickLength + 2*labelGap + f.sizes.small }

func (f *Figure) yLabelOffset(fr frame) vg.Length {
	return tickLength + 2*labelGap + f.widestLabel(fr.yTicks)
}

func axisStyle() draw.LineStyle { return draw.LineStyle{Color: ink(), Width: axisWidth} }

func (t tick) length() vg.Length {
	if t.label == nil {
		return minorLength
	}
	return tickLength
}

func (f *Figure) drawXAxis(a Area, fr frame) {
	y, outwards, align := a.Min.Y, vg.Length(-1), text.YTop
	if fr.xOnTop {
		y, outwards, align = a.Max.Y, 1, text.YBottom
	}
	a.StrokeLine2(axisStyle(), a.Min.X, y, a.Max.X, y)
	for _, t := range fr.xTicks {
		x := a.X(a.XAxis.share(t.value))
		a.StrokeLine2(axisStyle(), x, y, x, y+outwards*t.length())
		if fr.labelsX {
			at := vg.Point{X: x, Y: y + outwards*(tickLength+labelGap/2.0)}
			f.label(t.label, f.TextStyle(f.sizes.small, text.XCenter, align), at, unbounded)
		}
	}
	if fr.namesAxes {
		at := vg.Point{X: (fr.named.Min.X + fr.named.Max.X) / 2, Y: fr.named.Min.Y - f.xLabelOffset()}
		if fr.xOnTop {
			at.Y = fr.named.Max.Y + f.xLabelOffset()
		}
		f.label(a.XAxis.Label, f.TextStyle(f.sizes.label, text.XCenter, align), at, fr.named.Size().X)
	}
}

// unbounded is room for any label.
const unbounded = mostInches * vg.Inch

func (f *Figure) drawYAxis(a Area, fr frame) {
	x := a.Min.X
	a.StrokeLine2(axisStyle(), x, a.Min.Y, x, a.Max.Y)
	for _, t := range fr.yTicks {
		y := a.At(a.XAxis.Min, t.value).Y
		a.StrokeLine2(axisStyle(), x, y, x-t.length(), y)
		if fr.labelsY {
			at := vg.Point{X: x - tickLength - labelGap, Y: y}
			f.label(t.label, f.TextStyle(f.sizes.small, text.XRight, text.YCenter), at, unbounded)
		}
	}
	if fr.namesAxes {
		at := vg.Point{X: x - f.yLabelOffset(fr), Y: (fr.named.Min.Y + fr.named.Max.Y) / 2}
		f.upright(a.YAxis.Label, at, text.YBottom, fr.named.Size().Y)
	}
}

// upright sets the label of a vertical axis beside a point. It is turned, unless it is a single letter.
func (f *Figure) upright(label notation.Text, at vg.Point, side text.YAlignment, room vg.Length) {
	style := f.TextStyle(f.sizes.label, text.XCenter, side)
	style.Rotation = math.Pi / 2
	if f.fonts.Width(label, f.sizes.label) <= f.sizes.label {
		style = f.TextStyle(f.sizes.label, text.XCenter, text.YCenter)
		outwards := vg.Length(-1)
		if side == text.YTop {
			outwards = 1
		}
		at.X += outwards * lineHeight * f.sizes.label / 2
	}
	f.label(label, style, at, room)
}

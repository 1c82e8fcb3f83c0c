package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/escape"
)

const (
	// LeastAspect and mostAspect bound a subplot's height over its width, so that
	// it is no sliver.
	LeastAspect = 0.4
	mostAspect  = 1.4

	labelGap   = 3
	tickLength = 3
	// An axis has as many ticks as there is room for, within these bounds.
	leastTicks = 2
	mostTicks  = 12
	// A tick of the x axis needs xTickRoom and the width of its digits.
	xTickRoom  = 28
	digitWidth = 6
	yTickRoom  = 32

	// largestImage bounds the pixels along a side of an embedded image, and so
	// the size of an SVG or a PDF.
	largestImage = 1800
)

// A Subplot is a pair of axes, with layers that are drawn in turn.
type Subplot struct {
	Title string
	X, Y  Axis
	// HideAxes gives the layers all the room.
	HideAxes bool
	// TopDown makes y grow downwards.
	TopDown bool

	aspect float64 // its height over its width, or 0 to fill the room
	layers []Layer
}

// A Layer draws data.
type Layer func(a Area) error

// AddLayer puts a layer over those that the subplot has.
func (s *Subplot) AddLayer(layer Layer) { s.layers = append(s.layers, layer) }

// EqualScale gives both axes, as they stand, the same scale, as nearly as the
// bounds on the aspect allow.
func (s *Subplot) EqualScale() {
	s.aspect = min(max(s.Y.Length()/s.X.Length(), LeastAspect), mostAspect)
}

// An Area is the part of the page inside a subplot's axes.
type Area struct {
	draw.Canvas
	XAxis, YAxis Axis

	topDown bool
	dpi     int
}

// At is the point of the page that shows (x, y).
func (a Area) At(x, y float64) vg.Point {
	right := (x - a.XAxis.Min) / a.XAxis.Length()
	up := (y - a.YAxis.Min) / a.YAxis.Length()
	if a.topDown {
		up = 1 - up
	}
	return vg.Point{X: a.X(right), Y: a.Y(up)}
}

// Line draws what lies inside the area of the segment from (x0, y0) to (x1, y1).
func (a Area) Line(style draw.LineStyle, x0, y0, x1, y1 float64) {
	a.StrokeLines(style, a.ClipLinesXY([]vg.Point{a.At(x0, y0), a.At(x1, y1)})...)
}

// Box fills the rectangle with corners (x0, y0) and (x1, y1).
func (a Area) Box(fill color.Color, x0, y0, x1, y1 float64) {
	a.SetColor(fill)
	a.Fill(vg.Rectangle{Min: a.At(x0, y0), Max: a.At(x1, y1)}.Path())
}

// pixels is the size of an image that fills the area.
func (a Area) pixels() (width, height int) {
	dots := func(length vg.Length) int { return min(max(int(length.Dots(float64(a.dpi))), 1), largestImage) }
	return dots(a.Size().X), dots(a.Size().Y)
}

// drawSubplot returns the rectangle inside the axes.
func (f *Figure) drawSubplot(room draw.Canvas, s *Subplot) (vg.Rectangle, error) {
	if s.HideAxes {
		return room.Rectangle, f.drawLayers(room, s)
	}
	axes := f.newAxes(s, room.Size())
	if s.aspect > 0 {
		size := axes.DataCanvas(room).Size()
		spareX := max(size.X-size.Y/vg.Length(s.aspect), 0)
		spareY := max(size.Y-size.X*vg.Length(s.aspect), 0)
		room = draw.Crop(room, spareX/2, -spareX/2, spareY/2, -spareY/2)
	}
	inside := axes.DataCanvas(room)
	if err := f.drawLayers(inside, s); err != nil {
		return vg.Rectangle{}, err
	}
	axes.Draw(room)
	return inside.Rectangle, nil
}

func (f *Figure) drawLayers(inside draw.Canvas, s *Subplot) error {
	area := Area{Canvas: inside, XAxis: s.X, YAxis: s.Y, topDown: s.TopDown, dpi: f.opt.DPI}
	for _, layer := range s.layers {
		if err := layer(area); err != nil {
			return err
		}
	}
	return nil
}

// newAxes makes a plot without data, for gonum to draw the title, axes and ticks.
func (f *Figure) newAxes(s *Subplot, size vg.Point) *plot.Plot {
	axes := plot.New()
	axes.BackgroundColor = nil // it is drawn over the layers
	axes.Title.Text = escape.Plain(s.Title)
	axes.Title.Padding = labelGap
	axes.Title.TextStyle = Shrink(f.TextStyle(labelSize, text.XCenter, text.YTop), axes.Title.Text, size.X)
	digits := math.Log10(math.Abs(s.X.Max) + 1)
	f.setAxis(&axes.X, s.X, int(size.X/vg.Length(xTickRoom+digitWidth*digits)))
	f.setAxis(&axes.Y, s.Y, int(size.Y/yTickRoom))
	if s.TopDown {
		axes.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	return axes
}

func (f *Figure) setAxis(to *plot.Axis, from Axis, ticks int) {
	to.Min = from.Min
	to.Max = from.Max
	to.Padding = 0
	to.Label.Text = escape.Plain(from.Label)
	to.Label.Padding = labelGap
	to.Label.TextStyle = f.TextStyle(labelSize, to.Label.TextStyle.XAlign, to.Label.TextStyle.YAlign)
	to.Tick.Marker = plot.ConstantTicks(from.ticks(min(max(ticks, leastTicks), mostTicks)))
	to.Tick.Length = tickLength
	to.Tick.Label = f.TextStyle(SmallText, to.Tick.Label.XAlign, to.Tick.Label.YAlign)
}

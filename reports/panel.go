package reports

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// An axis has ticks at whole numbers unless it is real.
type axis struct {
	label    string
	min, max float64
	real     bool
}

// rangeAxis leaves room for the marks at both ends of a range.
func rangeAxis(r grundy.Range) axis {
	return axis{label: escape.Plain(r.Name), min: float64(r.Min), max: float64(r.Max)}.padded()
}

func (a axis) padded() axis {
	pad := max((a.max-a.min)/60, 0.5)
	if a.real {
		pad = max((a.max-a.min)/30, 0.01)
	}
	a.min, a.max = a.min-pad, a.max+pad
	return a
}

func (a axis) union(b axis) axis {
	a.min, a.max = min(a.min, b.min), max(a.max, b.max)
	return a
}

// ticks picks round numbers, at most so many.
func (a axis) ticks(most int) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((a.max-a.min)/float64(most))))
	for _, factor := range []float64{2, 2.5, 2} {
		if (a.max-a.min)/step > float64(most) {
			step *= factor
		}
	}
	if !a.real {
		step = max(step, 1)
	}
	digits := max(int(-math.Floor(math.Log10(step)+1e-9)), 0)
	for i := math.Ceil(a.min / step); i*step <= a.max && len(ticks) <= most; i++ {
		label := strconv.FormatFloat(i*step+0, 'f', digits, 64)
		if i == 0 {
			label = strings.TrimPrefix(label, "-")
		}
		ticks = append(ticks, plot.Tick{Value: i * step, Label: strings.Replace(label, "-", "−", 1)})
	}
	return ticks
}

// A panel is a pair of axes with layers drawn in turn.
type panel struct {
	title  string
	x, y   axis
	aspect float64 // of its height to its width, or 0 to fill the room
	bare   bool    // without axes
	down   bool    // y grows downwards
	layers []func(v view) error
}

// A view is the inside of a panel.
type view struct {
	draw.Canvas
	*panel
}

func (v view) at(x, y float64) vg.Point {
	up := (y - v.y.min) / (v.y.max - v.y.min)
	if v.down {
		up = 1 - up
	}
	return vg.Point{X: v.X((x - v.x.min) / (v.x.max - v.x.min)), Y: v.Y(up)}
}

func (v view) line(style draw.LineStyle, x0, y0, x1, y1 float64) {
	v.StrokeLines(style, v.ClipLinesXY([]vg.Point{v.at(x0, y0), v.at(x1, y1)})...)
}

func (v view) box(ink color.Color, x0, y0, x1, y1 float64) {
	v.SetColor(ink)
	v.Fill(vg.Rectangle{Min: v.at(x0, y0), Max: v.at(x1, y1)}.Path())
}

// square gives both axes the same scale, unless that would make a sliver.
func (p *panel) square() {
	p.aspect = min(max((p.y.max-p.y.min)/(p.x.max-p.x.min), 0.4), 1.4)
}

func (f *figure) drawPanel(c draw.Canvas, p *panel) (vg.Rectangle, error) {
	frame := plot.New()
	frame.BackgroundColor, frame.Title.Text, frame.Title.Padding = nil, p.title, 3
	frame.Title.TextStyle = fitted(f.style(10, text.XCenter, text.YTop), p.title, c.Size().X)
	for i, to := range []*plot.Axis{&frame.X, &frame.Y} {
		from, room := p.x, c.Size().X/vg.Length(28+6*math.Log10(math.Abs(p.x.max)+1))
		if i == 1 {
			from, room = p.y, c.Size().Y/32
		}
		to.Min, to.Max, to.Padding, to.Label.Text, to.Label.Padding = from.min, from.max, 0, from.label, 3
		to.Tick.Marker, to.Tick.Length = plot.ConstantTicks(from.ticks(min(max(int(room), 2), 12))), 3
		to.Label.TextStyle = f.style(10, to.Label.TextStyle.XAlign, to.Label.TextStyle.YAlign)
		to.Tick.Label = f.style(9, to.Tick.Label.XAlign, to.Tick.Label.YAlign)
	}
	if p.down {
		frame.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	inside := c
	if !p.bare {
		if size := frame.DataCanvas(c).Size(); p.aspect > 0 {
			spareX, spareY := max(size.X-size.Y/vg.Length(p.aspect), 0), max(size.Y-size.X*vg.Length(p.aspect), 0)
			c = draw.Crop(c, spareX/2, -spareX/2, spareY/2, -spareY/2)
		}
		inside = frame.DataCanvas(c)
	}
	for _, layer := range p.layers {
		if err := layer(view{inside, p}); err != nil {
			return vg.Rectangle{}, err
		}
	}
	if !p.bare {
		frame.Draw(c)
	}
	return inside.Rectangle, nil
}

// A key is an entry of the legend.
type key struct {
	label string
	draw  func(c draw.Canvas, at vg.Point)
}

const keyRoom = 20

func (f *figure) keyWidth(k key) vg.Length { return f.style(9, 0, 0).Width(k.label) + keyRoom + 12 }

func (f *figure) legendRows(width vg.Length) (rows [][]key) {
	used := width
	for _, k := range f.legend {
		if used += f.keyWidth(k); used > width {
			rows, used = append(rows, nil), f.keyWidth(k)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
	}
	return rows
}

// drawLegend puts the legend below the panels, where it covers no data.
func (f *figure) drawLegend(page draw.Canvas, rows [][]key) {
	for i, row := range rows {
		at := vg.Point{X: page.Center().X + 6, Y: margin + 3 + vg.Length(14*(len(rows)-1-i))}
		for _, k := range row {
			at.X -= f.keyWidth(k) / 2
		}
		at.X = max(at.X, margin)
		for _, k := range row {
			k.draw(page, at.Add(vg.Point{X: 8}))
			page.FillText(fitted(f.style(9, text.XLeft, text.YCenter), k.label, page.Max.X-at.X-keyRoom), at.Add(vg.Point{X: keyRoom}), k.label)
			at.X += f.keyWidth(k)
		}
	}
}

func (f *figure) lineKey(label string, style draw.LineStyle) {
	f.legend = append(f.legend, key{label, func(c draw.Canvas, at vg.Point) { c.StrokeLine2(style, at.X-8, at.Y, at.X+8, at.Y) }})
}

func (f *figure) markKey(label string, style draw.GlyphStyle) {
	style.Radius = 2.5
	f.legend = append(f.legend, key{label, func(c draw.Canvas, at vg.Point) { c.DrawGlyph(style, at) }})
}

func (f *figure) areaKey(label string, ink color.Color) {
	f.legend = append(f.legend, key{label, func(c draw.Canvas, at vg.Point) {
		c.SetColor(ink)
		c.Fill(vg.Rectangle{Min: at.Sub(vg.Point{X: 6, Y: 4}), Max: at.Add(vg.Point{X: 6, Y: 4})}.Path())
	}})
}

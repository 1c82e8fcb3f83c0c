package reports

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func gray(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 0xff} }

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// ink is the colour of series i: Okabe and Ito's, which colour-blind readers
// can tell apart.
func (f *figure) ink(i int) color.NRGBA {
	if f.Mono {
		return gray([]uint8{0, 0x80, 0x48, 0xa8}[i%4])
	}
	return rgb([]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x999999}[i%8])
}

// mark also varies the shape, for print.
func (f *figure) mark(i int) draw.GlyphStyle {
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{}}
	return draw.GlyphStyle{Color: f.ink(i), Shape: shapes[i%len(shapes)]}
}

// pen likewise varies the dashes.
func pen(ink color.Color, i int) draw.LineStyle {
	return draw.LineStyle{Color: ink, Width: 0.7, Dashes: [][]vg.Length{nil, {5, 2}, {1, 1.5}, {6, 2, 1, 2}}[i%4]}
}

// points yields pairs of coordinates, and can be run more than once.
type points func(yield func(x, y float64)) error

// mostMarks is how many points are drawn as shapes; more become an image.
const mostMarks = 6000

// scatter is a layer of marks, as large as their number allows.
func (f *figure) scatter(all points, style draw.GlyphStyle) func(view) error {
	return func(v view) error {
		var few []vg.Point
		count := 0
		err := all(func(x, y float64) {
			if at := v.at(x, y); v.Contains(at) {
				if count++; count <= mostMarks {
					few = append(few, at)
				}
			}
		})
		pitch := v.Size().X / vg.Length(v.x.max-v.x.min)
		style.Radius = min(max(0.45*pitch, vg.Length(22/math.Sqrt(float64(count+100))), 0.45), 3)
		if count > 20*int(v.x.max-v.x.min) { // a filled region keeps its grain
			style.Radius = min(style.Radius, max(0.5*pitch, 0.3))
		}
		if count > mostMarks {
			return f.stamp(v, all, style)
		}
		for _, at := range few {
			v.DrawGlyphNoClip(style, at)
		}
		return err
	}
}

// pixels is the size of an image that fills a view.
func (f *figure) pixels(v view) (width, height int) {
	dots := func(l vg.Length) int { return min(max(int(l.Dots(float64(f.DPI))), 1), 1800) }
	return dots(v.Size().X), dots(v.Size().Y)
}

func (f *figure) stamp(v view, all points, style draw.GlyphStyle) error {
	width, height := f.pixels(v)
	img, stamped := image.NewNRGBA(image.Rect(0, 0, width, height)), make([]bool, (width+1)*(height+1))
	scale := float64(width) / float64(v.Size().X)
	radius, ink := float64(style.Radius)*scale, color.NRGBAModel.Convert(style.Color).(color.NRGBA)
	err := all(func(x, y float64) {
		at := v.at(x, y)
		column, row := int(float64(at.X-v.Min.X)*scale), int(float64((v.Max.Y-at.Y)/v.Size().Y)*float64(height))
		if !v.Contains(at) || stamped[row*(width+1)+column] {
			return
		}
		stamped[row*(width+1)+column] = true
		for dy := -int(radius); dy <= int(radius); dy++ {
			for reach, dx := int(math.Sqrt(radius*radius-float64(dy*dy))), 0; dx <= 2*reach; dx++ {
				img.SetNRGBA(column+dx-reach, row+dy, ink)
			}
		}
	})
	v.DrawImage(v.Rectangle, img)
	return err
}

// A colorScale colours the values from 0 to top.
type colorScale struct {
	label  string
	top    int64
	mono   bool
	losing bool // whether 0 is a loss, and stands apart
}

// color runs through viridis (van der Walt and Smith), whose lightness rises
// evenly, so that it survives print and colour blindness.
func (s *colorScale) color(value int64) color.NRGBA {
	share := float64(value) / float64(max(s.top, 1))
	stops := []uint32{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}
	switch {
	case value < 0:
		return gray(0xff)
	case s.mono && value == 0 && s.losing:
		return gray(0)
	case s.mono:
		return gray(uint8(0xf0 - 0x90*share))
	case value == 0 && s.losing:
		return rgb(0xff5a36)
	}
	i, between := math.Modf(min(share*8, 7.999))
	a, b := rgb(stops[int(i)]), rgb(stops[int(i)+1])
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + between*(float64(b)-float64(a))) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// drawScale puts the colour bar beside the panels.
func (f *figure) drawScale(page draw.Canvas, beside vg.Rectangle) {
	s := f.scale
	bar := view{page, &panel{x: axis{max: 1}, y: axis{min: -0.5, max: float64(s.top) + 0.5}}}
	bar.Rectangle = vg.Rectangle{Min: vg.Point{X: beside.Max.X + 10, Y: beside.Min.Y}, Max: vg.Point{X: beside.Max.X + 20, Y: beside.Max.Y}}
	steps := min(s.top+1, 128)
	for i := range steps { // each overlaps the next, so that no seam shows
		from := float64(i) * float64(s.top+1) / float64(steps)
		bar.box(s.color(int64(from)), 0, from-0.5, 1, bar.y.max)
	}
	for _, tick := range bar.y.ticks(8) {
		page.FillText(fitted(f.style(9, text.XLeft, text.YCenter), tick.Label, 28), bar.at(1.3, tick.Value), tick.Label)
	}
	label := f.style(9, text.XCenter, text.YBottom)
	label.Rotation = math.Pi / 2
	page.FillText(label, vg.Point{X: bar.Max.X + min(label.Width(number(s.top)), 26) + 16, Y: bar.Center().Y}, s.label)
}

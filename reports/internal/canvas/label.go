package canvas

import (
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/notation"
)

// These are shares of the size of a text.
const (
	// Text reaches so far above and below its baseline. They hold for every font,
	// so that a line does not move when one falls back.
	ascent  = 0.9
	descent = 0.2

	scriptSize      = 0.72
	superscriptRise = 0.38
	subscriptDrop   = 0.18
)

// Cache implements text.Handler.
func (f *Fonts) Cache() *font.Cache { return font.NewCache(nil) }

// Extents implements text.Handler.
func (f *Fonts) Extents(face font.Font) font.Extents {
	return font.Extents{
		Ascent:  ascent * face.Size,
		Descent: descent * face.Size,
		Height:  (ascent + descent) * face.Size,
	}
}

// Lines implements text.Handler. A text is always one line.
func (f *Fonts) Lines(s string) []string { return []string{s} }

// Box implements text.Handler.
func (f *Fonts) Box(s string, face font.Font) (width, height, depth vg.Length) {
	for _, r := range s {
		width += f.styled(r, face.Style).width * face.Size
	}
	return width, ascent * face.Size, descent * face.Size
}

// Draw implements text.Handler, for a Canvas of this package or a part of one.
func (f *Fonts) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	switch c := c.(type) {
	case *draw.Canvas:
		f.Draw(c.Canvas, s, style, at)
	case draw.Canvas:
		f.Draw(c.Canvas, s, style, at)
	case Canvas:
		c.Label(notation.Plain(s), style, at)
	}
}

// Width is that of a label.
func (f *Fonts) Width(label notation.Text, size vg.Length) vg.Length {
	var total vg.Length
	for _, run := range label.Runs() {
		width, _, _ := f.Box(run.Text, fontOf(run, size))
		total += width
	}
	return total
}

func fontOf(run notation.Run, size vg.Length) font.Font {
	face := font.Font{Size: size}
	if run.Italic {
		face.Style = xfont.StyleItalic
	}
	if run.Level != 0 {
		face.Size *= scriptSize
	}
	return face
}

// rise is the height of a run's baseline over that of its line.
func rise(run notation.Run, size vg.Length) vg.Length {
	switch {
	case run.Level > 0:
		return superscriptRise * size
	case run.Level < 0:
		return -subscriptDrop * size
	}
	return 0
}

// baseline is the height of a label's, over the point at which the label is set.
func baseline(style text.Style) vg.Length {
	return (vg.Length(style.YAlign)*(ascent+descent) + descent) * style.Font.Size
}

// placed turns a canvas to a label, and gives fill the point at which the label starts.
func (f *Fonts) placed(c vg.Canvas, label notation.Text, style text.Style, at vg.Point, fill func(start vg.Point)) {
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	if style.Rotation != 0 {
		c.Rotate(style.Rotation)
	}
	fill(vg.Point{X: vg.Length(style.XAlign) * f.Width(label, style.Font.Size), Y: baseline(style)})
}

// setRuns is Label for a canvas that draws the glyphs itself.
func (f *Fonts) setRuns(c vg.Canvas, label notation.Text, style text.Style, at vg.Point) {
	f.placed(c, label, style, at, func(start vg.Point) {
		for _, run := range label.Runs() {
			face := fontOf(run, style.Font.Size)
			c.FillString(font.Face{Font: face}, start.Add(vg.Point{Y: rise(run, style.Font.Size)}), run.Text)
			width, _, _ := f.Box(run.Text, face)
			start.X += width
		}
	})
}

package canvas

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"strings"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Canvas is drawn on, then written.
type Canvas interface {
	vg.CanvasSizer
	Write(w io.Writer) error
}

// NewPNG returns a canvas with a white ground.
func NewPNG(width, height vg.Length, dpi int, fonts *Fonts) Canvas {
	return &pngCanvas{vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi)), fonts}
}

type pngCanvas struct {
	*vgimg.Canvas
	fonts *Fonts
}

func (c *pngCanvas) FillString(face font.Face, at vg.Point, s string) {
	var path vg.Path
	for _, r := range s {
		g := c.fonts.glyph(r)
		path = append(path, c.fonts.outline(g, at, face.Font.Size)...)
		at.X += g.width * face.Font.Size
	}
	c.Fill(path)
}

// DrawImage keeps the edges of cells sharp. It knows no transformation.
func (c *pngCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	dots := func(l vg.Length) int { return int(math.Round(l.Dots(c.DPI()))) }
	bottom := c.Image().Bounds().Dy()
	xdraw.NearestNeighbor.Scale(c.Image(), image.Rect(dots(r.Min.X), bottom-dots(r.Max.Y), dots(r.Max.X), bottom-dots(r.Min.Y)), img, img.Bounds(), xdraw.Over, nil)
}

func (c *pngCanvas) Write(w io.Writer) error { return png.Encode(w, c.Image()) }

// NewSVG returns a canvas whose text stays text, for the viewer's fonts.
func NewSVG(width, height vg.Length, fonts *Fonts) Canvas {
	fonts.viewer = true
	return svgCanvas{vgsvg.New(width, height)}
}

type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) Write(w io.Writer) error {
	var svg bytes.Buffer
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	// Each pattern has a quotation mark, which a user's text never has unescaped.
	_, err := strings.NewReplacer(
		`"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `"font-family:Liberation Sans,Arial,Helvetica,DejaVu Sans,sans-serif;`,
		`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" style="image-rendering:pixelated" xlink:href="data:image/png;`,
	).WriteString(w, svg.String())
	return err
}

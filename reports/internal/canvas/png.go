package canvas

import (
	"image"
	"image/png"
	"io"
	"math"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// PNG returns a canvas with a white background.
func PNG(page Page, fonts *Fonts) Canvas {
	raster := vgimg.NewWith(vgimg.UseWH(page.Width, page.Height), vgimg.UseDPI(page.DPI))
	return &pngCanvas{Canvas: raster, fonts: fonts}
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

// DrawImage keeps the edges of cells sharp. It ignores any transformation.
func (c *pngCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	dots := func(length vg.Length) int { return int(math.Round(length.Dots(c.DPI()))) }
	bottom := c.Image().Bounds().Dy()
	target := image.Rect(dots(r.Min.X), bottom-dots(r.Max.Y), dots(r.Max.X), bottom-dots(r.Min.Y))
	xdraw.NearestNeighbor.Scale(c.Image(), target, img, img.Bounds(), xdraw.Over, nil)
}

func (c *pngCanvas) Write(w io.Writer) error { return png.Encode(w, c.Image()) }

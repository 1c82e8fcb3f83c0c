package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/sprague/sprague/reports/internal/notation"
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

func (c *pngCanvas) MostShapes() int { return mostShapes }

func (c *pngCanvas) Label(label notation.Text, style text.Style, at vg.Point) {
	c.fonts.setRuns(c, label, style, at)
}

func (c *pngCanvas) FillString(face font.Face, at vg.Point, s string) {
	var path vg.Path
	for _, r := range s {
		g := c.fonts.styled(r, face.Font.Style)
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

// Write adds the resolution, which package png has no way to record. The PNG
// specification wants it after the header and before the pixels.
func (c *pngCanvas) Write(w io.Writer) error {
	var file bytes.Buffer
	if err := png.Encode(&file, c.Image()); err != nil {
		return err
	}
	_, err := w.Write(slices.Insert(file.Bytes(), pngHeaderEnd, resolutionChunk(c.DPI())...))
	return err
}

const (
	// pngHeaderEnd is the length of the signature and the chunk IHDR, which start every PNG.
	pngHeaderEnd  = 8 + 25
	metresPerInch = 0.0254
	unitIsMetre   = 1
)

// resolutionChunk is the chunk pHYs: pixels per unit across and down, and the unit.
// A chunk is the length of its data, its type, the data, and a CRC of those two.
func resolutionChunk(dpi float64) []byte {
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/metresPerInch)))
	data := slices.Concat(perMetre, perMetre, []byte{unitIsMetre})
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	typeAndData := append([]byte("pHYs"), data...)
	crc := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(typeAndData))
	return slices.Concat(length, typeAndData, crc)
}

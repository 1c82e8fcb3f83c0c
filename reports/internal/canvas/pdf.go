package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas stands in for gonum's, which garbles all text that is not ASCII
// and stamps the time into the file. Text in the built-in fonts stays text;
// other glyphs become outlines.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	fonts         *Fonts
	width, height vg.Length
	images        int
	loaded        map[string]bool
}

// NewPDF returns a canvas of one page.
func NewPDF(width, height vg.Length, fonts *Fonts) Canvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.SetAutoPageBreak(false, 0)
	doc.AddPage()
	return &pdfCanvas{doc: doc, fonts: fonts, width: width, height: height, loaded: map[string]bool{}}
}

func (c *pdfCanvas) Size() (x, y vg.Length) { return c.width, c.height }

func (c *pdfCanvas) Write(w io.Writer) error { return c.doc.Output(w) }

// operator writes numbers and an operator, in PDF's own coordinates, which are
// those of vg.
func (c *pdfCanvas) operator(name string, numbers ...vg.Length) {
	text := ""
	for _, x := range numbers {
		text += fmt.Sprintf("%.3f ", float64(x))
	}
	c.doc.RawWriteStr(text + name)
}

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.operator("w", w) }
func (c *pdfCanvas) Push()                    { c.operator("q") }
func (c *pdfCanvas) Pop()                     { c.operator("Q") }
func (c *pdfCanvas) Translate(p vg.Point)     { c.operator("cm", 1, 0, 0, 1, p.X, p.Y) }
func (c *pdfCanvas) Scale(x, y float64)       { c.operator("cm", vg.Length(x), 0, 0, vg.Length(y), 0, 0) }
func (c *pdfCanvas) Stroke(p vg.Path)         { c.path(p, "S") }
func (c *pdfCanvas) Fill(p vg.Path)           { c.path(p, "f") }

func (c *pdfCanvas) Rotate(angle float64) {
	sin, cos := vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
	c.operator("cm", cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.operator("[")
	c.operator("]", pattern...)
	c.operator("d", offset)
}

func (c *pdfCanvas) SetColor(ink color.Color) {
	if ink == nil {
		ink = color.Black
	}
	r, g, b, _ := ink.RGBA()
	for _, name := range []string{"rg", "RG"} {
		c.operator(name, vg.Length(r)/0xffff, vg.Length(g)/0xffff, vg.Length(b)/0xffff)
	}
}

func (c *pdfCanvas) path(path vg.Path, paint string) {
	var at vg.Point
	curve := func(p, q, end vg.Point) { c.operator("c", p.X, p.Y, q.X, q.Y, end.X, end.Y) }
	for _, part := range path {
		switch p := part.Pos; {
		case part.Type == vg.MoveComp:
			c.operator("m", p.X, p.Y)
		case part.Type == vg.CloseComp:
			c.operator("h")
		case len(part.Control) == 1:
			pull := part.Control[0].Scale(2.0 / 3)
			curve(at.Scale(1.0/3).Add(pull), p.Scale(1.0/3).Add(pull), p)
		case len(part.Control) == 2:
			curve(part.Control[0], part.Control[1], p)
		case part.Type == vg.ArcComp: // in quarters, from where the path already stands
			step := part.Angle / 4
			on := func(angle, tangent float64) vg.Point {
				sin, cos := math.Sincos(angle)
				return p.Add(vg.Point{X: vg.Length(cos - tangent*sin), Y: vg.Length(sin + tangent*cos)}.Scale(part.Radius))
			}
			for i, k := 0.0, 4*math.Tan(step/4)/3; i < 4; i++ {
				curve(on(part.Start+i*step, k), on(part.Start+(i+1)*step, -k), on(part.Start+(i+1)*step, 0))
			}
		default:
			c.operator("l", p.X, p.Y)
		}
		at = part.Pos
	}
	if len(path) > 0 {
		c.operator(paint)
	}
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, s string) {
	size := face.Font.Size
	for text := []rune(s); len(text) > 0; {
		first, n := c.fonts.glyph(text[0]), 1
		width := first.width
		isText := func(r rune, g glyph) bool {
			return g.face == first.face && g.face < len(c.fonts.embedded) && g.index != 0 && r < 0x10000
		}
		if isText(text[0], first) {
			for ; n < len(text) && isText(text[n], c.fonts.glyph(text[n])); n++ {
				width += c.fonts.glyph(text[n]).width
			}
			family := fmt.Sprint("face", first.face)
			if !c.loaded[family] { // fpdf writes into the font's bytes
				c.loaded[family] = true
				c.doc.AddUTF8FontFromBytes(family, "", bytes.Clone(c.fonts.embedded[first.face]))
			}
			c.doc.SetFont(family, "", size.Points())
			c.doc.SetFontSize(size.Points()) // which a Pop may have undone
			c.doc.Text(at.X.Points(), (c.height - at.Y).Points(), string(text[:n]))
		} else {
			c.Fill(c.fonts.outline(first, at, size))
		}
		at.X, text = at.X+width*size, text[n:]
	}
}

func (c *pdfCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	var data bytes.Buffer
	c.doc.SetError(png.Encode(&data, img))
	c.images++
	name, options := fmt.Sprint("image", c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &data)
	c.doc.ImageOptions(name, r.Min.X.Points(), (c.height - r.Max.Y).Points(), r.Size().X.Points(), r.Size().Y.Points(), false, options, 0, "")
}

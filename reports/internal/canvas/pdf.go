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
	xdraw "golang.org/x/image/draw"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/reports/internal/notation"
)

// lastTextRune is the last character that fpdf can write as text.
const lastTextRune = 0xffff

// PDF returns a canvas of one page.
func PDF(page Page, fonts *Fonts) Canvas {
	size := fpdf.SizeType{Wd: page.Width.Points(), Ht: page.Height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.SetAutoPageBreak(false, 0)
	doc.AddPage()
	return &pdfCanvas{doc: doc, page: page, fonts: fonts, widths: map[int]bool{}, embedded: map[int]bool{}}
}

// pdfCanvas stands in for gonum's, which garbles all text that is not ASCII
// and stamps the time into the file. Text in the built-in fonts stays text;
// other glyphs become outlines.
type pdfCanvas struct {
	doc      *fpdf.Fpdf
	page     Page
	fonts    *Fonts
	widths   map[int]bool // of the images that have been drawn, in pixels
	embedded map[int]bool // the faces that the document has
}

func (c *pdfCanvas) Size() (x, y vg.Length) { return c.page.Width, c.page.Height }

func (c *pdfCanvas) MostShapes() int { return mostShapes }

func (c *pdfCanvas) Label(label notation.Text, style text.Style, at vg.Point) {
	c.fonts.setRuns(c, label, style, at)
}

func (c *pdfCanvas) Write(w io.Writer) error { return c.doc.Output(w) }

// operator writes numbers and an operator of a content stream. PDF's coordinates
// are those of vg, unlike fpdf's, in which y grows downwards.
func (c *pdfCanvas) operator(name string, numbers ...vg.Length) {
	operands := ""
	for _, x := range numbers {
		operands += fmt.Sprintf("%.3f ", float64(x))
	}
	c.doc.RawWriteStr(operands + name)
}

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.operator("w", w) }
func (c *pdfCanvas) Push()                    { c.operator("q") }
func (c *pdfCanvas) Pop()                     { c.operator("Q") }
func (c *pdfCanvas) Translate(p vg.Point)     { c.operator("cm", 1, 0, 0, 1, p.X, p.Y) }
func (c *pdfCanvas) Scale(x, y float64)       { c.operator("cm", vg.Length(x), 0, 0, vg.Length(y), 0, 0) }
func (c *pdfCanvas) Stroke(p vg.Path)         { c.paint(p, "S") }
func (c *pdfCanvas) Fill(p vg.Path)           { c.paint(p, "f") }

func (c *pdfCanvas) Rotate(angle float64) {
	sin := vg.Length(math.Sin(angle))
	cos := vg.Length(math.Cos(angle))
	c.operator("cm", cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.operator("[")
	c.operator("]", pattern...)
	c.operator("d", offset)
}

// SetColor sets the colour of both fills and strokes. In vg, nil is black.
func (c *pdfCanvas) SetColor(to color.Color) {
	if to == nil {
		to = color.Black
	}
	r, g, b, _ := to.RGBA()
	shares := []vg.Length{vg.Length(r) / math.MaxUint16, vg.Length(g) / math.MaxUint16, vg.Length(b) / math.MaxUint16}
	c.operator("rg", shares...)
	c.operator("RG", shares...)
}

// paint traces a path, and ends it with an operator that fills or strokes it.
func (c *pdfCanvas) paint(path vg.Path, operator string) {
	if len(path) == 0 {
		return
	}
	var current vg.Point
	for _, part := range path {
		switch {
		case part.Type == vg.MoveComp:
			c.operator("m", part.Pos.X, part.Pos.Y)
		case part.Type == vg.CloseComp:
			c.operator("h")
		case part.Type == vg.ArcComp:
			c.arc(part)
		case len(part.Control) == 1:
			controls := cubicControls(current, part.Control[0], part.Pos)
			c.cubicCurve(controls[0], controls[1], part.Pos)
		case len(part.Control) == 2:
			c.cubicCurve(part.Control[0], part.Control[1], part.Pos)
		default:
			c.operator("l", part.Pos.X, part.Pos.Y)
		}
		current = part.Pos
	}
	c.operator(operator)
}

func (c *pdfCanvas) cubicCurve(first, second, end vg.Point) {
	c.operator("c", first.X, first.Y, second.X, second.Y, end.X, end.Y)
}

// arc draws four cubic curves, from where the path already stands. The control
// points for an angle θ lie 4/3·tan(θ/4) radii along the tangents at its ends.
func (c *pdfCanvas) arc(arc vg.PathComp) {
	const pieces = 4
	step := arc.Angle / pieces
	reach := 4 * math.Tan(step/4) / 3
	onTangent := func(angle, along float64) vg.Point {
		sin, cos := math.Sincos(angle)
		return arc.Pos.Add(vg.Point{X: vg.Length(cos - along*sin), Y: vg.Length(sin + along*cos)}.Scale(arc.Radius))
	}
	for i := range pieces {
		from := arc.Start + float64(i)*step
		to := arc.Start + float64(i+1)*step
		c.cubicCurve(onTangent(from, reach), onTangent(to, -reach), onTangent(to, 0))
	}
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, s string) {
	size := face.Font.Size
	for rest := []rune(s); len(rest) > 0; {
		first := c.fonts.styled(rest[0], face.Font.Style)
		count, width := c.textPrefix(rest, first.face, face.Font.Style)
		if count > 0 {
			c.writeText(string(rest[:count]), first.face, size, at)
		} else {
			c.Fill(c.fonts.outline(first, at, size))
			count = 1
			width = first.width
		}
		at.X += width * size
		rest = rest[count:]
	}
}

// textPrefix measures the characters, from the first on, that can be written as text in one face.
func (c *pdfCanvas) textPrefix(runes []rune, face int, style xfont.Style) (count int, width vg.Length) {
	if face >= len(c.fonts.builtIn) {
		return 0, 0
	}
	for _, r := range runes {
		g := c.fonts.styled(r, style)
		if g.face != face || g.index == 0 || r > lastTextRune {
			break
		}
		count++
		width += g.width
	}
	return count, width
}

func (c *pdfCanvas) writeText(s string, face int, size vg.Length, at vg.Point) {
	family := fmt.Sprint("face", face)
	if !c.embedded[face] {
		c.embedded[face] = true
		c.doc.AddUTF8FontFromBytes(family, "", bytes.Clone(c.fonts.builtIn[face])) // fpdf writes into the bytes
	}
	c.doc.SetFont(family, "", size.Points())
	c.doc.SetFontSize(size.Points()) // a Pop may have undone it, unknown to fpdf
	c.doc.Text(at.X.Points(), (c.page.Height - at.Y).Points(), s)
}

func (c *pdfCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	img = c.withOwnWidth(img)
	var data bytes.Buffer
	c.doc.SetError(png.Encode(&data, img))
	name := fmt.Sprint("image", img.Bounds().Dx())
	options := fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &data)
	left := r.Min.X.Points()
	top := (c.page.Height - r.Max.Y).Points()
	c.doc.ImageOptions(name, left, top, r.Size().X.Points(), r.Size().Y.Points(), false, options, 0, "")
}

// withOwnWidth repeats each column of an image as often as gives it a width that no
// other has. It looks the same. Fpdf writes images in the order of their widths, and
// those of one width in an order that differs from run to run.
func (c *pdfCanvas) withOwnWidth(img image.Image) image.Image {
	size := img.Bounds().Size()
	width := size.X
	for c.widths[width] {
		width += max(size.X, 1)
	}
	c.widths[width] = true
	if width == size.X {
		return img
	}
	wider := image.NewNRGBA(image.Rect(0, 0, width, size.Y))
	xdraw.NearestNeighbor.Scale(wider, wider.Bounds(), img, img.Bounds(), xdraw.Src, nil)
	return wider
}

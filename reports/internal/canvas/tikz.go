package canvas

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// mostTikZShapes compile in a few seconds, and fit in the memory of pdflatex.
	mostTikZShapes = 2000
	// lineSpacing is the baseline skip of a font, as a share of its size.
	lineSpacing = 1.2
	degrees     = 180 / math.Pi
)

// tikzStart takes the width and the height.
const tikzStart = `%% needs \usepackage{tikz}
\begin{tikzpicture}[x=1bp, y=1bp, inner sep=0pt, outer sep=0pt]
\useasboundingbox (0,0) rectangle %s;
`

// TikZ returns a picture to \input, whose text is set in the fonts of its document. Gonum's canvas
// for TeX does not escape text, and writes images to the working directory under the time of day.
func TikZ(page Page, fonts *Fonts) Canvas {
	fonts.viewerSetsText = true
	c := &tikzCanvas{page: page, pens: []pen{{color: "000000"}}}
	fmt.Fprintf(&c.source, tikzStart, coordinate(vg.Point{X: page.Width, Y: page.Height}))
	return c
}

// A pen is what Push saves.
type pen struct {
	color  string // in hexadecimal
	width  vg.Length
	dashes []vg.Length
}

type tikzCanvas struct {
	page   Page
	source strings.Builder
	pens   []pen
	// defined is what the colour sprague stands for at this point of the source.
	defined string
	images  int
	err     error
}

func coordinate(p vg.Point) string { return fmt.Sprintf("(%.2f,%.2f)", p.X, p.Y) }

func (c *tikzCanvas) pen() *pen { return &c.pens[len(c.pens)-1] }

func (c *tikzCanvas) Size() (x, y vg.Length) { return c.page.Width, c.page.Height }

func (c *tikzCanvas) MostShapes() int { return mostTikZShapes }

func (c *tikzCanvas) SetLineWidth(w vg.Length) { c.pen().width = w }

func (c *tikzCanvas) SetLineDash(pattern []vg.Length, _ vg.Length) { c.pen().dashes = pattern }

func (c *tikzCanvas) SetColor(to color.Color) { c.pen().color = hexadecimal(to) }

// hexadecimal takes nil for black, as vg does.
func hexadecimal(c color.Color) string {
	if c == nil {
		c = color.Black
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("%02X%02X%02X", r>>8, g>>8, b>>8)
}

func (c *tikzCanvas) Push() {
	c.pens = append(c.pens, *c.pen())
	c.source.WriteString("\\begin{scope}\n")
}

func (c *tikzCanvas) Pop() {
	c.pens = c.pens[:len(c.pens)-1]
	c.defined = ""
	c.source.WriteString("\\end{scope}\n")
}

func (c *tikzCanvas) Translate(p vg.Point) {
	fmt.Fprintf(&c.source, "\\tikzset{shift={%s}}\n", coordinate(p))
}

func (c *tikzCanvas) Rotate(angle float64) {
	fmt.Fprintf(&c.source, "\\tikzset{rotate=%.2f}\n", angle*degrees)
}

func (c *tikzCanvas) Scale(x, y float64) {
	fmt.Fprintf(&c.source, "\\tikzset{xscale=%.4f, yscale=%.4f}\n", x, y)
}

func (c *tikzCanvas) define(color string) {
	if color != c.defined {
		fmt.Fprintf(&c.source, "\\definecolor{sprague}{HTML}{%s}\n", color)
	}
	c.defined = color
}

func (c *tikzCanvas) Fill(path vg.Path) { c.paint(`\fill[sprague]`, path) }

func (c *tikzCanvas) Stroke(path vg.Path) {
	var pattern string
	for i, length := range c.pen().dashes {
		pattern += fmt.Sprintf(" %s %.2fbp", []string{"on", "off"}[i%2], length)
	}
	if pattern != "" {
		pattern = ", dash pattern=" + pattern[1:]
	}
	c.paint(fmt.Sprintf(`\draw[sprague, line width=%.2fbp%s]`, c.pen().width, pattern), path)
}

func (c *tikzCanvas) paint(command string, path vg.Path) {
	if len(path) == 0 {
		return
	}
	c.define(c.pen().color)
	c.source.WriteString(command)
	var current vg.Point
	for i, part := range path {
		if i > 0 && part.Type == vg.MoveComp { // TeX reads no line of any length
			c.source.WriteString("\n ")
		}
		c.source.WriteString(" " + segment(current, part))
		current = part.Pos
	}
	c.source.WriteString(";\n")
}

// segment draws an arc from where the path already stands.
func segment(current vg.Point, part vg.PathComp) string {
	end := coordinate(part.Pos)
	switch {
	case part.Type == vg.MoveComp:
		return end
	case part.Type == vg.CloseComp:
		return "-- cycle"
	case part.Type == vg.ArcComp:
		return fmt.Sprintf("arc (%.1f:%.1f:%.2f)", part.Start*degrees, (part.Start+part.Angle)*degrees, part.Radius)
	case len(part.Control) == 1:
		part.Control = cubicControls(current, part.Control[0], part.Pos)
	case len(part.Control) == 0:
		return "-- " + end
	}
	return fmt.Sprintf(".. controls %s and %s .. %s", coordinate(part.Control[0]), coordinate(part.Control[1]), end)
}

// Label anchors the text at the end by which it is aligned, since its width is known only to TeX.
func (c *tikzCanvas) Label(label notation.Text, style text.Style, at vg.Point) {
	anchor := map[text.XAlignment]string{text.XLeft: "base west", text.XCenter: "base", text.XRight: "base east"}
	options := "anchor=" + anchor[style.XAlign]
	if style.Rotation != 0 {
		options += fmt.Sprintf(", rotate=%.0f", style.Rotation*degrees)
	}
	sin, cos := math.Sincos(style.Rotation)
	at = at.Add(vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}.Scale(baseline(style)))
	c.define(hexadecimal(style.Color))
	size := style.Font.Size
	fmt.Fprintf(&c.source, "\\node[%s, text=sprague, font=\\fontsize{%.1f}{%.1f}\\selectfont] at %s {%s};\n",
		options, size, lineSpacing*size, coordinate(at), label.LaTeX())
}

func (c *tikzCanvas) FillString(face font.Face, at vg.Point, s string) {
	at.Y -= descent * face.Font.Size
	c.Label(notation.Plain(s), text.Style{Font: face.Font}, at)
}

func (c *tikzCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	name, err := c.save(img)
	c.err = cmp.Or(c.err, err)
	fmt.Fprintf(&c.source, "\\node[anchor=south west] at %s {\\includegraphics[width=%.2fbp, height=%.2fbp]{%s}};\n",
		coordinate(r.Min), r.Size().X, r.Size().Y, name)
}

func (c *tikzCanvas) save(img image.Image) (name string, err error) {
	if c.page.Save == nil {
		return "", errors.New("this chart has an image, which TikZ keeps in a file beside it: write the chart to a file")
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return "", err
	}
	c.images++
	return c.page.Save(fmt.Sprintf("image%d.png", c.images), data.Bytes())
}

func (c *tikzCanvas) Write(w io.Writer) error {
	if c.err != nil {
		return c.err
	}
	_, err := io.WriteString(w, c.source.String()+"\\end{tikzpicture}%\n")
	return err
}

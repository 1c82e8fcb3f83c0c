package canvas

import (
	"fmt"
	"html"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/sprague/sprague/reports/internal/notation"
)

// Gonum calls its PNG a JPEG, and lets a viewer blur it and keep its shape. What
// is replaced has a quotation mark, which a user's text never has unescaped.
const (
	gonumImage = `xlink:href="data:image/jpg;`
	sharpImage = `preserveAspectRatio="none" style="image-rendering:pixelated" xlink:href="data:image/png;`
)

// Gonum names one font, so that a viewer without it falls back to a serif one, and
// adds a font-variant that SVG 1.1 does not have. Arial and Helvetica have the widths
// of Liberation Sans, by which the text was laid out.
const (
	gonumFont     = `style="font-family:Liberation Sans;font-variant:none;`
	fallbackFonts = `style="font-family:'Liberation Sans',Arial,Helvetica,'DejaVu Sans',sans-serif;`
)

// labelMark holds the place of a label, as gonum would escape its markup. No user's text has this character.
const labelMark = "\x00"

// SVG returns a canvas whose text stays text, for the viewer's fonts to set.
func SVG(page Page, fonts *Fonts) Canvas {
	fonts.viewerSetsText = true
	return &svgCanvas{Canvas: vgsvg.New(page.Width, page.Height), fonts: fonts}
}

type svgCanvas struct {
	*vgsvg.Canvas
	fonts  *Fonts
	labels []string // the markup for each labelMark
}

func (c *svgCanvas) MostShapes() int { return mostShapes }

func (c *svgCanvas) Label(label notation.Text, style text.Style, at vg.Point) {
	size := style.Font.Size
	var markup strings.Builder
	var height vg.Length
	if len(label.Runs()) > 1 { // for a search, and for a screen reader
		markup.WriteString("<desc>" + html.EscapeString(label.String()) + "</desc>")
	}
	for _, run := range label.Runs() {
		var attributes string
		if run.Italic {
			attributes += ` font-style="italic"`
		}
		if run.Level != 0 {
			attributes += fmt.Sprintf(` font-size="%.3g"`, fontOf(run, size).Size)
		}
		if own := rise(run, size); own != height {
			attributes += fmt.Sprintf(` dy="%.3g"`, height-own)
			height = own
		}
		if attributes == "" {
			markup.WriteString(html.EscapeString(run.Text))
		} else {
			fmt.Fprintf(&markup, "<tspan%s>%s</tspan>", attributes, html.EscapeString(run.Text))
		}
	}
	c.labels = append(c.labels, markup.String())
	c.fonts.placed(c, label, style, at, func(start vg.Point) {
		c.FillString(font.Face{Font: style.Font, Face: c.fonts.faces[0]}, start, labelMark)
	})
}

func (c *svgCanvas) Write(w io.Writer) error {
	var svg, labelled strings.Builder
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	mended := strings.NewReplacer(gonumImage, sharpImage, gonumFont, fallbackFonts).Replace(svg.String())
	for i, part := range strings.Split(mended, labelMark) {
		if i > 0 {
			labelled.WriteString(c.labels[i-1])
		}
		labelled.WriteString(part)
	}
	_, err := io.WriteString(w, labelled.String())
	return err
}

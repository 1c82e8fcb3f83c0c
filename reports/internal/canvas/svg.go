package canvas

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg/vgsvg"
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

// SVG returns a canvas whose text stays text, for the viewer's fonts to set.
func SVG(page Page, fonts *Fonts) Canvas {
	fonts.viewerSetsText = true
	return svgCanvas{Canvas: vgsvg.New(page.Width, page.Height)}
}

type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) Write(w io.Writer) error {
	var svg strings.Builder
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	_, err := strings.NewReplacer(gonumImage, sharpImage, gonumFont, fallbackFonts).WriteString(w, svg.String())
	return err
}

package canvas

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg/vgsvg"
)

// What gonum writes, and what takes its place. Each has a quotation mark, which
// a user's text never has unescaped.
const (
	// A viewer may lack the one font that gonum names.
	gonumFont = `"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`
	anyFont   = `"font-family:Liberation Sans,Arial,Helvetica,DejaVu Sans,sans-serif;`
	// Gonum calls its PNG a JPEG, and lets a viewer blur it and keep its shape.
	gonumImage = `xlink:href="data:image/jpg;`
	sharpImage = `preserveAspectRatio="none" style="image-rendering:pixelated" xlink:href="data:image/png;`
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
	_, err := strings.NewReplacer(gonumFont, anyFont, gonumImage, sharpImage).WriteString(w, svg.String())
	return err
}

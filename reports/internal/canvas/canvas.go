// Package canvas gives gonum/plot what it needs to write PNG, SVG, PDF and TikZ
// faithfully: text that falls back from font to font, and files whose bytes
// depend on the chart alone.
//
// All formats measure text with the same Fonts, so a chart has one layout. PNG
// fills the outlines of the glyphs, PDF embeds the built-in fonts, SVG
// leaves the text to its viewer, and TikZ to its document. Each format has a file,
// with a function of type Maker.
package canvas

import (
	"io"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/reports/internal/notation"
)

// A Canvas is drawn on, then written.
type Canvas interface {
	vg.CanvasSizer
	// Label sets a line of text.
	Label(label notation.Text, style text.Style, at vg.Point)
	// MostShapes is how many are worth drawing one by one, and not as an image.
	MostShapes() int
	Write(w io.Writer) error
}

// A Page is the size of a canvas.
type Page struct {
	Width, Height vg.Length
	// DPI is the resolution, for a format that has one.
	DPI int
	// Save, if set, stores an image beside a format that cannot hold one, and returns the file's name.
	Save func(ending string, data []byte) (name string, err error)
}

// mostShapes keeps an SVG or a PDF small, and quick to open. A PNG has the same, to look the same.
const mostShapes = 6000

// A Maker returns an empty canvas in one format, which sets text in these fonts.
type Maker func(page Page, fonts *Fonts) Canvas

// cubicControls makes a quadratic curve a cubic one, since PDF and TikZ have no other.
// Its control points lie two thirds of the way from each end to this one.
func cubicControls(start, control, end vg.Point) []vg.Point {
	twoThirds := control.Scale(2.0 / 3)
	return []vg.Point{start.Scale(1.0 / 3).Add(twoThirds), end.Scale(1.0 / 3).Add(twoThirds)}
}

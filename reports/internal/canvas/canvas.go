// Package canvas gives gonum/plot what it needs to write PNG, SVG and PDF
// faithfully: text that falls back from font to font, and files whose bytes
// depend on the chart alone.
//
// All formats measure text with the same Fonts, so a chart has one layout. PNG
// fills the outlines of the glyphs, PDF embeds the built-in fonts, and SVG
// leaves the text to its viewer. Each format has a file, with a function of type
// Maker.
package canvas

import (
	"io"

	"gonum.org/v1/plot/vg"
)

// A Canvas is drawn on, then written.
type Canvas interface {
	vg.CanvasSizer
	Write(w io.Writer) error
}

// A Page is the size of a canvas.
type Page struct {
	Width, Height vg.Length
	// DPI is the resolution, for a format that has one.
	DPI int
}

// A Maker returns an empty canvas in one format, which sets text in these fonts.
type Maker func(page Page, fonts *Fonts) Canvas

package figure

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/notation"
)

// An entry of the legend is a sample, a label and a gap, from left to right.
const (
	legendGap    = 10
	sampleGap    = 4
	sampleLength = 15 // of a line
	sampleRadius = 2.5
	swatchSide   = 8
)

// widerFontShare widens the gap after a long label. A viewer of SVG may set it in
// DejaVu Sans, and TeX in Computer Modern, which take more room than was measured.
const widerFontShare = 0.2

type legendEntry struct {
	label       notation.Text
	isMarker    bool
	sampleWidth vg.Length
	drawSample  func(page draw.Canvas, middle vg.Point)
}

// ExplainLine adds a style of line to the legend.
func (f *Figure) ExplainLine(label notation.Text, style draw.LineStyle) {
	f.explain(label, sampleLength, func(page draw.Canvas, middle vg.Point) {
		page.StrokeLine2(style, middle.X-sampleLength/2.0, middle.Y, middle.X+sampleLength/2.0, middle.Y)
	})
}

// ExplainMarker adds a marker to the legend.
func (f *Figure) ExplainMarker(label notation.Text, style draw.GlyphStyle) {
	style.Radius = sampleRadius
	f.explain(label, 2*sampleRadius, func(page draw.Canvas, middle vg.Point) { page.DrawGlyph(style, middle) })
	f.legend[len(f.legend)-1].isMarker = true
}

// ExplainFill adds a colour to the legend, or several side by side.
func (f *Figure) ExplainFill(label notation.Text, fills ...color.Color) {
	width := vg.Length(len(fills)) * swatchSide
	f.explain(label, width, func(page draw.Canvas, middle vg.Point) {
		for i, fill := range fills {
			corner := middle.Add(vg.Point{X: vg.Length(i)*swatchSide - width/2, Y: -swatchSide / 2})
			page.SetColor(fill)
			page.Fill(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: swatchSide, Y: swatchSide})}.Path())
		}
	})
}

// Explain adds words alone to the legend.
func (f *Figure) Explain(label notation.Text) {
	f.explain(label, -sampleGap, func(draw.Canvas, vg.Point) {})
}

func (f *Figure) explain(label notation.Text, width vg.Length, drawSample func(page draw.Canvas, middle vg.Point)) {
	f.legend = append(f.legend, legendEntry{label: label, sampleWidth: width, drawSample: drawSample})
}

func (f *Figure) legendRowHeight() vg.Length { return f.sizes.small + sampleGap }

func (f *Figure) entryWidth(entry legendEntry) vg.Length {
	return entry.sampleWidth + sampleGap + f.fonts.Width(entry.label, f.sizes.small) + f.gapAfter(entry)
}

func (f *Figure) gapAfter(entry legendEntry) vg.Length {
	return max(legendGap, widerFontShare*f.fonts.Width(entry.label, f.sizes.small))
}

// legendRows breaks the legend into rows of at most this width, where it can. If it needs several,
// the markers start one.
func (f *Figure) legendRows(width vg.Length) [][]legendEntry {
	var rows [][]legendEntry
	var used vg.Length
	var whole vg.Length
	for _, entry := range f.legend {
		whole += f.entryWidth(entry)
	}
	for i, entry := range f.legend {
		needed := f.entryWidth(entry)
		startsMarkers := i > 0 && entry.isMarker && !f.legend[i-1].isMarker
		if rows == nil || whole > width && startsMarkers || used+needed-f.gapAfter(entry) > width {
			rows = append(rows, nil)
			used = 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], entry)
		used += needed
	}
	return rows
}

// drawLegend centres each row at the foot of the page.
func (f *Figure) drawLegend(page draw.Canvas, rows [][]legendEntry) {
	style := f.TextStyle(f.sizes.small, text.XLeft, text.YCenter)
	for i, row := range rows {
		at := vg.Point{
			X: page.Center().X + f.gapAfter(row[len(row)-1])/2, // the gap after the last entry does not show
			Y: margin + f.legendRowHeight()*(vg.Length(len(rows)-i)-0.5),
		}
		for _, entry := range row {
			at.X -= f.entryWidth(entry) / 2
		}
		at.X = max(at.X, margin)
		for _, entry := range row {
			entry.drawSample(page, at.Add(vg.Point{X: entry.sampleWidth / 2}))
			start := at.Add(vg.Point{X: entry.sampleWidth + sampleGap})
			f.label(entry.label, style, start, page.Max.X-start.X)
			at.X += f.entryWidth(entry)
		}
	}
}

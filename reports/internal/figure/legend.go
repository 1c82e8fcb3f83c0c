package figure

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/reports/internal/escape"
)

// An entry of the legend is a sample, a label and a gap, from left to right.
const (
	legendRowHeight = 14
	legendLift      = 3 // of the middle of the lowest row, above the margin
	legendGap       = 12
	sampleRoom      = 20
	sampleMiddle    = 8 // a line reaches as far to each side
	sampleRadius    = 2.5
	swatchWidth     = 12
	swatchHeight    = 8
)

// widerFontShare widens the gap after a long label. A viewer of SVG may set it in
// DejaVu Sans, which takes about a seventh more room than was measured.
const widerFontShare = 0.2

type legendEntry struct {
	label      string
	drawSample func(page draw.Canvas, middle vg.Point)
}

// ExplainLine adds a style of line to the legend.
func (f *Figure) ExplainLine(label string, style draw.LineStyle) {
	f.explain(label, func(page draw.Canvas, middle vg.Point) {
		page.StrokeLine2(style, middle.X-sampleMiddle, middle.Y, middle.X+sampleMiddle, middle.Y)
	})
}

// ExplainMarker adds a marker to the legend.
func (f *Figure) ExplainMarker(label string, style draw.GlyphStyle) {
	style.Radius = sampleRadius
	f.explain(label, func(page draw.Canvas, middle vg.Point) { page.DrawGlyph(style, middle) })
}

// ExplainFill adds a colour to the legend.
func (f *Figure) ExplainFill(label string, fill color.Color) {
	f.explain(label, func(page draw.Canvas, middle vg.Point) {
		half := vg.Point{X: swatchWidth / 2, Y: swatchHeight / 2}
		page.SetColor(fill)
		page.Fill(vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}.Path())
	})
}

func (f *Figure) explain(label string, drawSample func(page draw.Canvas, middle vg.Point)) {
	f.legend = append(f.legend, legendEntry{label: escape.Plain(label), drawSample: drawSample})
}

func (f *Figure) legendStyle() text.Style { return f.TextStyle(SmallText, text.XLeft, text.YCenter) }

func (f *Figure) entryWidth(entry legendEntry) vg.Length {
	return f.legendStyle().Width(entry.label) + sampleRoom + f.gapAfter(entry)
}

func (f *Figure) gapAfter(entry legendEntry) vg.Length {
	return max(legendGap, widerFontShare*f.legendStyle().Width(entry.label))
}

// legendRows breaks the legend into rows of at most this width, where it can.
func (f *Figure) legendRows(width vg.Length) [][]legendEntry {
	var rows [][]legendEntry
	var used vg.Length
	for _, entry := range f.legend {
		needed := f.entryWidth(entry)
		if rows == nil || used+needed > width {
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
	for i, row := range rows {
		at := vg.Point{
			X: page.Center().X + f.gapAfter(row[len(row)-1])/2, // the gap after the last entry does not show
			Y: margin + legendLift + vg.Length(legendRowHeight*(len(rows)-1-i)),
		}
		for _, entry := range row {
			at.X -= f.entryWidth(entry) / 2
		}
		at.X = max(at.X, margin)
		for _, entry := range row {
			entry.drawSample(page, at.Add(vg.Point{X: sampleMiddle}))
			style := Shrink(f.legendStyle(), entry.label, page.Max.X-at.X-sampleRoom)
			page.FillText(style, at.Add(vg.Point{X: sampleRoom}), entry.label)
			at.X += f.entryWidth(entry)
		}
	}
}

package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const lineWidth = 0.7

// Gray runs from black at 0 to white at 0xff.
func Gray(level uint8) color.NRGBA { return color.NRGBA{R: level, G: level, B: level, A: 0xff} }

// White is the colour of the page.
func White() color.NRGBA { return Gray(0xff) }

// RGB reads a colour written as 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// A Palette tells series apart, by their number from 0.
type Palette struct {
	// Mono keeps to shades of gray.
	Mono bool
}

// Color takes the colours of Okabe and Ito in turn, which colour-blind readers
// can tell apart.
func (p Palette) Color(i int) color.NRGBA {
	if p.Mono {
		levels := []uint8{0x00, 0x80, 0x48, 0xa8}
		return Gray(levels[i%len(levels)])
	}
	colors := []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x999999}
	return RGB(colors[i%len(colors)])
}

// Tint is a lighter Color, on which a line still shows.
func (p Palette) Tint(i int) color.NRGBA {
	const whiteness = 0.55
	return mixed(p.Color(i), White(), whiteness)
}

// Marker varies the shape with the colour, for print.
func (p Palette) Marker(i int) draw.GlyphStyle {
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{},
	}
	return draw.GlyphStyle{Color: p.Color(i), Shape: shapes[i%len(shapes)]}
}

// LineStyle is solid for line 0, and then dashed, dotted and both in turn.
func LineStyle(c color.Color, i int) draw.LineStyle {
	dashes := [][]vg.Length{nil, {5, 2}, {1, 1.5}, {6, 2, 1, 2}}
	return draw.LineStyle{Color: c, Width: lineWidth, Dashes: dashes[i%len(dashes)]}
}

// contrasting is black or white, whichever reads better on a background.
func contrasting(background color.NRGBA) color.NRGBA {
	const darkBelow = 0x70
	brightness := (2*int(background.R) + 5*int(background.G) + int(background.B)) / 8 // as the eye weighs them
	if brightness < darkBelow {
		return White()
	}
	return Gray(0)
}

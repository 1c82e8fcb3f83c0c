package figure

import (
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// The sizes of text.
const (
	titleSize = 12
	labelSize = 10 // of axes and subplots
	// SmallText is the size of tick labels and of the legend.
	SmallText = 9
)

// TextStyle is dark text in the figure's fonts.
func (f *Figure) TextStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	style := text.Style{Color: Gray(0x20), XAlign: x, YAlign: y, Handler: f.fonts}
	style.Font.Size = size
	return style
}

// Shrink lowers a style's size until the words are at most so wide.
func Shrink(style text.Style, words string, width vg.Length) text.Style {
	style.Font.Size *= min(1, width/max(style.Width(words), 1))
	return style
}

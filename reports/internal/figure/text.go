package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// SmallText is the size of tick labels and of the legend, on a page of the usual width.
	SmallText = 9
	// narrowInches is the width below which a chart is for one column of two, and has smaller text.
	narrowInches = 4.4
	// lineHeight is a share of the size of the text.
	lineHeight = 1.2
	// mostTitleLines is how many a title takes before it shrinks.
	mostTitleLines = 3
)

// textSizes are in points.
type textSizes struct{ title, label, small vg.Length }

func sizesFor(inches float64) textSizes {
	if inches > 0 && inches < narrowInches {
		return textSizes{title: 9, label: 9, small: 8}
	}
	return textSizes{title: 12, label: 10, small: SmallText}
}

func ink() color.NRGBA { return Gray(0x20) }

// TextStyle is dark text in the figure's fonts.
func (f *Figure) TextStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	style := text.Style{Color: ink(), XAlign: x, YAlign: y, Handler: f.fonts}
	style.Font.Size = size
	return style
}

// Shrink lowers a style's size until the words are at most so wide.
func Shrink(style text.Style, words string, width vg.Length) text.Style {
	style.Font.Size *= min(1, width/max(style.Width(words), 1))
	return style
}

// label sets a text, smaller if it would be wider than its room.
func (f *Figure) label(t notation.Text, style text.Style, at vg.Point, room vg.Length) {
	if len(t) > 0 {
		style.Font.Size *= min(1, room/max(f.fonts.Width(t, style.Font.Size), 1))
		f.file.Label(t, style, at)
	}
}

// wrap breaks a title into lines of about the same width, as few as fit.
func (f *Figure) wrap(title notation.Text, room vg.Length) []notation.Text {
	whole := f.fonts.Width(title, f.sizes.title)
	if whole <= room {
		return slices.DeleteFunc([]notation.Text{title}, func(line notation.Text) bool { return len(line) == 0 })
	}
	const slack = 0.85 // since a line ends at a space
	count := min(int(whole/(slack*room))+1, mostTitleLines)
	var lines []notation.Text
	var used vg.Length
	for _, word := range title.Fields() {
		width := f.fonts.Width(slices.Concat(word, notation.Plain(" ")), f.sizes.title)
		if len(lines) == 0 || len(lines) < count && used+width/2 > whole*vg.Length(len(lines))/vg.Length(count) {
			lines = append(lines, word)
		} else {
			lines[len(lines)-1] = slices.Concat(lines[len(lines)-1], notation.Plain(" "), word)
		}
		used += width
	}
	return lines
}

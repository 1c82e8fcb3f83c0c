package figure

import (
	"image/color"
	"math"

	"github.com/sprague/sprague/reports/internal/notation"
)

// These stand in a Grid for the positions of a loopy game that have no number.
const (
	Won = math.MinInt64 + 1 + iota
	Drawn
	Undecided
)

// A Mark says how one of those is shown.
type Mark struct {
	Letter, Name string
	Color        color.NRGBA
}

// IsMark reports whether a value is one of those.
func IsMark(value int64) bool { return value >= Won && value <= Undecided }

// Mark is in grays and a brown, which no scale of values has, and they differ in lightness too.
func (p Palette) Mark(value int64) Mark {
	switch {
	case value == Drawn:
		return Mark{Letter: "D", Name: "draw", Color: Gray(0xe8)}
	case value == Undecided:
		return Mark{Letter: "?", Name: "not decided", Color: Gray(0x98)}
	case p.Mono:
		return Mark{Letter: "N", Name: wonName, Color: Gray(0x38)}
	}
	return Mark{Letter: "N", Name: wonName, Color: RGB(0x5c4033)}
}

const wonName = "win, of infinite or unknown value"

// explainMarks adds to the legend those that occur.
func (f *Figure) explainMarks(occurs map[int64]bool) {
	for value := int64(Won); value <= Undecided; value++ {
		if mark := f.Mark(value); occurs[value] {
			f.ExplainFill(notation.Plain(mark.Letter+": "+mark.Name), mark.Color)
		}
	}
}

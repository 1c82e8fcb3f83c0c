package figure

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// textWidthInches is the width of the text on letter paper, and the default.
	textWidthInches = 6.5
	// squareSavingInches is taken off that for a square chart, which would be too high.
	squareSavingInches = 0.9
	// defaultAspect is the height of a subplot over its width, unless it has its own.
	defaultAspect = 0.55
	// narrowAspect leaves a chart for one column enough height for its ticks.
	narrowAspect = 0.66

	margin = 5
	// sectionGap lies below the title, above the legend and between subplots.
	sectionGap = 7
	// leastSide keeps a subplot from vanishing on a crowded page.
	leastSide = 10

	// An axis has as many ticks as there is room for, within these bounds.
	leastTicks = 3
	mostTicks  = 12
	// The least space between two tick labels, in sizes of their text.
	xTickGap = 1.8
	yTickGap = 3
)

// A layout is the size of the page, and how it is divided.
type layout struct {
	width, height vg.Length
	title         []notation.Text
	legend        [][]legendEntry
	frames        []frame
	// data covers the insides of all the frames.
	data vg.Rectangle
}

// A frame is the place of a subplot, with what its axes show.
type frame struct {
	inside         vg.Rectangle
	xTicks, yTicks []tick
	// Of subplots with the same axes, only the outer ones label their ticks. The first names the axes of them all.
	labelsX, labelsY, namesAxes bool
	named                       vg.Rectangle
	xOnTop                      bool
}

// rims are the room around the inside of a frame.
type rims struct{ left, right, below, above vg.Length }

// layOut puts the subplots in a grid that is nearly square, and gives the page
// the height at which they have the shape of the first.
func (f *Figure) layOut(title notation.Text) layout {
	columns := int(math.Ceil(math.Sqrt(float64(len(f.subplots)))))
	saving := squareSavingInches * min(f.subplots[0].aspect(), 1) / float64(columns*columns)
	l := layout{width: vg.Length(cmp.Or(f.opt.Width, textWidthInches-saving)) * vg.Inch}
	l.title = f.wrap(title, l.width-2*margin)
	if !f.opt.NoLegend {
		l.legend = f.legendRows(l.width - 2*margin)
	}
	block := func(lines int, size vg.Length) vg.Length {
		return margin + vg.Length(lines)*size + vg.Length(min(lines, 1))*sectionGap
	}
	page := rims{left: margin, right: margin, below: block(len(l.legend), f.legendRowHeight())}
	page.above = block(len(l.title), lineHeight*f.sizes.title)
	if f.colorBar != nil {
		page.right += f.colorBarRoom()
	}
	// The ticks depend on the size of the frames, and that on the labels of the ticks.
	size := vg.Point{X: l.width / vg.Length(columns), Y: l.width / vg.Length(columns)}
	for range 3 {
		l.frames = f.framesFor(size, columns)
		size = f.place(&l, page, columns)
	}
	return l
}

func (f *Figure) sharesAxes() bool {
	first := f.subplots[0]
	return !slices.ContainsFunc(f.subplots, func(s *Subplot) bool {
		return !reflect.DeepEqual(s.X, first.X) || !reflect.DeepEqual(s.Y, first.Y)
	})
}

func (f *Figure) framesFor(size vg.Point, columns int) []frame {
	isShared := f.sharesAxes()
	frames := make([]frame, len(f.subplots))
	for i, s := range f.subplots {
		if s.HideAxes {
			continue
		}
		frames[i] = frame{
			labelsX:   !isShared || i+columns >= len(frames),
			labelsY:   !isShared || i%columns == 0,
			namesAxes: !isShared || i == 0,
			xOnTop:    s.TopDown && len(frames) == 1,
		}
		frames[i].xTicks, frames[i].yTicks = f.ticksFor(s, size)
	}
	return frames
}

// ticksFor gives axes of one scale the same step.
func (f *Figure) ticksFor(s *Subplot, size vg.Point) (x, y []tick) {
	xStep := s.X.step(leastTicks)
	for parts := leastTicks + 1; parts <= mostTicks; parts++ {
		step := s.X.step(parts)
		room := size.X * vg.Length(step/s.X.Length())
		if f.widestLabel(s.X.ticks(step))+xTickGap*f.sizes.small <= room {
			xStep = step
		}
	}
	yStep := s.Y.step(min(max(int(size.Y/(yTickGap*f.sizes.small)), leastTicks), mostTicks))
	if s.hasOneScale() {
		xStep = max(xStep, yStep)
		yStep = xStep
	}
	return s.X.ticks(xStep), s.Y.ticks(yStep)
}

func (f *Figure) widestLabel(ticks []tick) vg.Length {
	var widest vg.Length
	for _, t := range ticks {
		widest = max(widest, f.fonts.Width(t.label, f.sizes.small))
	}
	return widest
}

// rimsOf is the most room that any frame needs. It has the subplots' titles apart.
func (f *Figure) rimsOf(frames []frame, size vg.Length) (all rims, titles vg.Length) {
	for i, s := range f.subplots {
		if s.Title != nil {
			titles = lineHeight*f.sizes.label + labelGap
		}
		if s.HideAxes {
			continue
		}
		all.left = max(all.left, f.yLabelOffset(frames[i])+lineHeight*f.sizes.label)
		height := f.xLabelOffset() + lineHeight*f.sizes.label
		if frames[i].xOnTop {
			all.above = height
		} else {
			all.below = height
		}
		for _, t := range frames[i].xTicks {
			all.right = max(all.right, f.fonts.Width(t.label, f.sizes.small)/2-size*vg.Length(1-s.X.share(t.value)))
		}
	}
	return all, titles
}

// place sets the insides of the frames and the height of the page, and returns the size of an inside.
func (f *Figure) place(l *layout, page rims, columns int) vg.Point {
	rows := (len(f.subplots) + columns - 1) / columns
	axes, titles := f.rimsOf(l.frames, l.width/vg.Length(columns+1))
	gap := vg.Point{X: sectionGap + axes.right, Y: sectionGap + titles}
	if !f.sharesAxes() {
		gap = gap.Add(vg.Point{X: axes.left, Y: axes.below})
	}
	gaps := vg.Point{X: vg.Length(columns-1) * gap.X, Y: vg.Length(rows-1) * gap.Y}
	around := vg.Point{X: page.left + axes.left + page.right, Y: page.below + axes.below + axes.above + titles + page.above}
	if f.colorBar == nil {
		around.X += axes.right
	}

	aspect := vg.Length(f.subplots[0].aspect())
	size := vg.Point{X: max((l.width-around.X-gaps.X)/vg.Length(columns), leastSide)}
	size.Y = size.X * cmp.Or(aspect, defaultAspect)
	if aspect == 0 && l.width < narrowInches*vg.Inch {
		size.Y = size.X * narrowAspect
	}
	l.height = around.Y + gaps.Y + vg.Length(rows)*size.Y
	if f.opt.Height > 0 {
		l.height = vg.Length(f.opt.Height) * vg.Inch
		room := max((l.height-around.Y-gaps.Y)/vg.Length(rows), leastSide)
		if aspect == 0 || room < size.Y {
			size.Y = room
		}
		if aspect > 0 {
			size.X = size.Y / aspect
		}
	}

	all := gaps.Add(vg.Point{X: vg.Length(columns) * size.X, Y: vg.Length(rows) * size.Y})
	spare := vg.Point{X: l.width, Y: l.height}.Sub(around).Sub(all)
	l.data.Min = vg.Point{X: page.left + axes.left, Y: page.below + axes.below}.Add(spare.Scale(0.5))
	l.data.Max = l.data.Min.Add(all)
	for i := range l.frames {
		fromBelow := rows - 1 - i/columns
		pitch := size.Add(gap)
		corner := l.data.Min.Add(vg.Point{X: vg.Length(i%columns) * pitch.X, Y: vg.Length(fromBelow) * pitch.Y})
		l.frames[i].inside = vg.Rectangle{Min: corner, Max: corner.Add(size)}
		l.frames[i].named = l.frames[i].inside
	}
	if f.sharesAxes() {
		l.frames[0].named = l.data
	}
	return size
}

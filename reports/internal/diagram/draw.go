package diagram

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/figure"
)

// Beyond these a drawing cannot be read.
const (
	mostStates  = 60
	mostArrows  = 100
	mostLetters = 1000
)

// ink is the grey of text.
const ink = 0x20

// Lengths are in points at the natural size, and angles in radians.
const (
	labelSize       = 8.5
	stateSize       = 10
	strokeWidth     = 0.7
	innerRadius     = radius - 2.2 // of the second circle of a state that accepts
	arrowheadLength = 5.5
	arrowheadReach  = 2 // to each side

	// The arrows on one side of a state meet it within mostTilt of the level, and portGap apart if they can.
	mostTilt = 0.95
	portGap  = 0.5
	// loopSpread is how far the ends of a loop are from the top of its state.
	loopSpread = 0.4

	captionHeight = 22
	// The page has so much room beside the drawing, for the margins and the title.
	pageMarginX = 20
	pageMarginY = 40
	// Its sides are kept within these, in inches. The least width leaves room for the title and the caption.
	leastWidth  = 4.5
	leastHeight = 2
	mostSide    = 40
)

// Draw writes a picture, at its natural size unless the options give one.
func Draw(w io.Writer, a Automaton, opt figure.Options) error {
	if err := checkSize(a); err != nil {
		return err
	}
	f, err := figure.New(opt)
	if err != nil {
		return err
	}
	style := f.TextStyle(labelSize, text.XCenter, text.YBottom)
	l := newLayout(a, func(line string) float64 { return float64(style.Width(line)) })
	f, err = figure.New(l.withPage(opt))
	if err != nil {
		return err
	}
	subplot := &figure.Subplot{HideAxes: true}
	subplot.AddLayer(func(area figure.Area) error {
		newPen(f, l, area.Canvas).drawAutomaton(a)
		return nil
	})
	f.Add(subplot)
	return f.Write(w, a.Title)
}

func checkSize(a Automaton) error {
	letters := 0
	for _, arrow := range a.Arrows {
		letters += len(arrow.Letters)
	}
	if len(a.Accepts) <= mostStates && len(a.Arrows) <= mostArrows && letters <= mostLetters {
		return nil
	}
	return &grundy.LimitError{Reason: fmt.Sprintf("the automaton has %d states, %d arrows and %d letters on them, "+
		"and a drawing has at most %d, %d and %d: write it as DOT, for Graphviz to lay out",
		len(a.Accepts), len(a.Arrows), letters, mostStates, mostArrows, mostLetters)}
}

// withPage fills in the sides that the options leave open.
func (l *layout) withPage(opt figure.Options) figure.Options {
	const inch = float64(vg.Inch)
	const extraY = pageMarginY + captionHeight
	scale := (cmp.Or(opt.Width, mostSide)*inch - pageMarginX) / l.width
	scale = min(scale, (cmp.Or(opt.Height, mostSide)*inch-extraY)/l.height)
	if opt.Width == 0 && opt.Height == 0 {
		scale = min(scale, 1)
	}
	opt.Width = cmp.Or(opt.Width, min(max((scale*l.width+pageMarginX)/inch, leastWidth), mostSide))
	opt.Height = cmp.Or(opt.Height, min(max((scale*l.height+extraY)/inch, leastHeight), mostSide))
	return opt
}

// A pen draws a layout in the middle of a canvas, as large as fits above the caption.
type pen struct {
	*layout
	figure *figure.Figure
	canvas draw.Canvas
	origin vg.Point
	scale  vg.Length
	// tilts has the angle above the level at which each arrow meets a state.
	tilts map[port]float64
}

// A port is where an arrow meets a state, on its way from or to another slot.
type port struct{ state, other *slot }

func tailOf(route []*slot) port { return port{state: route[0], other: route[1]} }

func headOf(route []*slot) port { return port{state: route[len(route)-1], other: route[len(route)-2]} }

func newPen(f *figure.Figure, l *layout, c draw.Canvas) *pen {
	const mostScale = 1.5 // beyond which the labels would be larger than the title
	room := draw.Crop(c, 0, 0, captionHeight, 0)
	size := point(l.width, l.height)
	p := &pen{layout: l, figure: f, canvas: c, tilts: map[port]float64{}}
	p.scale = min(room.Size().X/size.X, room.Size().Y/size.Y, mostScale)
	p.origin = room.Center().Sub(size.Scale(p.scale / 2))
	type side struct {
		state  *slot
		column int // that it faces
	}
	sides := map[side][]port{}
	for _, route := range l.routes {
		for _, end := range []port{tailOf(route), headOf(route)} {
			own := side{state: end.state, column: end.other.column}
			sides[own] = append(sides[own], end)
		}
	}
	for _, ports := range sides {
		p.spread(ports)
	}
	return p
}

// spread tilts the ports of one side towards where they lead, and then apart.
func (p *pen) spread(ports []port) {
	slices.SortStableFunc(ports, func(a, b port) int { return cmp.Compare(a.other.y, b.other.y) })
	gap := min(portGap, 2*mostTilt/float64(max(len(ports)-1, 1)))
	tilts := make([]float64, len(ports))
	for i, end := range ports {
		run := math.Abs(p.columns[end.other.column].x - p.columns[end.state.column].x)
		lowest := -mostTilt + gap*float64(i)
		highest := mostTilt - gap*float64(len(ports)-1-i)
		if i > 0 {
			lowest = max(lowest, tilts[i-1]+gap)
		}
		tilts[i] = min(max(math.Atan2(end.other.y-end.state.y, run), lowest), highest)
		p.tilts[end] = tilts[i]
	}
}

func point(x, y float64) vg.Point { return vg.Point{X: vg.Length(x), Y: vg.Length(y)} }

func (p *pen) onPage(at vg.Point) vg.Point { return p.origin.Add(at.Scale(p.scale)) }

func (p *pen) middle(s *slot) vg.Point {
	c := p.columns[s.column]
	if s.isTurn { // it keeps to the left, so that its arrow stays out of the column
		return point(c.x-(c.width-s.width)/2, s.y)
	}
	return point(c.x, s.y)
}

func (p *pen) drawAutomaton(a Automaton) {
	p.canvas.SetLineStyle(draw.LineStyle{Color: figure.Gray(ink), Width: strokeWidth * p.scale})
	for _, route := range p.routes {
		p.drawRoute(route)
		p.drawLabel(route[1])
	}
	west := point(-1, 0)
	tip := p.middle(p.states[0]).Add(west.Scale(radius))
	var start vg.Path
	start.Move(p.onPage(tip.Add(west.Scale(startArrow))))
	start.Line(p.onPage(tip.Add(west.Scale(arrowheadLength))))
	p.drawArrow(start, tip, west)
	for number, state := range p.states {
		p.drawCircle(state, radius)
		if a.Accepts[number] {
			p.drawCircle(state, innerRadius)
		}
		style := p.figure.TextStyle(stateSize*p.scale, text.XCenter, text.YCenter)
		p.canvas.FillText(style, p.onPage(p.middle(state)), fmt.Sprint(number))
		if state.label != nil {
			p.drawLoop(state)
		}
	}
	caption := escape.Plain(a.Caption)
	style := figure.Shrink(p.figure.TextStyle(figure.SmallText, text.XCenter, text.YBottom), caption, p.canvas.Size().X)
	p.canvas.FillText(style, vg.Point{X: p.canvas.Center().X, Y: p.canvas.Min.Y}, caption)
}

func (p *pen) drawCircle(state *slot, size vg.Length) {
	middle := p.onPage(p.middle(state))
	var circle vg.Path
	circle.Move(middle.Add(vg.Point{X: size * p.scale}))
	circle.Arc(middle, size*p.scale, 0, 2*math.Pi)
	circle.Close()
	p.canvas.Stroke(circle)
}

// drawLabel fills the top of a slot.
func (p *pen) drawLabel(s *slot) {
	style := p.figure.TextStyle(labelSize*p.scale, text.XCenter, text.YBottom)
	for i, line := range s.label {
		up := s.above - lineHeight*float64(i+1)
		p.canvas.FillText(style, p.onPage(p.middle(s).Add(point(0, up))), line)
	}
}

// drawArrow strokes a path, and adds a head that comes from a direction.
func (p *pen) drawArrow(path vg.Path, tip, back vg.Point) {
	p.canvas.Stroke(path)
	base := tip.Add(back.Scale(arrowheadLength))
	wing := vg.Point{X: -back.Y, Y: back.X}.Scale(arrowheadReach)
	head := []vg.Point{p.onPage(tip), p.onPage(base.Add(wing)), p.onPage(base.Sub(wing))}
	p.canvas.FillPolygon(figure.Gray(ink), head)
}

func (p *pen) drawLoop(state *slot) {
	const reach = 1.3 * loopHeight // of the control points, which a curve stays short of
	out := point(-math.Sin(loopSpread), math.Cos(loopSpread))
	back := point(math.Sin(loopSpread), math.Cos(loopSpread))
	along := func(direction vg.Point, beyond vg.Length) vg.Point {
		return p.onPage(p.middle(state).Add(direction.Scale(radius + beyond)))
	}
	var loop vg.Path
	loop.Move(along(out, 0))
	loop.CubeTo(along(out, reach), along(back, reach), along(back, arrowheadLength))
	p.drawArrow(loop, p.middle(state).Add(back.Scale(radius)), back)
	p.drawLabel(state)
}

// A waypoint is where an arrow passes, and its direction there.
type waypoint struct{ at, heading vg.Point }

// leave gives the way from a state to the side of its column, as if the arrow started there.
func (p *pen) leave(end port) []waypoint {
	const narrowColumn = 3 * radius // in which no label of a loop is in the way
	side := float64(cmp.Compare(end.other.column, end.state.column))
	tilt := p.tilts[end]
	middle := p.middle(end.state)
	heading := point(side*math.Cos(tilt), math.Sin(tilt))
	way := []waypoint{{at: middle.Add(heading.Scale(radius)), heading: heading}}
	width := p.columns[end.state.column].width
	if width > narrowColumn {
		edge := point(side*(width/2+arrowheadLength), (radius+stateGap)*tilt)
		way = append(way, waypoint{at: middle.Add(edge), heading: point(side, 0)})
	}
	return way
}

// pass gives the way of an arrow through a slot: on the level under its label, or round a turn beside it.
func (p *pen) pass(from, s, to *slot) []waypoint {
	half := point(p.columns[s.column].width/2, 0)
	if s.isTurn {
		const sharpness = 0.45 // a short heading makes a tight turn, which shows whose label is beside it
		at := p.middle(s).Sub(point(s.width/2+labelLift, 0))
		return []waypoint{{at: at, heading: point(0, math.Copysign(sharpness, to.y-from.y))}}
	}
	side := vg.Length(cmp.Compare(to.column, from.column))
	heading := vg.Point{X: side}
	return []waypoint{
		{at: p.middle(s).Sub(half.Scale(side)), heading: heading},
		{at: p.middle(s).Add(half.Scale(side)), heading: heading},
	}
}

func (p *pen) drawRoute(route []*slot) {
	way := p.leave(tailOf(route))
	for i := 1; i < len(route)-1; i++ {
		way = append(way, p.pass(route[i-1], route[i], route[i+1])...)
	}
	arrival := p.leave(headOf(route))
	tip := arrival[0]
	arrival[0].at = tip.at.Add(tip.heading.Scale(arrowheadLength))
	for _, w := range slices.Backward(arrival) {
		way = append(way, waypoint{at: w.at, heading: w.heading.Scale(-1)})
	}
	var path vg.Path
	path.Move(p.onPage(way[0].at))
	for i, to := range way[1:] {
		from := way[i]
		reach := max(to.at.X-from.at.X, from.at.X-to.at.X) / 2
		out := from.at.Add(from.heading.Scale(reach))
		in := to.at.Sub(to.heading.Scale(reach))
		path.CubeTo(p.onPage(out), p.onPage(in), p.onPage(to.at))
	}
	p.drawArrow(path, tip.at, tip.heading)
}

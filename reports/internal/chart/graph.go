package chart

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// Nodes are placed at least one unit apart, and these lengths are in such units.
const (
	nodeRoom   = 0.5 // on each side of a node
	curveRoom  = 0.1 // on each side of the middle of an arrow
	labelWidth = 0.55
	labelSize  = 0.3
	// mostBend is how far a long arrow is pulled aside, as a share of its length.
	mostBend = 0.45
	// leastReturnBend keeps an arrow apart from one that comes back.
	leastReturnBend = 0.25
	// largestPlacedHeap is how far pairs stand at their coordinates. Beyond it
	// their labels would be too small.
	largestPlacedHeap = 12
)

const (
	// A node's box reaches so far beyond its label to each side, and so far above
	// and below its middle, as shares of the font's size.
	boxPadding        = 0.4
	boxHalfHeight     = 0.8
	twoRowsHalfHeight = 1.2

	// These are in points.
	winningMoveWidth = 1.1
	otherMoveWidth   = 0.5
	arrowheadLength  = 5
	arrowheadReach   = 1.8 // to each side
)

// graphChart shows the moves from a position. WriteGraph draws it.
func graphChart() Kind {
	return Kind{
		Name:  "graph",
		sizes: []int64{10, 3, 2}, // a few dozen nodes at most
	}
}

// GraphTitle names the game and the position that the first node holds.
func GraphTitle(g *grundy.Game, nodes []grundy.Node) string {
	return fmt.Sprintf("%s: the moves from %s%s", phrase.GameName(g), grundy.SumText(nodes[0].Sum), phrase.UnderPlay(g))
}

// WriteGraph draws the moves between nodes, with the losing positions and the
// winning moves marked.
func WriteGraph(w io.Writer, title string, nodes []grundy.Node, opt figure.Options) error {
	f, err := figure.New(opt)
	if err != nil {
		return err
	}
	g := moveGraph{
		figure:      f,
		nodes:       nodes,
		places:      placeNodes(nodes),
		losingFill:  figure.RGB(0xffc9a8),
		winningMove: draw.LineStyle{Color: f.Color(0), Width: winningMoveWidth},
		otherMove:   draw.LineStyle{Color: figure.Gray(0xb0), Width: otherMoveWidth},
	}
	if f.Mono {
		g.losingFill = figure.Gray(0xc8)
	}
	f.ExplainFill(notation.Plain("losing position"), g.losingFill)
	f.ExplainLine(notation.Plain("winning move"), g.winningMove)
	f.ExplainLine(notation.Plain("other move"), g.otherMove)
	if g.hasValues() {
		f.Explain(notation.Plain("below each position, its value"))
	}
	subplot := g.subplot()
	subplot.AddLayer(g.draw)
	f.Add(subplot)
	return f.Write(w, title)
}

type moveGraph struct {
	figure                 *figure.Figure
	nodes                  []grundy.Node
	places                 []place
	losingFill             color.Color
	winningMove, otherMove draw.LineStyle
}

type place struct{ x, y float64 }

// placeNodes puts small pairs at their coordinates. It puts other nodes in
// columns, by the longest play that leads to them.
func placeNodes(nodes []grundy.Node) []place {
	places := make([]place, len(nodes))
	if allSmallPairs(nodes) {
		for i, node := range nodes {
			places[i] = place{x: float64(node.Sum[0][0]), y: float64(node.Sum[0][1])}
		}
		return places
	}
	depths := longestPlays(nodes)
	if slices.Max(depths) >= len(nodes) { // play goes round
		depths = shortestPlays(nodes)
	}
	columns := map[int][]int{}
	for i, depth := range depths {
		columns[depth] = append(columns[depth], i)
	}
	for depth, column := range columns {
		top := float64(len(column)-1) / 2
		for row, i := range column {
			places[i] = place{x: float64(depth), y: top - float64(row)}
		}
	}
	return places
}

func allSmallPairs(nodes []grundy.Node) bool {
	for _, node := range nodes {
		if len(node.Sum) != 1 || len(node.Sum[0]) != 2 || slices.Max(node.Sum[0]) > largestPlacedHeap {
			return false
		}
	}
	return true
}

// longestPlays counts the most moves that lead to each node. No play has more
// moves than there are nodes, so that many rounds are enough.
func longestPlays(nodes []grundy.Node) []int {
	depths := make([]int, len(nodes))
	for range nodes {
		for from, node := range nodes {
			for _, to := range node.Next {
				depths[to] = max(depths[to], depths[from]+1)
			}
		}
	}
	return depths
}

// shortestPlays counts the fewest moves that lead to each node, which come in the order in which play meets them.
func shortestPlays(nodes []grundy.Node) []int {
	depths := make([]int, len(nodes))
	for from, node := range nodes {
		for _, to := range node.Next {
			if to > 0 && depths[to] == 0 {
				depths[to] = depths[from] + 1
			}
		}
	}
	return depths
}

// bend is how far an arrow is pulled aside, so that it misses the nodes between
// its ends. Winning moves bend one way, and the others the other way.
func (g moveGraph) bend(from, to int) float64 {
	length := math.Hypot(g.places[from].x-g.places[to].x, g.places[from].y-g.places[to].y)
	share := mostBend * min(length-1, 1)
	if slices.Contains(g.nodes[to].Next, from) { // the two arrows bend apart
		return max(share, leastReturnBend)
	}
	if g.nodes[to].Losing {
		return share
	}
	return -share
}

// subplot has room for all nodes and arrows, which bend as planned only if both axes have one scale.
func (g moveGraph) subplot() *figure.Subplot {
	subplot := &figure.Subplot{HideAxes: true, EqualScale: true, X: figure.Axis{Tight: true}, Y: figure.Axis{Tight: true}}
	include := func(x, y, room float64) {
		subplot.X.Include(x-room, x+room)
		subplot.Y.Include(y-room, y+room)
	}
	for from, node := range g.nodes {
		a := g.places[from]
		include(a.x, a.y, nodeRoom)
		for _, to := range node.Next {
			b := g.places[to]
			bend := g.bend(from, to)
			include((a.x+b.x+bend*(a.y-b.y))/2, (a.y+b.y+bend*(b.x-a.x))/2, curveRoom)
		}
	}
	return subplot
}

// draw puts the winning moves over the others, and the nodes over both.
func (g moveGraph) draw(a figure.Area) error {
	style := g.labelStyle(a)
	boxes := make([]vg.Rectangle, len(g.nodes))
	for i, node := range g.nodes {
		middle := a.At(g.places[i].x, g.places[i].y)
		half := vg.Point{
			X: style.Width(grundy.SumText(node.Sum))/2 + boxPadding*style.Font.Size,
			Y: boxHalfHeight * style.Font.Size,
		}
		if g.hasValues() {
			half.X = max(half.X, style.Width(node.Symbol())/2+boxPadding*style.Font.Size)
			half.Y = twoRowsHalfHeight * style.Font.Size
		}
		boxes[i] = vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
	}
	drawMoves := func(winning bool, style draw.LineStyle) {
		for from, node := range g.nodes {
			for _, to := range node.Next {
				switch {
				case g.nodes[to].Losing != winning:
				case to == from:
					drawLoop(a.Canvas, style, boxes[from])
				default:
					drawArrow(a.Canvas, style, boxes[from], boxes[to], g.bend(from, to))
				}
			}
		}
	}
	drawMoves(false, g.otherMove)
	drawMoves(true, g.winningMove)
	for i, node := range g.nodes {
		a.SetColor(figure.White())
		if node.Losing {
			a.SetColor(g.losingFill)
		}
		a.Fill(boxes[i].Path())
		a.SetLineStyle(figure.LineStyle(figure.Gray(0x40), 0))
		a.Stroke(boxes[i].Path())
		middle := a.At(g.places[i].x, g.places[i].y)
		if !g.hasValues() {
			a.FillText(style, middle, grundy.SumText(node.Sum))
			continue
		}
		row := vg.Point{Y: boxes[i].Size().Y / 4}
		a.StrokeLine2(g.otherMove, boxes[i].Min.X, middle.Y, boxes[i].Max.X, middle.Y)
		a.FillText(style, middle.Add(row), grundy.SumText(node.Sum))
		valueStyle := style
		valueStyle.Color = g.winningMove.Color
		a.FillText(valueStyle, middle.Sub(row), node.Symbol())
	}
	return nil
}

// hasValues is false for a misère sum that was searched whole.
func (g moveGraph) hasValues() bool {
	lacksValue := func(node grundy.Node) bool { return node.Grundy == grundy.Unknown && node.Infinite == nil }
	return !slices.ContainsFunc(g.nodes, lacksValue)
}

// labelStyle is the largest at which every label leaves room for arrows.
func (g moveGraph) labelStyle(a figure.Area) text.Style {
	style := g.figure.TextStyle(figure.SmallText, text.XCenter, text.YCenter)
	for _, node := range g.nodes {
		for _, label := range []string{grundy.SumText(node.Sum), node.Symbol()} {
			style = figure.Shrink(style, label, labelWidth*a.Size().X/vg.Length(a.XAxis.Length()))
		}
	}
	style.Font.Size = min(style.Font.Size, labelSize*a.Size().Y/vg.Length(a.YAxis.Length()))
	return style
}

// drawArrow joins two boxes by a quadratic curve, whose control point lies aside
// by a share of its length. Its tip touches the second box.
func drawArrow(c draw.Canvas, style draw.LineStyle, from, to vg.Rectangle, bend float64) {
	const tiny = 1e-9 // in place of a divisor of 0
	start := from.Min.Add(from.Max).Scale(0.5)
	end := to.Min.Add(to.Max).Scale(0.5)
	aside := vg.Point{X: start.Y - end.Y, Y: end.X - start.X}.Scale(vg.Length(bend))
	control := start.Add(end).Scale(0.5).Add(aside)

	back := control.Sub(end) // the direction from which the arrow arrives
	back = back.Scale(1 / max(vg.Length(math.Hypot(float64(back.X), float64(back.Y))), tiny))
	toSide := to.Size().X / 2 / max(back.X, -back.X, tiny)
	toTop := to.Size().Y / 2 / max(back.Y, -back.Y, tiny)
	tip := end.Add(back.Scale(min(toSide, toTop)))
	base := tip.Add(back.Scale(arrowheadLength))
	wing := vg.Point{X: -back.Y, Y: back.X}.Scale(arrowheadReach)

	var curve vg.Path
	curve.Move(start)
	curve.QuadTo(control, base)
	c.SetLineStyle(style)
	c.Stroke(curve)
	c.FillPolygon(style.Color, []vg.Point{tip, base.Add(wing), base.Sub(wing)})
}

// drawLoop is a move that changes nothing: a ring on a corner of the box, which covers a part of it.
func drawLoop(c draw.Canvas, style draw.LineStyle, box vg.Rectangle) {
	radius := box.Size().Y / 4
	var ring vg.Path
	ring.Move(box.Max.Add(vg.Point{X: radius}))
	ring.Arc(box.Max, radius, 0, 2*math.Pi)
	c.SetLineStyle(style)
	c.Stroke(ring)
}

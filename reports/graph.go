package reports

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// WriteGraph draws the moves between nodes, with the losing positions and the
// winning moves marked. Beside the formats of a chart, it writes DOT.
func WriteGraph(w io.Writer, g *grundy.Game, nodes []grundy.Node, opt ChartOptions) error {
	if len(nodes) == 0 {
		return errors.New("a graph needs the nodes that Solver.Graph gives")
	}
	title := fmt.Sprintf("%s: the moves from %s%s", phrase.GameName(g), phrase.Sum(nodes[0].Sum), phrase.UnderPlay(g))
	if opt.Format == DOT {
		return writeDOT(w, cmp.Or(opt.Title, title), nodes)
	}
	f, err := newFigure(opt)
	if err != nil {
		return err
	}
	places := placeNodes(nodes)
	p := &panel{bare: true}
	for _, at := range places {
		p.x, p.y = p.x.union(axis{min: at[0] - 0.5, max: at[0] + 0.5}), p.y.union(axis{min: at[1] - 0.5, max: at[1] + 0.5})
	}
	// Winning moves bend one way and the others the other, the more the longer they are.
	bend := func(i, j int) float64 {
		share := 0.45 * min(math.Hypot(places[i][0]-places[j][0], places[i][1]-places[j][1])-1, 1)
		if nodes[j].Losing {
			return share
		}
		return -share
	}
	for i, n := range nodes {
		for _, j := range n.Next {
			a, b := places[i], places[j]
			x, y := (a[0]+b[0]+bend(i, j)*(a[1]-b[1]))/2, (a[1]+b[1]+bend(i, j)*(b[0]-a[0]))/2
			p.x, p.y = p.x.union(axis{min: x - 0.1, max: x + 0.1}), p.y.union(axis{min: y - 0.1, max: y + 0.1})
		}
	}
	if lack := 0.4*(p.x.max-p.x.min) - (p.y.max - p.y.min); lack > 0 { // the arrows are drawn to one scale
		p.y.min, p.y.max = p.y.min-lack/2, p.y.max+lack/2
	}
	p.square()
	plain, winning := pen(gray(0xb0), 0), draw.LineStyle{Color: f.ink(0), Width: 1.1}
	lost := rgb(0xffc9a8)
	if plain.Width = 0.5; f.Mono {
		lost = gray(0xc8)
	}
	f.areaKey("losing position", lost)
	f.lineKey("winning move", winning)
	f.lineKey("other move", plain)
	p.layers = append(p.layers, func(v view) error {
		label := f.style(9, text.XCenter, text.YCenter)
		for _, n := range nodes {
			label = fitted(label, phrase.Sum(n.Sum), 0.55*v.Size().X/vg.Length(p.x.max-p.x.min))
		}
		label.Font.Size = min(label.Font.Size, 0.5*v.Size().Y/vg.Length(p.y.max-p.y.min))
		box := func(i int) vg.Rectangle {
			at, half := v.at(places[i][0], places[i][1]), vg.Point{X: label.Width(phrase.Sum(nodes[i].Sum))/2 + 0.4*label.Font.Size, Y: 0.8 * label.Font.Size}
			return vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
		}
		for _, wins := range []bool{false, true} {
			for i, n := range nodes {
				for _, j := range n.Next {
					if nodes[j].Losing && wins {
						arrow(v.Canvas, winning, box(i), box(j), bend(i, j))
					} else if !nodes[j].Losing && !wins {
						arrow(v.Canvas, plain, box(i), box(j), bend(i, j))
					}
				}
			}
		}
		for i, n := range nodes {
			if v.SetColor(gray(0xff)); n.Losing {
				v.SetColor(lost)
			}
			v.Fill(box(i).Path())
			v.SetLineStyle(pen(gray(0x40), 0))
			v.Stroke(box(i).Path())
			v.FillText(label, v.at(places[i][0], places[i][1]), phrase.Sum(n.Sum))
		}
		return nil
	})
	f.panels = []*panel{p}
	return f.write(w, title)
}

// placeNodes puts pairs at their coordinates, and other nodes in columns by
// the longest play that leads to them.
func placeNodes(nodes []grundy.Node) [][2]float64 {
	places, depths := make([][2]float64, len(nodes)), make([]int, len(nodes))
	pairs := !slices.ContainsFunc(nodes, func(n grundy.Node) bool { return len(n.Sum) != 1 || len(n.Sum[0]) != 2 || slices.Max(n.Sum[0]) > 12 })
	for range nodes {
		for i, n := range nodes {
			for _, j := range n.Next {
				depths[j] = max(depths[j], depths[i]+1)
			}
		}
	}
	for i, n := range nodes {
		places[i][0] = float64(depths[i])
		for j, depth := range depths {
			if depth == depths[i] {
				places[i][1] += float64(cmp.Compare(j, i)) / 2
			}
		}
		if pairs {
			places[i] = [2]float64{float64(n.Sum[0][0]), float64(n.Sum[0][1])}
		}
	}
	return places
}

// arrow joins two boxes by a curve that bends aside by a share of its length.
func arrow(c draw.Canvas, style draw.LineStyle, from, to vg.Rectangle, bend float64) {
	a, b := from.Min.Add(from.Max).Scale(0.5), to.Min.Add(to.Max).Scale(0.5)
	pull := a.Add(b).Scale(0.5).Add(vg.Point{X: a.Y - b.Y, Y: b.X - a.X}.Scale(vg.Length(bend)))
	back := pull.Sub(b)
	back = back.Scale(1 / max(vg.Length(math.Hypot(float64(back.X), float64(back.Y))), 1e-9))
	tip := b.Add(back.Scale(min(to.Size().X/2/max(back.X, -back.X, 1e-9), to.Size().Y/2/max(back.Y, -back.Y, 1e-9))))
	base, side := tip.Add(back.Scale(5)), vg.Point{X: -back.Y, Y: back.X}.Scale(1.8)
	var curve vg.Path
	curve.Move(a)
	curve.QuadTo(pull, base)
	c.SetLineStyle(style)
	c.Stroke(curve)
	c.FillPolygon(style.Color, []vg.Point{tip, base.Add(side), base.Sub(side)})
}

func writeDOT(w io.Writer, title string, nodes []grundy.Node) error {
	var b strings.Builder
	title = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(escape.Plain(title))
	fmt.Fprintf(&b, "digraph moves {\n  label=\"%s\";\n  labelloc=t;\n  node [shape=box];\n  edge [color=gray60];\n", title)
	for i, n := range nodes {
		fmt.Fprintf(&b, "  n%d [label=%q%s];\n", i, phrase.Sum(n.Sum), map[bool]string{true: `, style=filled, fillcolor="#ffc9a8"`}[n.Losing])
		for _, j := range n.Next {
			fmt.Fprintf(&b, "  n%d -> n%d%s;\n", i, j, map[bool]string{true: ` [color="#0072b2", penwidth=2]`}[nodes[j].Losing])
		}
	}
	_, err := io.WriteString(w, b.String()+"}\n")
	return err
}

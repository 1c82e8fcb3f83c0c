package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is not drawn if its Y is NaN. Its Color counts only under a ColorScale.
type Point struct {
	X, Y  float64
	Color int64
}

// Points can be run more than once.
type Points func(yield func(Point)) error

// A Scatter is some points, which are markers, filled cells or a shading, as their number suits.
type Scatter struct {
	Points Points
	Marker draw.GlyphStyle
	// Colors, if set, takes the place of the marker's colour.
	Colors *ColorScale
	// Crowd is the number of points on the subplot, if others share it.
	Crowd int
}

const (
	// Points fill a lattice if they have such a share of its cells, and it has at least so many each way.
	denseShare    = 0.1
	leastDenseRow = 25
)

// FillsLattice reports whether so many points are drawn as the cells of a subplot.
func (f *Figure) FillsLattice(s *Subplot, count int) bool {
	return fillsLattice(s.X.finished(f.opt.LogX), s.Y.finished(f.opt.LogY), s.EqualScale, count)
}

func fillsLattice(x, y Axis, isEqual bool, count int) bool {
	isLattice := isEqual && x.isLattice() && y.isLattice() && min(x.Length(), y.Length()) >= leastDenseRow
	return isLattice && float64(count) >= denseShare*x.Length()*y.Length()
}

// AddTo makes the points a layer.
func (sc Scatter) AddTo(s *Subplot) {
	s.AddLayer(func(a Area) error {
		var shapes []Point
		count := 0
		err := sc.Points(func(p Point) {
			if !a.Contains(a.At(p.X, p.Y)) {
				return
			}
			count++
			if count <= a.mostShapes {
				shapes = append(shapes, p)
			}
		})
		crowd := max(count, sc.Crowd)
		isDense := fillsLattice(a.XAxis, a.YAxis, s.EqualScale, crowd)
		radius := markerRadius(a, crowd)
		switch {
		case err != nil:
			return err
		case crowd > a.mostShapes && isDense:
			return sc.shade(a, 0)
		case crowd > a.mostShapes:
			return sc.shade(a, 2*radius)
		case isDense:
			sc.fillCells(a, shapes)
			return nil
		}
		for _, p := range shapes {
			a.DrawGlyphNoClip(draw.GlyphStyle{Color: sc.color(p), Shape: sc.Marker.Shape, Radius: radius}, a.At(p.X, p.Y))
		}
		return nil
	})
}

func (sc Scatter) color(p Point) color.NRGBA {
	if sc.Colors != nil {
		return sc.Colors.color(p.Color)
	}
	return color.NRGBAModel.Convert(sc.Marker.Color).(color.NRGBA)
}

// fillCells makes one path of the cells that follow each other in one colour, so that no seam shows.
func (sc Scatter) fillCells(a Area, points []Point) {
	var path vg.Path
	for i, p := range points {
		path = append(path, vg.Rectangle{Min: a.At(p.X-0.5, p.Y-0.5), Max: a.At(p.X+0.5, p.Y+0.5)}.Path()...)
		if i+1 == len(points) || sc.color(points[i+1]) != sc.color(p) {
			a.SetColor(sc.color(p))
			a.Fill(path)
			path = nil
		}
	}
}

// markerRadius lets neighbours nearly touch. Where x is crowded it lets them
// overlap instead, so that all of them together cover about the same area.
func markerRadius(a Area, count int) vg.Length {
	const (
		leastRadius, mostRadius = 0.45, 3
		nearlyTouching          = 0.45 // as a share of the step from x to x + 1
		// The markers cover one disc of this share of the width, less a part for the slack,
		// which keeps a few points from being huge.
		totalRadius, slack = 0.075, 100
	)
	step := a.Size().X / vg.Length(a.XAxis.Max-a.XAxis.Min)
	shared := a.Size().X * vg.Length(totalRadius/math.Sqrt(float64(count+slack)))
	return min(max(nearlyTouching*step, shared, leastRadius), mostRadius)
}

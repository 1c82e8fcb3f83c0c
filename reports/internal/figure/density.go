package figure

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	// faintest is the opacity of a lone point among crowded ones.
	faintest = 0.3
	// crowded is the cover from which the darkest pixel is not simply one with points.
	crowded = 6
	// leastFootprint is the side of a point that still shows in print.
	leastFootprint = 0.7
)

// A cover has, for each pixel, how many points lie over it. A point is a rectangle, which may cover
// part of a pixel. On a lattice its sides are whole steps, so that a full lattice covers evenly.
type cover struct {
	width, height int
	// amounts has differences, both across and down, until they are added up.
	amounts []float64
}

// add takes a rectangle in pixels.
func (c *cover) add(left, top, right, bottom float64) {
	c.addQuadrant(left, top, 1)
	c.addQuadrant(right, top, -1)
	c.addQuadrant(left, bottom, -1)
	c.addQuadrant(right, bottom, 1)
}

// addQuadrant covers all that lies to the right of a point and below it.
func (c *cover) addQuadrant(x, y, amount float64) {
	column, across := math.Modf(min(max(x, 0), float64(c.width)))
	row, down := math.Modf(min(max(y, 0), float64(c.height)))
	i := int(row)*c.stride() + int(column)
	c.amounts[i] += amount * (1 - across) * (1 - down)
	c.amounts[i+1] += amount * across * (1 - down)
	c.amounts[i+c.stride()] += amount * (1 - across) * down
	c.amounts[i+c.stride()+1] += amount * across * down
}

// stride leaves room for a corner on the far edge.
func (c *cover) stride() int { return c.width + 2 }

func (c *cover) addUp() {
	for start := 0; start < len(c.amounts); start += c.stride() {
		var sum float64
		for i := start; i < start+c.stride(); i++ {
			sum += c.amounts[i]
			c.amounts[i] = sum
			if start > 0 {
				c.amounts[i] += c.amounts[i-c.stride()]
			}
		}
	}
}

// footprint is the side of a point, in pixels along an axis of so many: at least some, in whole steps of a lattice.
func footprint(axis Axis, pixels int, least float64) float64 {
	const coarse = 4 // times the least, from which rows of points are better seen apart
	step := float64(pixels) / axis.Length()
	if !axis.isLattice() || least > 0 && step > coarse*least {
		return least
	}
	return step * max(math.Ceil(least/step), 1)
}

// shade draws the points as an image, darker where more of them lie. With a side of 0, each fills its cell.
func (sc Scatter) shade(a Area, side vg.Length) error {
	width, height := a.pixels()
	c := cover{width: width, height: height}
	c.amounts = make([]float64, c.stride()*(height+2))
	perPoint := float64(width) / float64(a.Size().X)
	across, down := footprint(a.XAxis, width, float64(side)*perPoint), footprint(a.YAxis, height, float64(side)*perPoint)
	if side == 0 && across < leastFootprint*perPoint {
		return sc.shade(a, leastFootprint)
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	err := sc.Points(func(p Point) {
		x, y := a.XAxis.share(p.X), 1-a.YAxis.share(p.Y)
		if !(x >= 0 && x <= 1 && y >= 0 && y <= 1) { // as for NaN
			return
		}
		left, top := x*float64(width)-across/2, y*float64(height)-down/2
		c.add(left, top, left+across, top+down)
		if sc.Colors != nil {
			paint(img, image.Rect(int(left), int(top), int(left+across)+1, int(top+down)+1), sc.color(p))
		}
	})
	c.addUp()
	most := slices.Max(c.amounts)
	for i := range width * height {
		x, y := i%width, i/width
		amount := c.amounts[y*c.stride()+x]
		fill, opacity := img.NRGBAAt(x, y), min(amount, 1)
		if sc.Colors == nil {
			fill, opacity = shaded(sc.color(Point{}), amount, most)
		}
		fill.A = uint8(math.Round(max(opacity, 0) * math.MaxUint8))
		if fill.A == 0 {
			fill = color.NRGBA{} // which compresses
		}
		img.SetNRGBA(x, y, fill)
	}
	a.DrawImage(a.Rectangle, img)
	return err
}

// shaded grows more opaque with the root of the amount, and at the end darker.
func shaded(fill color.NRGBA, amount, most float64) (color.NRGBA, float64) {
	const opaqueFrom, darkest = 0.75, 0.6
	switch {
	case most < crowded:
		return fill, min(amount, 1)
	case amount <= 1:
		return fill, faintest * amount
	}
	level := math.Sqrt((amount - 1) / (most - 1))
	darkness := darkest * max(level-opaqueFrom, 0) / (1 - opaqueFrom)
	return mixed(fill, Gray(0), darkness), min(faintest+(1-faintest)*level/opaqueFrom, 1)
}

func paint(img *image.NRGBA, r image.Rectangle, fill color.NRGBA) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			img.SetNRGBA(x, y, fill)
		}
	}
}

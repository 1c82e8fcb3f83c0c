package figure

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostMarkers is how many points are drawn as shapes. More become an image, as
// they would make an SVG or a PDF large and slow to open.
const mostMarkers = 6000

// Points yields pairs of coordinates, and can be run more than once. A point
// whose y is NaN is not drawn.
type Points func(yield func(x, y float64)) error

// Scatter is a layer of markers, as large as their number allows.
func Scatter(points Points, style draw.GlyphStyle) Layer {
	return func(a Area) error {
		var visible []vg.Point
		count := 0
		err := points(func(x, y float64) {
			at := a.At(x, y)
			if !a.Contains(at) {
				return
			}
			count++
			if count <= mostMarkers {
				visible = append(visible, at)
			}
		})
		if err != nil {
			return err
		}
		style.Radius = markerRadius(a, count)
		if count > mostMarkers {
			return rasterize(a, points, style)
		}
		for _, at := range visible {
			a.DrawGlyphNoClip(style, at)
		}
		return nil
	}
}

// markerRadius lets neighbours nearly touch. Where x is crowded it lets them
// overlap instead, so that all of them together cover about the same area.
func markerRadius(a Area, count int) vg.Length {
	const (
		leastRadius, mostRadius = 0.45, 3
		nearlyTouching          = 0.45 // as a share of the step from x to x + 1
		// The markers cover one disc of this radius, less a share for the slack,
		// which keeps a few points from being huge.
		totalRadius, slack = 22, 100
		// With more points than this for each x, they fill a region. There they
		// may not overlap, or the region would lose its pattern.
		filledAbove       = 20
		leastFilledRadius = 0.3
	)
	step := a.Size().X / vg.Length(a.XAxis.Length())
	shared := vg.Length(totalRadius / math.Sqrt(float64(count+slack)))
	radius := min(max(nearlyTouching*step, shared, leastRadius), mostRadius)
	if count > filledAbove*int(a.XAxis.Length()) {
		return min(radius, max(step/2, leastFilledRadius))
	}
	return radius
}

// rasterize draws the points as discs in an image, once for each pixel that has any.
func rasterize(a Area, points Points, style draw.GlyphStyle) error {
	width, height := a.pixels()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	drawn := make([]bool, (width+1)*(height+1)) // a point may lie on the far edge
	pixelsPerPoint := float64(width) / float64(a.Size().X)
	radius := float64(style.Radius) * pixelsPerPoint
	fill := color.NRGBAModel.Convert(style.Color).(color.NRGBA)
	err := points(func(x, y float64) {
		at := a.At(x, y)
		if !a.Contains(at) {
			return
		}
		column := int(float64(at.X-a.Min.X) * pixelsPerPoint)
		row := int(float64((a.Max.Y-at.Y)/a.Size().Y) * float64(height))
		pixel := row*(width+1) + column
		if !drawn[pixel] {
			drawn[pixel] = true
			fillDisc(img, column, row, radius, fill)
		}
	})
	a.DrawImage(a.Rectangle, img)
	return err
}

func fillDisc(img *image.NRGBA, column, row int, radius float64, fill color.NRGBA) {
	for dy := -int(radius); dy <= int(radius); dy++ {
		reach := int(math.Sqrt(radius*radius - float64(dy*dy)))
		for dx := -reach; dx <= reach; dx++ {
			img.SetNRGBA(column+dx, row+dy, fill)
		}
	}
}

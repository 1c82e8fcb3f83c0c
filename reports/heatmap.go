package reports

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A grid yields values by their column and row, counted from 0.
type grid func(yield func(column, row, value int64)) error

// cellAxis is a range whose values are the middles of cells.
func cellAxis(r grundy.Range) axis {
	return axis{label: escape.Plain(r.Name), min: float64(r.Min) - 0.5, max: float64(r.Max) + 0.5}
}

// addGrid adds a panel of coloured cells. Where a pixel holds several cells it
// shows one of them, and a losing one if it can.
func (f *figure) addGrid(title string, x, y grundy.Range, cells grid) *panel {
	p := &panel{title: title, x: cellAxis(x), y: cellAxis(y)}
	p.square()
	columns, rows := x.Max-x.Min+1, y.Max-y.Min+1
	p.layers = append(p.layers, func(v view) error {
		width, height := f.pixels(v)
		across, up := min(columns, int64(width), 1100), min(rows, int64(height), 1100)
		values := make([]int64, across*up) // one more than each, so that 0 is a gap
		err := cells(func(column, row, value int64) {
			if at := &values[row*up/rows*across+column*across/columns]; *at != 1 || !f.scale.losing {
				*at = value + 1
			}
		})
		// Viewers blur an image as they enlarge it, so it is enlarged here.
		wide, high := max(int64(width)/across, 1), max(int64(height)/up, 1)
		img := image.NewNRGBA(image.Rect(0, 0, int(across*wide), int(up*high)))
		for i, value := range values {
			column, row, ink := int64(i)%across, int64(i)/across, f.scale.color(value-1)
			if !p.down {
				row = up - 1 - row
			}
			for j := range wide * high {
				img.SetNRGBA(int(column*wide+j%wide), int(row*high+j/wide), ink)
			}
		}
		v.DrawImage(v.Rectangle, img)
		cell := vg.Point{X: v.Size().X / vg.Length(columns), Y: v.Size().Y / vg.Length(rows)}
		style := fitted(f.style(min(0.7*cell.Y, 10), text.XCenter, text.YCenter), number(f.scale.top), 0.8*cell.X)
		for i, value := range values {
			if value == 0 || style.Font.Size < 5.5 {
				continue
			}
			ink := f.scale.color(value - 1)
			if style.Color = gray(0); 2*int(ink.R)+5*int(ink.G)+int(ink.B) < 8*0x70 {
				style.Color = gray(0xff)
			}
			v.FillText(style, v.at(float64(x.Min+int64(i)%across), float64(y.Min+int64(i)/across)), number(value-1))
		}
		return err
	})
	f.panels = append(f.panels, p)
	return p
}

// valueScale gives all the series one scale of colours.
func (f *figure) valueScale(series []Series) error {
	top, err := largest(series)
	f.scale = &colorScale{label: "value", top: top, mono: f.Mono, losing: series[0].Table.Content != grundy.Remoteness}
	if f.scale.losing {
		f.areaKey("value 0: the player to move loses", f.scale.color(0))
	}
	return err
}

func panelTitle(series []Series, s Series) string {
	if len(series) == 1 {
		return ""
	}
	return s.Label
}

// plane is the cells of a table in two of its coordinates.
func plane(t *grundy.Table, x, y int, keep func(grundy.Position) bool) grid {
	return func(yield func(column, row, value int64)) error {
		return t.Each(func(p grundy.Position, entry int64) bool {
			if keep == nil || keep(p) {
				yield(p[x]-t.Box[x].Min, p[y]-t.Box[y].Min, entry)
			}
			return true
		})
	}
}

func (f *figure) heatmap(series []Series) (string, error) {
	for _, s := range series {
		x, y := s.free()
		f.addGrid(panelTitle(series, s), s.Table.Box[x], s.Table.Box[y], plane(s.Table, x, y, nil))
	}
	return phrase.Content(series[0].Table), f.valueScale(series)
}

func (f *figure) slices(series []Series) (string, error) {
	for _, s := range series {
		box, free := s.Table.Box, s.Table.Box.Free()
		depth := box[free[2]]
		count := min(depth.Max-depth.Min+1, int64(max(9/len(series), 1)))
		for i := range count {
			z := depth.Min + i*((depth.Max-depth.Min)/max(count-1, 1))
			title := escape.Plain(fmt.Sprintf("%s %s = %d", panelTitle(series, s), depth.Name, z))
			f.addGrid(title, box[free[0]], box[free[1]], plane(s.Table, free[0], free[1], func(p grundy.Position) bool { return p[free[2]] == z }))
		}
	}
	return phrase.Content(series[0].Table), f.valueScale(series)
}

func (f *figure) fold(series []Series) (string, error) {
	var width int64
	for _, s := range series {
		x, _ := s.free()
		r := s.Table.Box[x]
		wrap := cmp.Or(f.Wrap, int64(math.Sqrt(float64(r.Max-r.Min)))+1)
		if period := s.Period.Length; f.Wrap == 0 && period > 0 && period <= r.Max-r.Min {
			wrap = period * max(wrap/period, 1)
		}
		width = wrap
		columns := grundy.Range{Name: fmt.Sprintf("%s mod %d", r.Name, wrap), Max: wrap - 1}
		rows := grundy.Range{Name: fmt.Sprintf("⌊%s/%d⌋", r.Name, wrap), Min: r.Min / wrap, Max: r.Max / wrap}
		f.addGrid(panelTitle(series, s), columns, rows, func(yield func(column, row, value int64)) error {
			return s.Table.Each(func(p grundy.Position, entry int64) bool {
				yield(p[x]%wrap, p[x]/wrap-rows.Min, entry)
				return true
			})
		}).down = true
	}
	if len(series) > 1 {
		return phrase.Content(series[0].Table) + " in rows", f.valueScale(series)
	}
	return fmt.Sprintf("%s in rows of %d", phrase.Content(series[0].Table), width), f.valueScale(series)
}

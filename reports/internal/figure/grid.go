package figure

import (
	"image"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
)

const (
	// mostCells bounds the cells along a side of a grid's image. An image of
	// noise hardly compresses, so this bounds the size of the file.
	mostCells = 1100
	// A cell shows its number if that, at these shares of the cell, is still legible.
	numberHeight = 0.7
	numberWidth  = 0.8
	leastLegible = 5.5
	noValue      = -1 // in a cell that nothing was yielded for
)

// A Grid is a heat map: a coloured cell for each pair of whole numbers.
type Grid struct {
	Title string
	X, Y  grundy.Range
	// TopDown puts the first row at the top.
	TopDown bool
	// Cells yields values by their column and row, counted from 0.
	Cells func(yield func(column, row, value int64)) error
}

// AddGrids adds a subplot for each grid, and a colour bar for the scale that they share.
func (f *Figure) AddGrids(scale ColorScale, grids ...Grid) {
	f.colorBar = &scale
	if scale.ZeroLoses {
		f.ExplainFill("value 0: the player to move loses", scale.color(0, f.Mono))
	}
	for _, grid := range grids {
		s := &Subplot{Title: grid.Title, X: cellAxis(grid.X), Y: cellAxis(grid.Y), TopDown: grid.TopDown}
		s.EqualScale()
		s.AddLayer(func(a Area) error {
			cells, err := sampleGrid(grid, a, scale.ZeroLoses)
			if err != nil {
				return err
			}
			f.drawCells(a, cells, scale)
			f.drawNumbers(a, grid, cells, scale)
			return nil
		})
		f.Add(s)
	}
}

// cellAxis has the values of a range at the middles of cells.
func cellAxis(r grundy.Range) Axis {
	return Axis{Label: r.Name, Min: float64(r.Min) - 0.5, Max: float64(r.Max) + 0.5}
}

func (g Grid) size() (columns, rows int64) { return g.X.Max - g.X.Min + 1, g.Y.Max - g.Y.Min + 1 }

// sampledCells are a grid's values, with at most one for each pixel.
type sampledCells struct {
	columns, rows int64
	values        []int64 // row by row
}

// sampleGrid picks one value where several fall on a pixel: the last, or else 0
// if keepZero is set, so that no losing position is hidden.
func sampleGrid(grid Grid, a Area, keepZero bool) (sampledCells, error) {
	width, height := a.pixels()
	gridColumns, gridRows := grid.size()
	columns := min(gridColumns, int64(width), mostCells)
	rows := min(gridRows, int64(height), mostCells)
	values := slices.Repeat([]int64{noValue}, int(columns*rows))
	err := grid.Cells(func(column, row, value int64) {
		i := row*rows/gridRows*columns + column*columns/gridColumns
		if values[i] != 0 || !keepZero {
			values[i] = value
		}
	})
	return sampledCells{columns: columns, rows: rows, values: values}, err
}

// drawCells gives each cell as many pixels as there is room for, since viewers
// blur an image that they have to enlarge.
func (f *Figure) drawCells(a Area, cells sampledCells, scale ColorScale) {
	width, height := a.pixels()
	columns := int(cells.columns)
	rows := int(cells.rows)
	cellWidth := width / columns
	cellHeight := height / rows
	img := image.NewNRGBA(image.Rect(0, 0, columns*cellWidth, rows*cellHeight))
	for i, value := range cells.values {
		column := i % columns
		row := i / columns
		if !a.topDown {
			row = rows - 1 - row
		}
		fill := scale.color(value, f.Mono)
		for y := range cellHeight {
			for x := range cellWidth {
				img.SetNRGBA(column*cellWidth+x, row*cellHeight+y, fill)
			}
		}
	}
	a.DrawImage(a.Rectangle, img)
}

// drawNumbers writes each cell's value, if cells are large enough. They then
// have pixels of their own, so the sample is the whole grid.
func (f *Figure) drawNumbers(a Area, grid Grid, cells sampledCells, scale ColorScale) {
	columns, rows := grid.size()
	cell := vg.Point{X: a.Size().X / vg.Length(columns), Y: a.Size().Y / vg.Length(rows)}
	style := f.TextStyle(min(numberHeight*cell.Y, labelSize), text.XCenter, text.YCenter)
	style = Shrink(style, strconv.FormatInt(scale.Max, 10), numberWidth*cell.X)
	if style.Font.Size < leastLegible {
		return
	}
	for i, value := range cells.values {
		if value == noValue {
			continue
		}
		x := grid.X.Min + int64(i)%cells.columns
		y := grid.Y.Min + int64(i)/cells.columns
		style.Color = contrasting(scale.color(value, f.Mono))
		a.FillText(style, a.At(float64(x), float64(y)), strconv.FormatInt(value, 10))
	}
}

package figure

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// mostCells bounds the cells along a side of a grid's image. An image of
	// noise hardly compresses, so this bounds the size of the file.
	mostCells = 1100
	// cellsPerShape allows for the number in a cell, and for a heavier file than markers make.
	cellsPerShape = 2
	// A cell shows its number if that, at these shares of the cell, is still legible.
	numberHeight = 0.7
	numberWidth  = 0.8
	leastLegible = 5
	noValue      = math.MinInt64 // in a cell that nothing was yielded for
)

// A Grid is a heat map: a coloured cell for each pair of whole numbers.
type Grid struct {
	Title notation.Text
	X, Y  grundy.Range
	// XLabel and YLabel, if set, stand for the names of the ranges.
	XLabel, YLabel notation.Text
	// TopDown puts the first row at the top.
	TopDown bool
	// Cells yields values by their column and row, counted from 0.
	Cells func(yield func(column, row, value int64)) error
}

// AddGrids adds a subplot for each grid, on one scale of colours. With zeroLoses, 0 gets a colour of its own.
func (f *Figure) AddGrids(label notation.Text, zeroLoses bool, grids ...Grid) error {
	var values Distribution
	marks := map[int64]bool{}
	add := func(_, _, value int64) {
		if IsMark(value) {
			marks[value] = true
		} else {
			values.Add(value)
		}
	}
	for _, grid := range grids {
		if err := grid.Cells(add); err != nil {
			return err
		}
	}
	scale := f.AddColors(label, &values, zeroLoses)
	f.explainMarks(marks)
	for _, grid := range grids {
		s := &Subplot{Title: grid.Title, TopDown: grid.TopDown, EqualScale: true}
		s.X = cellAxis(grid.X, grid.XLabel)
		s.Y = cellAxis(grid.Y, grid.YLabel)
		s.AddLayer(func(a Area) error {
			cells, err := sampleGrid(grid, a, scale.zeroLoses)
			if err != nil {
				return err
			}
			if len(cells.values) <= a.mostShapes/cellsPerShape/len(grids) {
				drawBoxes(a, cells, scale)
			} else {
				drawImage(a, cells, scale)
			}
			f.drawNumbers(a, grid, cells, scale)
			return nil
		})
		f.Add(s)
	}
	return nil
}

// cellAxis has the values of a range at the middles of cells.
func cellAxis(r grundy.Range, label notation.Text) Axis {
	if label == nil {
		label = notation.Variable(r.Name)
	}
	axis := cellsFromTo(float64(r.Min), float64(r.Max))
	axis.Label = label
	return axis
}

// cellsFromTo is never empty, though above 2^53 its ends may be rounded to one number.
func cellsFromTo(first, last float64) Axis {
	return Axis{Min: first - 0.5, Max: max(last+0.5, math.Nextafter(first, math.Inf(1))), Tight: true}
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

func (c sampledCells) color(column, row int64, scale *ColorScale) color.NRGBA {
	if value := c.values[row*c.columns+column]; value != noValue {
		return scale.color(value)
	}
	return White()
}

// drawBoxes lets each cell reach under the next ones, so that no seam shows.
func drawBoxes(a Area, cells sampledCells, scale *ColorScale) {
	const overlap = 1.5
	x := func(column float64) float64 { return a.XAxis.at(min(column/float64(cells.columns), 1)) }
	y := func(row float64) float64 { return a.YAxis.at(min(row/float64(cells.rows), 1)) }
	for row := range cells.rows {
		for column := range cells.columns {
			i, j := float64(column), float64(row)
			a.Box(cells.color(column, row, scale), x(i), y(j), x(i+overlap), y(j+overlap))
		}
	}
}

// drawImage gives a pixel on the edge of two cells a share of each. Cells of unequal widths would make a moiré,
// and viewers blur an image that they have to enlarge.
func drawImage(a Area, cells sampledCells, scale *ColorScale) {
	width, height := a.pixels()
	if max(cells.columns, cells.rows) > mostCells/2 {
		width, height = min(width, mostCells), min(height, mostCells)
	}
	colors := make([]color.NRGBA, len(cells.values))
	for i := range colors {
		colors[i] = cells.color(int64(i)%cells.columns, int64(i)/cells.columns, scale)
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row, nextRow, down := straddled(y, height, cells.rows)
		shown := height - 1 - y
		if a.topDown {
			shown = y
		}
		for x := range width {
			column, nextColumn, across := straddled(x, width, cells.columns)
			blend := func(row int64) color.NRGBA {
				return mixed(colors[row*cells.columns+column], colors[row*cells.columns+nextColumn], across)
			}
			img.SetNRGBA(x, shown, mixed(blend(row), blend(nextRow), down))
		}
	}
	a.DrawImage(a.Rectangle, img)
}

// straddled gives the cells under one of so many pixels, and the share of it that the second covers.
func straddled(pixel, pixels int, cells int64) (first, second int64, share float64) {
	first = int64(pixel) * cells / int64(pixels)
	beyond := int64(pixel+1)*cells - (first+1)*int64(pixels)
	return first, min(first+1, cells-1), min(max(float64(beyond)/float64(cells), 0), 1)
}

// drawNumbers writes each cell's value, if cells are large enough and the sample is the whole grid.
func (f *Figure) drawNumbers(a Area, grid Grid, cells sampledCells, scale *ColorScale) {
	columns, rows := grid.size()
	cell := vg.Point{X: a.Size().X / vg.Length(columns), Y: a.Size().Y / vg.Length(rows)}
	style := f.TextStyle(min(numberHeight*cell.Y, f.sizes.label), text.XCenter, text.YCenter)
	style = Shrink(style, scale.widest, numberWidth*cell.X)
	if style.Font.Size < leastLegible || cells.columns < columns || cells.rows < rows {
		return
	}
	for i, value := range cells.values {
		if value == noValue {
			continue
		}
		x := grid.X.Min + int64(i)%cells.columns
		y := grid.Y.Min + int64(i)/cells.columns
		style.Color = contrasting(scale.color(value))
		label := strconv.FormatInt(value, 10)
		if IsMark(value) {
			label = f.Mark(value).Letter
		}
		a.FillText(style, a.At(float64(x), float64(y)), label)
	}
}

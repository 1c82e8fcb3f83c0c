package chart

import (
	"fmt"
	"math"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// foldChart shows the values of one coordinate in rows, so that a period makes stripes.
func foldChart() Kind {
	return Kind{
		Name:       "fold",
		Caption:    "The values, folded into rows",
		UsesPeriod: true,
		UsesWrap:   true,
		free:       []int{1},
		reportFor:  []int{1},
		draw:       drawFold,
	}
}

func drawFold(f *figure.Figure, series []Series, opt Options) (string, error) {
	var grids []figure.Grid
	for _, s := range series {
		grids = append(grids, foldedGrid(subplotTitle(series, s), s, foldWidth(s, opt)))
	}
	subject := gridSubject(series[0], opt) + " in rows"
	if len(series) == 1 {
		subject += fmt.Sprint(" of ", foldWidth(series[0], opt))
	}
	return subject, addGrids(f, series, opt, grids)
}

// foldWidth is the width that was asked for, or else one that makes the fold
// about square, in whole periods if one fits.
func foldWidth(s Series, opt Options) int64 {
	if opt.Wrap != 0 {
		return opt.Wrap
	}
	heaps, _ := s.ranges()
	span := heaps.Max - heaps.Min
	side := int64(math.Sqrt(float64(span))) + 1
	period := s.Period.Length
	if period <= 0 || period > span {
		return side
	}
	return period * max(side/period, 1)
}

func foldedGrid(title notation.Text, s Series, width int64) figure.Grid {
	x, _ := s.coordinates()
	heaps := s.Table.Box[x]
	grid := figure.Grid{
		Title:   title,
		X:       grundy.Range{Max: width - 1},
		Y:       grundy.Range{Min: heaps.Min / width, Max: heaps.Max / width},
		XLabel:  notation.Read(fmt.Sprintf("%s mod %d", heaps.Name, width), heaps.Name),
		YLabel:  notation.Read(fmt.Sprintf("⌊%s/%d⌋", heaps.Name, width), heaps.Name),
		TopDown: true,
	}
	grid.Cells = func(yield func(column, row, value int64)) error {
		return eachCell(s, func(p grundy.Position, value int64) { yield(p[x]%width, p[x]/width-grid.Y.Min, value) })
	}
	return grid
}

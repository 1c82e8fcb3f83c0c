package chart

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
)

// addGrids adds grids of the series' values, on one scale of colours.
func addGrids(f *figure.Figure, series []Series, grids []figure.Grid) error {
	largest, err := largestEntry(series)
	if err != nil {
		return err
	}
	zeroLoses := series[0].Table.Content != grundy.Remoteness
	f.AddGrids(figure.ColorScale{Label: "value", Max: largest, ZeroLoses: zeroLoses}, grids...)
	return nil
}

// planeGrid shows a table across its first two free coordinates. If keep is set,
// it picks the positions.
func planeGrid(title string, t *grundy.Table, keep func(grundy.Position) bool) figure.Grid {
	free := t.Box.Free()
	x := free[0]
	y := free[1]
	cells := func(yield func(column, row, value int64)) error {
		return t.Each(func(p grundy.Position, entry int64) bool {
			if keep == nil || keep(p) {
				yield(p[x]-t.Box[x].Min, p[y]-t.Box[y].Min, entry)
			}
			return true
		})
	}
	return figure.Grid{Title: title, X: t.Box[x], Y: t.Box[y], Cells: cells}
}

func largestEntry(series []Series) (int64, error) {
	var largest int64
	for _, s := range series {
		err := s.Table.Each(func(_ grundy.Position, entry int64) bool {
			largest = max(largest, entry)
			return true
		})
		if err != nil {
			return 0, err
		}
	}
	return largest, nil
}

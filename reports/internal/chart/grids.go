package chart

import (
	"cmp"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// addGrids adds grids of the series' values, or of what colours them, on one scale.
func addGrids(f *figure.Figure, series []Series, opt Options, grids []figure.Grid) error {
	first := series[0]
	if first.Color != nil {
		return f.AddGrids(colorLabel(first, opt), false, grids...)
	}
	return f.AddGrids(notation.Plain("value"), first.Table.Content != grundy.Remoteness, grids...)
}

// eachCell visits the positions of a series with the numbers that colour them.
func eachCell(s Series, visit func(p grundy.Position, value int64)) error {
	var fault error
	err := s.Table.Each(func(p grundy.Position, entry int64) bool {
		entry = shownEntry(s.Table, entry)
		if s.Color != nil {
			entry, fault = s.Color(p)
		}
		visit(p, entry)
		return fault == nil
	})
	return cmp.Or(err, fault)
}

// planeGrid runs as a table does: the last free coordinate across, and the one before it down.
func planeGrid(title notation.Text, s Series) figure.Grid {
	box := s.Table.Box
	free := box.Free()
	across, down := free[len(free)-1], free[len(free)-2]
	cells := func(yield func(column, row, value int64)) error {
		return eachCell(s, func(p grundy.Position, value int64) {
			yield(p[across]-box[across].Min, p[down]-box[down].Min, value)
		})
	}
	return figure.Grid{Title: title, X: box[across], Y: box[down], TopDown: true, Cells: cells}
}

func gridSubject(s Series, opt Options) string {
	if s.Color != nil {
		return "positions by " + cmp.Or(opt.ColorLabel, "colour")
	}
	return phrase.Content(s.Table)
}

package chart

import (
	"slices"

	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// mostSlices fills a page three by three.
const mostSlices = 9

// slicesChart shows three coordinates as heat maps, at even steps of the first.
func slicesChart() Kind {
	return Kind{
		Name:       "slices",
		Caption:    "Slices of the values",
		free:       []int{3},
		defaultFor: []int{3},
		reportFor:  []int{3},
		draw:       drawSlices,
	}
}

func drawSlices(f *figure.Figure, series []Series, opt Options) (string, error) {
	var grids []figure.Grid
	for _, s := range series {
		first, _ := s.coordinates()
		depth := s.Table.Box[first]
		count := min(depth.Max-depth.Min+1, int64(max(mostSlices/len(series), 1)))
		step := (depth.Max - depth.Min) / max(count-1, 1)
		for i := range count {
			table := *s.Table
			table.Box = slices.Clone(table.Box)
			table.Box[first].Min = depth.Min + i*step
			table.Box[first].Max = table.Box[first].Min
			title := notation.Read(table.Box[first:first+1].String(), depth.Name)
			if len(series) > 1 {
				title = slices.Concat(s.name(), notation.Plain(", "), title)
			}
			grids = append(grids, planeGrid(title, Series{Table: &table, Color: s.Color}))
		}
	}
	return gridSubject(series[0], opt), addGrids(f, series, opt, grids)
}

package chart

import (
	"fmt"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// mostSlices fills a page three by three.
const mostSlices = 9

// slicesChart shows three coordinates as heat maps, at even steps of the third.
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

func drawSlices(f *figure.Figure, series []Series, _ Options) (string, error) {
	var grids []figure.Grid
	for _, s := range series {
		_, third := s.coordinates()
		depth := s.Table.Box[third]
		count := min(depth.Max-depth.Min+1, int64(max(mostSlices/len(series), 1)))
		step := (depth.Max - depth.Min) / max(count-1, 1)
		for i := range count {
			z := depth.Min + i*step
			title := fmt.Sprintf("%s %s = %d", subplotTitle(series, s), depth.Name, z)
			grids = append(grids, planeGrid(title, s.Table, func(p grundy.Position) bool { return p[third] == z }))
		}
	}
	return phrase.Content(series[0].Table), addGrids(f, series, grids)
}

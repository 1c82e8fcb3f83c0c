package chart

import (
	"github.com/sprague/sprague/reports/internal/figure"
)

// heatmapChart shows the values of two coordinates as colours.
func heatmapChart() Kind {
	return Kind{
		Name:      "heatmap",
		Caption:   "The values",
		free:      []int{2},
		reportFor: []int{2},
		sizes:     []int64{20}, // small enough for each cell to show its number
		draw:      drawHeatmap,
	}
}

func drawHeatmap(f *figure.Figure, series []Series, opt Options) (string, error) {
	var grids []figure.Grid
	for _, s := range series {
		grids = append(grids, planeGrid(subplotTitle(series, s), s))
	}
	return gridSubject(series[0], opt), addGrids(f, series, opt, grids)
}

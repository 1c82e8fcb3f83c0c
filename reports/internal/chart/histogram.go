package chart

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
)

const (
	// mostBins keeps the bars wide enough to see. With more values, neighbours share a bin.
	mostBins = 200
	// The bars of a bin fill barShare of it, with barGap on each side.
	barShare = 0.84
	barGap   = 0.08
	// headroom is the height of the y axis over that of the highest bar.
	headroom = 1.04
	// The x axis starts before the first bin and ends after the last, whose
	// edges lie half a value below 0 and below the first value of no bin.
	histogramStart = -0.7
	histogramEnd   = -0.3
)

// histogramChart shows how often each value occurs.
func histogramChart() Kind {
	return Kind{
		Name:           "histogram",
		Caption:        "How often each value occurs",
		alwaysInReport: true,
		draw:           drawHistogram,
	}
}

func drawHistogram(f *figure.Figure, series []Series, _ Options) (string, error) {
	largest, err := largestEntry(series)
	if err != nil {
		return "", err
	}
	binWidth := largest/mostBins + 1
	bins := largest/binWidth + 1
	subplot := &figure.Subplot{
		X: figure.Axis{Label: "value", Min: histogramStart, Max: float64(bins*binWidth) + histogramEnd},
		Y: figure.Axis{Label: "positions", Max: 1},
	}
	f.Add(subplot)
	barWidth := barShare * float64(binWidth) / float64(len(series))
	for i, s := range series {
		counts := make([]float64, bins)
		err := s.Table.Each(func(_ grundy.Position, entry int64) bool {
			counts[entry/binWidth]++
			return true
		})
		if err != nil {
			return "", err
		}
		subplot.Y.Include(0, headroom*slices.Max(counts))
		if len(series) > 1 {
			f.ExplainFill(s.Label, f.Color(i))
		}
		subplot.AddLayer(func(a figure.Area) error {
			for bin, count := range counts {
				left := (float64(bin)+barGap)*float64(binWidth) - 0.5 + float64(i)*barWidth
				a.Box(f.Color(i), left, 0, left+barWidth, count)
			}
			return nil
		})
	}
	return "how often each value occurs", nil
}

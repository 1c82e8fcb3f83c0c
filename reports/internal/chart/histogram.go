package chart

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

const (
	// mostBins keeps the bars wide enough to see. With more values, neighbours share a bin.
	mostBins = 256
	// The bars of a bin fill barShare of it, unless the gaps would be too fine to print.
	barShare         = 0.84
	mostSeparateBins = 64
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
		hasNoPositions: true,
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
		X: figure.Axis{Label: notation.Plain("value"), Min: histogramStart, Tight: true},
		Y: figure.Axis{Label: notation.Plain("positions"), Max: 1, Tight: true, MayBeLog: true},
	}
	subplot.X.Max = float64(bins)*float64(binWidth) + histogramEnd
	if binWidth > 1 {
		subplot.X.Label = notation.Plain(fmt.Sprintf("value, with %d values to a bar", binWidth))
	}
	share := barShare
	if bins > mostSeparateBins && len(series) == 1 {
		share = 1
	}
	f.Add(subplot)
	barWidth := share * float64(binWidth) / float64(len(series))
	for i, s := range series {
		counts := make([]float64, bins)
		err := s.Table.Each(func(_ grundy.Position, entry int64) bool {
			if entry >= 0 {
				counts[entry/binWidth]++
			}
			return true
		})
		if err != nil {
			return "", err
		}
		subplot.Y.Include(0, headroom*slices.Max(counts))
		if len(series) > 1 {
			f.ExplainFill(s.name(), f.Color(i))
		}
		subplot.AddLayer(func(a figure.Area) error {
			var bars vg.Path // as one, so that no seam shows
			for bin, count := range counts {
				left := (float64(bin)+(1-share)/2)*float64(binWidth) - 0.5 + float64(i)*barWidth
				if count > 0 {
					bar := vg.Rectangle{Min: a.At(left, a.YAxis.Min), Max: a.At(left+barWidth, count)}
					bars = append(bars, bar.Path()...)
				}
			}
			a.SetColor(f.Color(i))
			a.Fill(bars)
			return nil
		})
	}
	marks, err := countMarks(series)
	marks.explainLeftOut(f)
	return "how often each value occurs", err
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

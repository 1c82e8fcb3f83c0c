package chart

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/notation"
)

// This file shows the positions of a mixed table that have no number.

// shownEntry is an entry, or the mark that stands for it.
func shownEntry(t *grundy.Table, entry int64) int64 {
	switch outcome := t.Outcome(entry); {
	case entry >= 0:
		return entry
	case outcome == grundy.Draw:
		return figure.Drawn
	case outcome == grundy.Win:
		return figure.Won
	}
	return figure.Undecided
}

// markCounts has the number of positions with each mark.
type markCounts map[int64]int64

func countMarks(series []Series) (markCounts, error) {
	counts := markCounts{}
	for _, s := range series {
		if !s.Table.Mixed {
			continue
		}
		err := s.Table.Each(func(_ grundy.Position, entry int64) bool {
			if entry < 0 {
				counts[shownEntry(s.Table, entry)]++
			}
			return true
		})
		if err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// marks lists those that occur.
func (c markCounts) marks() []int64 { return slices.Sorted(maps.Keys(c)) }

// addRows gives each mark a row above the values, and returns their heights.
func (c markCounts) addRows(f *figure.Figure, y *figure.Axis, largest int64) map[int64]float64 {
	const rowsAcross = 10 // if the values were set as far apart
	heights := map[int64]float64{}
	apart := math.Ceil(float64(largest+1) / rowsAcross)
	for i, mark := range c.marks() {
		heights[mark] = float64(largest) + float64(i+1)*apart
		y.Named = append(y.Named, figure.NamedTick{At: heights[mark], Name: f.Mark(mark).Letter})
		y.MayBeLog = false
		f.Explain(notation.Plain(f.Mark(mark).Letter + ": " + f.Mark(mark).Name))
	}
	return heights
}

// explainLeftOut says how many positions a chart of the numbers lacks.
func (c markCounts) explainLeftOut(f *figure.Figure) {
	var counts []string
	for _, mark := range c.marks() {
		counts = append(counts, fmt.Sprintf("%d × %s", c[mark], f.Mark(mark).Letter))
	}
	if counts != nil {
		f.Explain(notation.Plain("without a number, and not shown: " + strings.Join(counts, ", ")))
	}
}

// addUnended puts the draws and the undecided positions of a lone series of two coordinates under its losses.
func addUnended(f *figure.Figure, subplot *figure.Subplot, series []Series) error {
	c, err := countMarks(series)
	if len(series) > 1 || err != nil {
		return err
	}
	s := series[0]
	x, y := s.coordinates()
	for _, mark := range c.marks() {
		if mark == figure.Won {
			continue
		}
		points := func(yield func(figure.Point)) error {
			return s.Table.Each(func(p grundy.Position, entry int64) bool {
				if shownEntry(s.Table, entry) == mark {
					yield(figure.Point{X: float64(p[x]), Y: float64(p[y])})
				}
				return true
			})
		}
		const drawGray = 0xd0 // darker than a cell, for a marker to show
		marker := f.Marker(1)
		marker.Color = f.Mark(mark).Color
		if mark == figure.Drawn {
			marker.Color = figure.Gray(drawGray)
		}
		figure.Scatter{Points: points, Marker: marker}.AddTo(subplot)
		f.ExplainFill(notation.Plain(f.Mark(mark).Name), marker.Color)
	}
	return nil
}

package reports

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/chart"
)

// ChartKind is what a chart shows.
type ChartKind string

// The kinds of chart.
const (
	LosingChart    ChartKind = "losing"    // positions, with their lines; for one heap, their count
	DistanceChart  ChartKind = "distance"  // of the losing positions from their lines
	RatioChart     ChartKind = "ratio"     // of the coordinates of the losing positions
	HeatmapChart   ChartKind = "heatmap"   // of the values of two coordinates
	ValuesChart    ChartKind = "values"    // of one coordinate, with the period
	FoldChart      ChartKind = "fold"      // one coordinate in rows, so that a period makes stripes
	HistogramChart ChartKind = "histogram" // of the values
	SlicesChart    ChartKind = "slices"    // heat maps across three coordinates
	GraphChart     ChartKind = "graph"     // of the moves from a position; WriteGraph draws it
)

// ChartNeeds say what a caller computes for a kind of chart, and when.
type ChartNeeds struct {
	// Content is what the Table of each Series holds.
	Content grundy.Content
	// Period and Lines say whether the chart uses those fields of a Series.
	Period, Lines bool
	// Wrap says whether the chart uses ChartOptions.Wrap.
	Wrap bool
	// Size, if not 0, is the largest heap to show when the user names none. It
	// is set for the kinds that a box of the usual size would crowd.
	Size int64
	// InReport says whether a report includes the chart.
	InReport bool
}

// ChartKinds lists the kinds of chart, in the order in which a report shows
// those that it includes.
func ChartKinds() []ChartKind {
	var kinds []ChartKind
	for _, kind := range chart.Kinds() {
		kinds = append(kinds, ChartKind(kind.Name))
	}
	return kinds
}

// Needs says what the chart needs for a box with so many free coordinates.
// Content and Wrap do not depend on that number. A kind that is not among
// ChartKinds, such as "", has the zero value.
func (k ChartKind) Needs(free int) ChartNeeds {
	kind := chart.Find(string(k))
	return ChartNeeds{
		Content:  kind.Content,
		Period:   kind.UsesPeriod && free == 1,
		Lines:    kind.UsesLines && free == 2,
		Wrap:     kind.UsesWrap,
		Size:     kind.Size(free),
		InReport: kind.InReport(free),
	}
}

// DefaultKind is the chart for a box, or "" if it has no fitting one.
func DefaultKind(box grundy.Box) ChartKind { return ChartKind(chart.Default(box).Name) }

// Suits checks that a kind of chart can be drawn of a box.
func (k ChartKind) Suits(box grundy.Box) error {
	_, err := chart.Choose(string(k), box)
	return err
}

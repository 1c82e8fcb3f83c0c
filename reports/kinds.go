package reports

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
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

type kindSpec struct {
	name       ChartKind
	caption    string
	free       []int // nil for any number
	defaultFor int
	reportFor  []int
	always     bool
	content    grundy.Content
	period     bool
	lines      bool
	wrap       bool
	sizes      []int64
	draw       func(*figure, []Series) (string, error)
}

func kindSpecs() []kindSpec {
	return []kindSpec{
		{name: LosingChart, caption: "The losing positions", free: []int{1, 2}, defaultFor: 2, reportFor: []int{2},
			content: grundy.Outcomes, lines: true, draw: (*figure).losing},
		{name: DistanceChart, caption: "How far the losing positions miss their line", free: []int{2},
			content: grundy.Outcomes, lines: true, draw: (*figure).distance},
		{name: RatioChart, caption: "The ratio in the losing positions", free: []int{2},
			content: grundy.Outcomes, lines: true, draw: (*figure).ratio},
		{name: HeatmapChart, caption: "The values", free: []int{2}, reportFor: []int{2},
			sizes: []int64{20}, draw: (*figure).heatmap},
		{name: ValuesChart, caption: "The values", free: []int{1}, defaultFor: 1, reportFor: []int{1},
			period: true, draw: (*figure).values},
		{name: FoldChart, caption: "The values, folded into rows", free: []int{1}, reportFor: []int{1},
			period: true, wrap: true, draw: (*figure).fold},
		{name: SlicesChart, caption: "Slices of the values", free: []int{3}, defaultFor: 3, reportFor: []int{3},
			draw: (*figure).slices},
		{name: HistogramChart, caption: "How often each value occurs", always: true, draw: (*figure).histogram},
		{name: GraphChart, sizes: []int64{10, 3, 2}},
	}
}

func (k ChartKind) spec() (kindSpec, bool) {
	for _, spec := range kindSpecs() {
		if spec.name == k {
			return spec, true
		}
	}
	return kindSpec{}, false
}

// ChartKinds lists the kinds of chart, in the order in which a report shows
// those that it includes.
func ChartKinds() []ChartKind {
	var kinds []ChartKind
	for _, spec := range kindSpecs() {
		kinds = append(kinds, spec.name)
	}
	return kinds
}

// Needs says what the chart needs for a box with so many free coordinates.
// Content and Wrap do not depend on that number. A kind that is not among
// ChartKinds, such as "", has the zero value.
func (k ChartKind) Needs(free int) ChartNeeds {
	spec, _ := k.spec()
	needs := ChartNeeds{
		Content:  spec.content,
		Period:   spec.period && free == 1,
		Lines:    spec.lines && free == 2,
		Wrap:     spec.wrap,
		InReport: spec.always || slices.Contains(spec.reportFor, free),
	}
	if len(spec.sizes) > 0 {
		needs.Size = spec.sizes[min(max(free, 1), len(spec.sizes))-1]
	}
	return needs
}

// DefaultKind is the chart for a box, or "" if it has no fitting one.
func DefaultKind(box grundy.Box) ChartKind {
	free := len(box.Free())
	for _, spec := range kindSpecs() {
		if free > 0 && spec.defaultFor == free {
			return spec.name
		}
	}
	return ""
}

// Suits checks that a kind of chart can be drawn of a box.
func (k ChartKind) Suits(box grundy.Box) error {
	spec, known := k.spec()
	switch {
	case k == "":
		spec.free = []int{1, 2, 3}
	case !known:
		var names []string
		for _, kind := range ChartKinds() {
			names = append(names, string(kind))
		}
		last := len(names) - 1
		return fmt.Errorf("no chart is called %q: there are %s and %s", k, strings.Join(names[:last], ", "), names[last])
	case spec.draw == nil:
		return errors.New("a graph shows the moves from one position, not a box: WriteGraph draws it")
	}
	free := len(box.Free())
	if spec.free != nil && !slices.Contains(spec.free, free) {
		return fmt.Errorf("this chart needs %d coordinate(s) to vary, and %v has %d: fix or free some with a range",
			slices.Max(spec.free), box, free)
	}
	return nil
}

package chart

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/figure"
)

// Kinds lists the kinds of chart, in the order in which a report shows them.
func Kinds() []Kind {
	return []Kind{
		losingChart(),
		distanceChart(),
		ratioChart(),
		heatmapChart(),
		valuesChart(),
		foldChart(),
		slicesChart(),
		histogramChart(),
		graphChart(),
	}
}

// A Kind says when a chart applies, what it needs computed, and how it is drawn.
type Kind struct {
	Name string
	// Caption starts the sentence below the chart in a report.
	Caption string
	// Content is what its tables hold.
	Content grundy.Content
	// UsesPeriod, UsesLines and UsesWrap name fields of Series and Options.
	UsesPeriod, UsesLines, UsesWrap bool

	// hasNoPositions says that it only sums them up.
	hasNoPositions bool
	// free lists the numbers of free coordinates that it can show; nil is any.
	free []int
	// defaultFor lists those for which it is drawn when no kind is named.
	defaultFor []int
	// reportFor lists those for which a report includes it, unless alwaysInReport is set.
	reportFor      []int
	alwaysInReport bool
	// sizes, if set, has its default for the largest heap: with one free
	// coordinate, with two, and so on. The last serves for more.
	sizes []int64
	// draw fills the figure and returns the subject of its title. It is nil for
	// a chart that is not made from tables.
	draw func(f *figure.Figure, series []Series, opt Options) (subject string, err error)
}

// InReport says whether a report includes the chart, for so many free coordinates.
func (k Kind) InReport(free int) bool { return k.alwaysInReport || slices.Contains(k.reportFor, free) }

// Size is the chart's own default for the largest heap, or 0 if it has none.
func (k Kind) Size(free int) int64 {
	if len(k.sizes) == 0 {
		return 0
	}
	return k.sizes[min(max(free, 1), len(k.sizes))-1]
}

// Find returns the kind of this name, or the zero Kind.
func Find(name string) Kind {
	for _, kind := range Kinds() {
		if kind.Name == name {
			return kind
		}
	}
	return Kind{}
}

// Default returns the kind for a box, or the zero Kind.
func Default(box grundy.Box) Kind {
	for _, kind := range Kinds() {
		if slices.Contains(kind.defaultFor, len(box.Free())) {
			return kind
		}
	}
	return Kind{}
}

// Choose returns the kind of this name, or the default for "", if it can show the box.
func Choose(name string, box grundy.Box) (Kind, error) {
	if name == "" {
		kind := Default(box)
		if kind.Name == "" {
			return Kind{}, fmt.Errorf("no chart is the default for %v, which has %s: "+
				"choose a kind of chart, or use ranges to change which coordinates vary", box, varying(len(box.Free())))
		}
		return kind, nil
	}
	kind := Find(name)
	if kind.Name == "" {
		return Kind{}, fmt.Errorf("no chart is called %q: there are %s", name, kindNames())
	}
	return kind, kind.suits(box)
}

func (k Kind) suits(box grundy.Box) error {
	if k.draw == nil {
		return errors.New("a graph shows the moves from one position, not a box: WriteGraph draws it")
	}
	free := len(box.Free())
	if k.free == nil || slices.Contains(k.free, free) {
		return nil
	}
	return fmt.Errorf("the %s chart needs %s, but %v has %d: "+
		"choose another kind of chart, or use ranges to change which coordinates vary",
		k.Name, varying(slices.Max(k.free)), box, free)
}

func varying(coordinates int) string {
	if coordinates == 1 {
		return "1 coordinate that varies"
	}
	return fmt.Sprintf("%d coordinates that vary", coordinates)
}

// kindNames lists the names as "a, b and c".
func kindNames() string {
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

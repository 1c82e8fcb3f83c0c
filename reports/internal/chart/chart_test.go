package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/fixture"
)

func svgOptions(kind string) Options {
	return Options{Options: figure.Options{NewCanvas: canvas.SVG, DPI: 30}, Kind: kind}
}

// texts parses an SVG, and returns its texts, each between two line breaks.
func texts(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var svg bytes.Buffer
	if err := write(&svg); err != nil {
		t.Fatal(err)
	}
	found := "\n"
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		}
		if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "desc" && decoder.Skip() != nil {
			t.Fatal("a description has no end")
		}
		if data, ok := token.(xml.CharData); ok && !bytes.ContainsRune(data, '\n') {
			found += string(data)
		}
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "text" {
			found += "\n"
		}
	}
}

func chartTexts(t *testing.T, opt Options, series ...Series) string {
	t.Helper()
	return texts(t, func(w io.Writer) error { return Write(w, series, opt) })
}

// sample is a series with so many free coordinates, and all that a chart may need.
func sample(t *testing.T, free int, content grundy.Content) Series {
	t.Helper()
	switch free {
	case 1:
		period := grundy.Period{Length: 7, Basis: grundy.Proved}
		return Series{Table: fixture.Table(t, fixture.Subtraction, 60, content), Period: period}
	case 2:
		lines := []study.Line{{Slope: math.Phi, Exact: study.Slope{U: 1, V: 1, D: 5, W: 2}}, {Slope: 1 / math.Phi}}
		return Series{Table: fixture.Table(t, fixture.Wythoff, 10, content), Lines: lines}
	}
	return Series{Table: fixture.Table(t, fixture.Nim3, 3, content)}
}

// Each kind of the list is drawn for each shape that it accepts, alone and with a second game.
func TestEveryKindKeepsNamesAsText(t *testing.T) {
	names := map[string]bool{}
	for _, kind := range Kinds() {
		if names[kind.Name] || kind.draw != nil && kind.Caption == "" {
			t.Errorf("%s is listed twice, or has no caption", kind.Name)
		}
		names[kind.Name] = true
		for free := 1; free <= 3; free++ {
			s := sample(t, free, kind.Content)
			if kind.suits(s.Table.Box) != nil {
				if kind.InReport(free) || slices.Contains(kind.defaultFor, free) {
					t.Errorf("%s is chosen for %d coordinates, which it refuses", kind.Name, free)
				}
				continue
			}
			s.Label = fixture.Hostile
			for c := range s.Table.Box {
				s.Table.Box[c].Name = fixture.Hostile
			}
			fixture.Contains(t, chartTexts(t, svgOptions(kind.Name), s), "\n"+escape.Plain(fixture.Hostile)+": ")
			other := sample(t, free, kind.Content)
			other.Label = "other"
			fixture.Contains(t, chartTexts(t, svgOptions(kind.Name), s, other), "\nother")
		}
	}
}

func TestWhatChartsSay(t *testing.T) {
	tests := []struct {
		kind string
		free int
		want []string
	}{
		{"", 1, []string{"\nGrundy values\n", "period 7, proved"}},
		{"", 2, []string{"\nLosing positions\n", "b = φ·a"}},
		{"", 3, []string{"\na = 0\n", "\na = 3\n", "0 (losing)"}},
		{"losing", 1, []string{"losing positions so far"}},
		{"distance", 2, []string{"b beyond the line"}},
		{"ratio", 2, []string{"\nb/a\n"}},
		{"heatmap", 2, []string{"\n0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n1\n2\n0\n4\n5\n3\n"}},
		{"fold", 1, []string{"in rows of 7", "n mod 7", "⌊n/7⌋"}},
		{"histogram", 3, []string{"How often each value occurs", "\npositions\n"}},
	}
	for _, test := range tests {
		fixture.Contains(t, chartTexts(t, svgOptions(test.kind), sample(t, test.free, grundy.Values)), test.want...)
	}
}

func TestOptionsLeaveOutAndReplace(t *testing.T) {
	opt := svgOptions("losing")
	opt.NoTitle, opt.NoLines = true, true
	opt.XLabel, opt.YLabel = "left $\\alpha_1$", "right"
	got := chartTexts(t, opt, sample(t, 2, grundy.Outcomes))
	fixture.Contains(t, got, "\nleft α1\n", "\nright\n")
	opt.NoLines, opt.NoLegend = false, true
	got += chartTexts(t, opt, sample(t, 2, grundy.Outcomes))
	if strings.Contains(got, "Losing") || strings.Contains(got, "φ") {
		t.Errorf("got %s", got)
	}
}

func TestAnExpressionColoursEachKind(t *testing.T) {
	for _, kind := range Kinds() {
		if kind.draw == nil {
			continue
		}
		s := sample(t, append(kind.free, 1)[0], kind.Content)
		s.Color = func(p grundy.Position) (int64, error) { return 70 + p[0]%2, nil }
		opt := svgOptions(kind.Name)
		opt.ColorLabel = "70 + n % 2"
		if kind.hasNoPositions {
			fixture.Contains(t, fmt.Sprint(Write(io.Discard, []Series{s}, opt)), "no positions")
			continue
		}
		fixture.Contains(t, chartTexts(t, opt, s), "\n70 + n mod 2:\n70\n71\n")
		s.Color = func(grundy.Position) (int64, error) { return 0, io.ErrNoProgress }
		if err := Write(io.Discard, []Series{s}, opt); !errors.Is(err, io.ErrNoProgress) {
			t.Errorf("%s: got %v", kind.Name, err)
		}
	}
}

func TestGrowthIsThatOfTheUpperEnvelope(t *testing.T) {
	points := func(yield func(figure.Point)) error {
		for x := range 100_000 {
			yield(figure.Point{X: float64(x), Y: 3 * math.Pow(float64(x), 0.4) * float64(x%7) / 6})
		}
		return nil
	}
	g, ok, err := fitGrowth(points, grundy.Range{Max: 99_999})
	if !ok || err != nil || math.Abs(g.exponent-0.4) > 0.001 || math.Abs(g.factor-3) > 0.01 {
		t.Errorf("got %+v, %t, %v", g, ok, err)
	}
	if _, ok, _ := fitGrowth(points, grundy.Range{Max: 4}); ok {
		t.Error("a power was fitted to three points")
	}
	opt := svgOptions("losing")
	opt.LogX, opt.LogY = true, true
	s := Series{Table: fixture.Table(t, fixture.Subtraction, 100_000, grundy.Outcomes)}
	fixture.Contains(t, chartTexts(t, opt, s), "\ncount ∝ n1.00 (observed)\n")
	opt.Kind = "fold"
	fixture.Contains(t, fmt.Sprint(Write(io.Discard, []Series{s}, opt)), "cannot be logarithmic")
}

func TestAHistogramSaysWhenItMergesValues(t *testing.T) {
	nim := Series{Table: fixture.Table(t, "take 1..", 999, grundy.Values)}
	fixture.Contains(t, chartTexts(t, svgOptions("histogram"), nim), "with 4 values to a bar")
}

func TestPoints(t *testing.T) {
	heaps := Series{Table: fixture.Table(t, fixture.Subtraction, 7, grundy.Values)}
	pairs := Series{Table: fixture.Table(t, fixture.Wythoff, 2, grundy.Outcomes)}
	pairs.Lines = []study.Line{{Slope: 1.5}, {Slope: 0.5}}
	tests := []struct {
		points figure.Points
		want   string
	}{
		{valuePoints(heaps, nil), "0:0 1:1 2:0 3:1 4:2 5:3 6:2 7:0 "},
		{runningCount(heaps), "0:1 2:2 7:3 "},
		{ratios(pairs, 0), "0:NaN 1:2 2:0.5 "},
		{ratios(pairs, 1), "0:NaN 1:2 2:NaN "},
		{distances(pairs), "0:0 1:0.5 2:NaN "},
	}
	for _, test := range tests {
		for range 2 { // a figure reads its points more than once
			got := ""
			err := test.points(func(p figure.Point) { got += fmt.Sprintf("%g:%g ", p.X, p.Y) })
			if err != nil || got != test.want {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
		}
	}
}

func TestTitleSaysWhatAllSeriesShare(t *testing.T) {
	series := func(name string, misere bool, b int64) Series {
		box := grundy.Box{{Name: "a", Max: 9}, {Name: "b", Min: b, Max: b}}
		return Series{Label: name, Table: &grundy.Table{Game: &grundy.Game{Name: name, Misere: misere}, Box: box}}
	}
	for want, all := range map[string][]Series{
		"Nim: losses for b = 2 under misère play": {series("Nim", true, 2)},
		"Nim: losses":      {series("Nim", true, 2), series("Nim", false, 3)},
		"Losses for b = 2": {series("Nim", false, 2), series("Kayles", false, 2)},
	} {
		if got := title(all, "losses"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	heaps := sample(t, 1, grundy.Values)
	pairs := Series{Table: sample(t, 2, grundy.Values).Table}
	point := Series{Table: fixture.Table(t, fixture.Subtraction, 0, grundy.Values)}
	tests := []struct {
		kind   string
		series []Series
		want   string
	}{
		{"", nil, "from 1 to 8 games"},
		{"", []Series{{}}, "needs a Table"},
		{"", []Series{point}, "no chart is the default for n = 0"},
		{"pie", []Series{heaps}, `no chart is called "pie": there are losing, `},
		{"heatmap", []Series{pairs, heaps}, "the heatmap chart needs 2 coordinates that vary, but n = 0..60 has 1"},
		{"losing", []Series{pairs, heaps}, "the same number"},
		{"distance", []Series{pairs}, "no line"},
		{"graph", []Series{heaps}, "WriteGraph"},
	}
	for _, test := range tests {
		fixture.Contains(t, fmt.Sprint(Write(io.Discard, test.series, svgOptions(test.kind))), test.want)
	}
}

func TestGraph(t *testing.T) {
	nodes := []grundy.Node{
		{Sum: []grundy.Position{{3}}, Next: []int{1, 2, 3}},
		{Sum: []grundy.Position{{2}}, Next: []int{3}},
		{Sum: []grundy.Position{{1}, {1}}, Next: []int{3}},
		{Value: grundy.Value{Losing: true}},
	}
	want := []place{{x: 0}, {x: 1, y: 0.5}, {x: 1, y: -0.5}, {x: 2}}
	if got := placeNodes(nodes); !slices.Equal(got, want) {
		t.Errorf("places are %v, want %v", got, want)
	}
	title := GraphTitle(&grundy.Game{Name: fixture.Hostile}, nodes)
	drawn := texts(t, func(w io.Writer) error { return WriteGraph(w, title, nodes, svgOptions("").Options) })
	fixture.Contains(t, drawn, escape.Plain(fixture.Hostile)+": the moves from 3\n",
		"\n1 + 1\n0\nnothing\n", "winning move")

	var dot strings.Builder
	if err := DOT(&dot, title, nodes); err != nil {
		t.Fatal(err)
	}
	fixture.Contains(t, dot.String(), `label="<script>\\input{x} \"a\"`,
		"n0 -> n1;", "n0 -> n3 [color=", `n3 [label="nothing", style=filled, fillcolor="#ffc9a8", xlabel="0"`)
}

func TestSweep(t *testing.T) {
	points := []study.Point{{X: -1, Y: 1, Value: 17}, {X: 2, Y: 3, Value: 23}}
	sweep := func(parameters ...string) func(io.Writer) error {
		return func(w io.Writer) error { return WriteSweep(w, "period", parameters, points, svgOptions("")) }
	}
	fixture.Contains(t, texts(t, sweep("a")), "\nPeriod by a\n", "\n−1\n")
	fixture.Contains(t, texts(t, sweep("a", "b")), "\nPeriod by a and b\nperiod:\n17\n23\n")
	fixture.Contains(t, fmt.Sprint(sweep()(io.Discard)), "one or two parameters")
	points[0].X = math.MinInt64
	fixture.Contains(t, fmt.Sprint(sweep("a", "b")(io.Discard)), "too far apart")
}

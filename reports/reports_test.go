package reports_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/reports/internal/fixture"
)

func TestParseFormat(t *testing.T) {
	tests := []struct {
		name  string
		want  reports.Format
		known bool
	}{
		{"csv", reports.CSV, true},
		{".MD", reports.Markdown, true},
		{"b-file", reports.BFile, true},
		{"xlsx", "xlsx", true},
		{"JPG", "jpg", false},
		{"", "", false},
	}
	for _, test := range tests {
		if got, known := reports.ParseFormat(test.name); got != test.want || known != test.known {
			t.Errorf("%q: got %q, %t", test.name, got, known)
		}
	}
}

func TestWritersTakeTheFormatsThatTheyList(t *testing.T) {
	computed := fixture.Table(t, fixture.Subtraction, 9, grundy.Values)
	series := reports.Series{Table: computed}
	small := func(f reports.Format) reports.ChartOptions { return reports.ChartOptions{Format: f, Width: 3, DPI: 20} }
	textOrJSON := []reports.Format{reports.Text, reports.JSON}
	tests := map[string]struct {
		formats []reports.Format
		write   func(w io.Writer, f reports.Format) error
	}{
		"table": {reports.TableFormats(), func(w io.Writer, f reports.Format) error {
			return reports.WriteTable(w, computed, reports.TableOptions{Format: f})
		}},
		"chart": {reports.ChartFormats(), func(w io.Writer, f reports.Format) error {
			return reports.WriteChart(w, []reports.Series{series}, small(f))
		}},
		"sweep chart": {reports.ChartFormats(), func(w io.Writer, f reports.Format) error {
			return reports.WriteSweepChart(w, "period", []string{"k"}, []study.Point{{X: 1, Value: 2}}, small(f))
		}},
		"graph": {reports.GraphFormats(), func(w io.Writer, f reports.Format) error {
			return reports.WriteGraph(w, computed.Game, []grundy.Node{{}}, small(f))
		}},
		"report": {reports.ReportFormats(), func(w io.Writer, f reports.Format) error {
			return reports.WriteReport(w, reports.Report{Table: computed}, f)
		}},
		"period": {textOrJSON, func(w io.Writer, f reports.Format) error {
			return reports.WritePeriod(w, grundy.Period{}, f)
		}},
		"catalog": {append(textOrJSON, reports.Markdown), func(w io.Writer, f reports.Format) error {
			return reports.WriteCatalog(w, []reports.Entry{{Name: "game", Game: computed.Game}}, f, 0)
		}},
	}
	all := slices.Concat(reports.TableFormats(), reports.GraphFormats(), reports.ReportFormats())
	for name, test := range tests {
		outputs := map[reports.Format]string{}
		for _, f := range append(all, "xlsx", "") {
			var out strings.Builder
			err := test.write(&out, f)
			listed := f == "" || slices.Contains(test.formats, f)
			if listed != (err == nil) || listed != (out.Len() > 0) {
				t.Errorf("%s as %q: %d bytes, and error %v", name, f, out.Len(), err)
			}
			outputs[f] = out.String()
		}
		if outputs[""] != outputs[test.formats[0]] {
			t.Errorf("%s: the default is not %s", name, test.formats[0])
		}
	}
}

func TestNeeds(t *testing.T) {
	tests := []struct {
		kind reports.ChartKind
		free int
		want reports.ChartNeeds
	}{
		{reports.LosingChart, 1, reports.ChartNeeds{Content: grundy.Outcomes}},
		{reports.LosingChart, 2, reports.ChartNeeds{Content: grundy.Outcomes, Lines: true, InReport: true}},
		{reports.DistanceChart, 2, reports.ChartNeeds{Content: grundy.Outcomes, Lines: true}},
		{reports.RatioChart, 2, reports.ChartNeeds{Content: grundy.Outcomes, Lines: true}},
		{reports.HeatmapChart, 2, reports.ChartNeeds{Size: 20, InReport: true}},
		{reports.ValuesChart, 1, reports.ChartNeeds{Period: true, InReport: true}},
		{reports.FoldChart, 1, reports.ChartNeeds{Period: true, Wrap: true, InReport: true}},
		{reports.SlicesChart, 3, reports.ChartNeeds{InReport: true}},
		{reports.HistogramChart, 5, reports.ChartNeeds{InReport: true}},
		{reports.GraphChart, 0, reports.ChartNeeds{Size: 10}},
		{reports.GraphChart, 4, reports.ChartNeeds{Size: 2}},
	}
	for _, test := range tests {
		if got := test.kind.Needs(test.free); got != test.want || !slices.Contains(reports.ChartKinds(), test.kind) {
			t.Errorf("%s for %d: got %+v, want %+v and a place in ChartKinds", test.kind, test.free, got, test.want)
		}
	}
}

func TestDefaultKind(t *testing.T) {
	for free, want := range []reports.ChartKind{"", reports.ValuesChart, reports.LosingChart, reports.SlicesChart, ""} {
		box := slices.Repeat(grundy.Box{{Name: "n", Max: 1}}, free)
		err := reports.ChartKind("").Suits(box)
		if got := reports.DefaultKind(box); got != want || (err == nil) != (want != "") {
			t.Errorf("%d coordinates: got %q, %v; want %q", free, got, err, want)
		}
	}
}

func TestReportSavesOrEmbedsItsFigures(t *testing.T) {
	computed := fixture.Table(t, fixture.Subtraction, 9, grundy.Values)
	report := reports.Report{
		Table:   computed,
		Figures: []reports.Figure{{Kind: reports.ValuesChart, Series: reports.Series{Table: computed}}},
		Chart:   reports.ChartOptions{Width: 3, DPI: 20},
	}
	fixture.Contains(t, fmt.Sprint(reports.WriteReport(io.Discard, report, reports.LaTeX)), "somewhere to be saved")
	report.Save = func(ending string, data []byte) (string, error) { return string(data[1:4]) + "-" + ending, nil }
	for f, want := range map[reports.Format]string{
		reports.HTML:     `<img src="data:image/svg`,
		reports.Markdown: "(PNG-values.png)",
		reports.LaTeX:    "{PDF-values.pdf}",
	} {
		var text strings.Builder
		if err := reports.WriteReport(&text, report, f); err != nil {
			t.Fatal(err)
		}
		fixture.Contains(t, text.String(), want, "The values, for ")
	}
}

func TestAFigureWithoutAKindHasTheDefault(t *testing.T) {
	computed := fixture.Table(t, fixture.Subtraction, 9, grundy.Values)
	report := reports.Report{
		Table:   computed,
		Figures: []reports.Figure{{Series: reports.Series{Table: computed}}},
		Chart:   reports.ChartOptions{Width: 3, DPI: 20},
		Save:    func(ending string, _ []byte) (string, error) { return ending, nil },
	}
	var text strings.Builder
	if err := reports.WriteReport(&text, report, reports.Markdown); err != nil {
		t.Fatal(err)
	}
	fixture.Contains(t, text.String(), "(values.png)", "The values, for ")
}

func TestSweepFormat(t *testing.T) {
	format := reports.SweepFormat{Format: reports.CSV, Names: []string{"k"}, Games: 9, ID: "s1"}
	row := study.Row{Number: 4, Labels: []string{"5"}}
	fixture.Contains(t, format.Header()+format.Row(row), "k,period,", ",sweep\n5,", ",4,9,s1\n")
	format.Format = reports.JSON
	if got := format.Header() + format.Row(row); !strings.HasPrefix(got, `{"k":5,`) || strings.Contains(got, "s1") {
		t.Errorf("JSON is %s", got)
	}
	format.Names = []string{"period"}
	fixture.Contains(t, fmt.Sprint(format.Validate()), "column period")
}

func TestIncompleteInputIsAnError(t *testing.T) {
	for i, err := range []error{
		reports.WriteAnalysis(io.Discard, &study.Analysis{}, reports.Text, 0),
		reports.WriteSolution(io.Discard, nil, &grundy.Solution{}, reports.SolutionOptions{}),
		reports.WriteGraph(io.Discard, &grundy.Game{}, nil, reports.ChartOptions{}),
		reports.WriteReport(io.Discard, reports.Report{}, reports.HTML),
	} {
		if err == nil {
			t.Errorf("call %d gave no error", i)
		}
	}
}

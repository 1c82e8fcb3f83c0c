package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// An exporter makes one kind of file, as a command does.
type exporter struct {
	// formats has the default first, and suffix follows the name of the game in that of the file.
	formats []string
	suffix  string
	// takesRanges says that it depends on the positions which are on screen.
	takesRanges bool
	// arguments gives the command, and the flags that are its own.
	arguments func(e *export) ([]string, error)
	write     func(ctx context.Context, w io.Writer, e *export) error
}

func exporters() map[string]exporter {
	proofFormats := slices.Concat([]reports.Format{reports.Text}, reports.GraphFormats(), []reports.Format{reports.Walnut})
	return map[string]exporter{
		"figure": {formats: names(reports.ChartFormats()), takesRanges: true, arguments: plotArguments, write: writeFigure},
		"table": {
			formats: names(reports.TableFormats()), suffix: "-table", takesRanges: true,
			arguments: tableArguments, write: writeTable,
		},
		"report": {formats: names(reports.ReportFormats()), suffix: "-report", arguments: plainly("report"), write: writeReport},
		"code":   {formats: reports.Languages(), suffix: "-law", takesRanges: true, arguments: codeArguments, write: writeCode},
		"proof":  {formats: names(proofFormats), suffix: "-proof", arguments: plainly("prove"), write: writeProof},
	}
}

func names(formats []reports.Format) []string {
	texts := make([]string, len(formats))
	for i, format := range formats {
		texts[i] = string(format)
	}
	return texts
}

// plainly is for a command whose file has an ending that says it all.
func plainly(command string) func(e *export) ([]string, error) {
	return func(e *export) ([]string, error) { return []string{command, "-o", e.offer.File}, nil }
}

// plotArguments also settles the kind of chart, and drops what that has no use for.
func plotArguments(e *export) ([]string, error) {
	box, err := e.request.TableBox(e.game)
	if err != nil {
		return nil, err
	}
	for _, kind := range reports.ChartKinds() {
		if kind.Suits(box) == nil {
			e.offer.Kinds = append(e.offer.Kinds, kind)
		}
	}
	if !slices.Contains(e.offer.Kinds, e.Kind) {
		e.Kind = cmp.Or(reports.DefaultKind(box), reports.HistogramChart)
	}
	e.offer.Kind = e.Kind
	arguments := []string{"plot", "--kind", string(e.Kind)}
	needs := e.Kind.Needs(len(box.Free()))
	if !needs.Wrap || e.Wrap < 1 {
		e.Wrap = 0
	} else {
		arguments = append(arguments, "--wrap", strconv.FormatInt(e.Wrap, 10))
	}
	if needs.Content != grundy.Outcomes {
		e.Values = nil
	}
	var values []string
	for _, value := range e.Values {
		values = append(values, fmt.Sprint(value))
	}
	if values != nil {
		arguments = append(arguments, "--value", strings.Join(values, ","))
	}
	return append(arguments, "-o", e.offer.File), nil
}

func (e *export) chartOptions() reports.ChartOptions {
	return reports.ChartOptions{Format: reports.Format(e.Format), Save: e.save}
}

func writeFigure(ctx context.Context, w io.Writer, e *export) error {
	question := request.ChartQuestion{Kind: e.Kind}
	for _, value := range e.Values {
		question.Values = append(question.Values, int64(value))
	}
	series, err := e.request.Chart(ctx, []string{e.rule}, question)
	if err != nil {
		return err
	}
	opt := e.chartOptions()
	opt.Kind = e.Kind
	opt.Wrap = e.Wrap
	return reports.WriteChart(w, series, opt)
}

func tableArguments(e *export) ([]string, error) {
	arguments := []string{"table"}
	if e.Losing {
		arguments = append(arguments, "--losing")
	}
	isForReading := e.Format == string(reports.Text) || e.Format == string(reports.LaTeX)
	if !isForReading || e.Losing || e.Wrap < 1 || e.Wrap > request.WidestWrap {
		e.Wrap = 0
	} else {
		arguments = append(arguments, "--wrap", strconv.FormatInt(e.Wrap, 10))
	}
	box, err := e.request.TableBox(e.game)
	if err == nil && len(box.Free()) > 1 { // which is no one sequence
		e.offer.Formats = slices.DeleteFunc(e.offer.Formats, func(format string) bool { return format == string(reports.BFile) })
	}
	return append(arguments, "--format", e.Format, "-o", e.offer.File), err
}

func writeTable(ctx context.Context, w io.Writer, e *export) error {
	format := reports.Format(e.Format)
	table, err := e.request.Table(ctx, e.game, request.TableQuestion{Losing: e.Losing, BFile: format == reports.BFile})
	if err != nil {
		return err
	}
	table.Options.Format = format
	table.Options.Wrap = int(e.Wrap)
	return reports.WriteTable(w, table.Entries, table.Options)
}

func writeReport(ctx context.Context, w io.Writer, e *export) error {
	report, err := e.request.Report(ctx, e.game)
	if err != nil {
		return err
	}
	report.Command = e.offer.Command
	report.Save = e.save
	return reports.WriteReport(w, report, reports.Format(e.Format))
}

func codeArguments(e *export) ([]string, error) {
	return []string{"analyze", "--code", e.Format, "-o", e.offer.File}, nil
}

func writeCode(ctx context.Context, w io.Writer, e *export) error {
	found, err := e.request.Analyze(ctx, e.game, request.AnalysisQuestion{})
	if err != nil {
		return err
	}
	return reports.WriteCode(w, found, e.Format)
}

func writeProof(ctx context.Context, w io.Writer, e *export) error {
	certificate, err := e.request.Prove(ctx, e.game, grundy.Unknown)
	if err != nil {
		return fmt.Errorf("no automaton was proved: %w", err)
	}
	format := reports.Format(e.Format)
	if slices.Contains(reports.GraphFormats(), format) {
		return reports.WriteAutomaton(w, certificate, e.chartOptions())
	}
	return reports.WriteCertificate(w, certificate, format)
}

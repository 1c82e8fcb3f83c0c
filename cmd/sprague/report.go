package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

type reportFlags struct {
	chart chartFlags
	args  []string // of the whole program
}

// reportCommand takes the arguments of the program, which the report quotes.
func reportCommand(p *process, args []string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RULE -o FILE",
		Short: "Write a game up: rules, table, laws and charts",
		Long: `Write a game up as one HTML file, or as Markdown or LaTeX with the figures beside it.
--to and --range say what the charts show and where laws are sought. The table
shows only as much of that range as fits a page.`,
		Example: `  sprague report wythoff -o wythoff.html
  sprague report kayles -o kayles.tex`,
		Args: oneRule,
	}
	f := &reportFlags{args: args}
	f.chart.addTo(cmd)
	return ruleCommand{cmd: cmd, formats: reports.ReportFormats(), watchable: true, run: f.run}.build(p)
}

func (f *reportFlags) run(ctx context.Context, in invocation) error {
	out := in.output
	if out.path == "" && out.format != reports.HTML {
		return errors.New("this format keeps its figures in files beside the report, so it needs -o FILE")
	}
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	chart, err := f.chart.read(out.format, in.messages)
	if err != nil {
		return err
	}
	report, err := in.request.Report(ctx, g)
	if err != nil {
		return err
	}
	report.Command = request.CommandLine(f.args)
	report.Chart = chart
	report.Save = out.saveBeside(ctx)
	return out.write(ctx, func(w io.Writer) error { return reports.WriteReport(w, report, out.format) })
}

package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/cmd/internal/summary"
	"github.com/sprague/sprague/cmd/internal/sweepfile"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports"
)

// sweepGCPercent makes collections rare. A sweep makes much garbage beside a tiny
// live heap, and the limit of --memory still holds.
const sweepGCPercent = 1600

type sweepFlags struct {
	question request.SweepQuestion
	top      number
	plot     string
	merge    bool
	chart    chartFlags
}

func sweepCommand(p *process) *cobra.Command {
	f := &sweepFlags{top: number{least: 1}}
	cmd := &cobra.Command{
		Use:   "sweep RULE",
		Short: "Find the period of every game of a family",
		Long: `Find the period of every game of a family. --set says which values a parameter
runs through: m=1..12 or m=2,3,5 for a number, and S=subsets(1..12) or
S={1,2},{3} for a set. In an octal code, each ? runs through all digits.

Unless --to is given, each game may take a fortieth of --steps. If a sweep to a
CSV file is interrupted, the same command goes on where it stopped.`,
		Example: `  sprague sweep bash --set m=1..12
  sprague sweep s-nim --set 'S=subsets(1..10)' --sort period --top 5
  sprague sweep 'octal 0.7?' -o codes.csv`,
		Args: f.checkArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.question.Where, "where", "", "keep the games whose parameters satisfy `EXPR`")
	flags.BoolVar(&f.question.Losing, "losing", false, "find the period of wins and losses, not of the values")
	flags.StringVar(&f.question.At, "at", "", "add a column with the value of this `POSITION`")
	flags.BoolVar(&f.question.Check, "check", false, "test the rule's claim in every game")
	flags.StringVar(&f.question.Sort, "sort", "", "order by `COLUMN`, largest first: "+orList(summary.Columns()))
	flags.Var(&f.top, "top", "keep only the N rows with the largest result (see --sort)")
	flags.StringVar(&f.plot, "plot", "", "draw the period, or the column of --sort or --at, to this `FILE`")
	flags.StringVar(&f.question.Shard, "shard", request.WholeSweep,
		"run part `I/N` of the sweep: its games I, I+N, I+2N, …")
	flags.BoolVar(&f.merge, "merge", false, "join the CSV files of all shards, given in place of RULE")
	f.chart.addTo(cmd)
	f.chart.addAxesTo(cmd)
	formats := []reports.Format{reports.Text, reports.CSV, reports.JSON}
	return ruleCommand{cmd: cmd, formats: formats, run: f.run}.build(p)
}

func (f *sweepFlags) checkArgs(cmd *cobra.Command, args []string) error {
	if f.merge {
		return cobra.MinimumNArgs(1)(cmd, args)
	}
	return oneRule(cmd, args)
}

func (f *sweepFlags) run(ctx context.Context, in invocation) error {
	if f.merge {
		return mergeShards(ctx, in)
	}
	question := f.question
	question.Top = f.top.value
	sweep, err := in.request.NewSweep(in.args[0], question)
	if err != nil {
		return err
	}
	sweep.Format.Format = in.output.format
	chart, err := f.planChart(in, sweep)
	if err != nil {
		return err
	}
	if err := sweep.CountGames(ctx); err != nil {
		return err
	}
	debug.SetGCPercent(sweepGCPercent)
	if f.canResume(sweep, in.output) {
		err = resumeSweep(ctx, in, sweep)
	} else {
		err = writeSweep(ctx, in.output, sweep)
	}
	if err != nil {
		return err
	}
	return f.conclude(ctx, in, sweep, chart)
}

// A sweepChart is where and how --plot draws.
type sweepChart struct {
	output  output
	options reports.ChartOptions
}

// planChart checks --plot before the sweep, which may take hours.
func (f *sweepFlags) planChart(in invocation, sweep *request.Sweep) (sweepChart, error) {
	if f.plot == "" {
		in.unused("without --plot", slices.Concat(chartFlagNames(), axisFlagNames())...)
		return sweepChart{}, nil
	}
	format, _ := reports.ParseFormat(filepath.Ext(f.plot))
	if !slices.Contains(reports.ChartFormats(), format) {
		return sweepChart{}, fmt.Errorf("--plot needs a file whose name ends in %s", orList(chartEndings()))
	}
	if err := sweep.Summary.CheckDrawable(); err != nil {
		return sweepChart{}, err
	}
	out, err := in.output.toFile(f.plot)
	if err != nil {
		return sweepChart{}, err
	}
	options, err := f.chart.read(format, in.messages)
	return sweepChart{output: out, options: options}, err
}

// canResume is false with --plot, since the chart needs every row.
func (f *sweepFlags) canResume(sweep *request.Sweep, out output) bool {
	return sweep.CanResume() && f.plot == "" && out.format == reports.CSV && sweepfile.CanResume(out.path)
}

func writeSweep(ctx context.Context, out output, sweep *request.Sweep) error {
	return out.writeUnbuffered(ctx, func(w io.Writer) error {
		if _, err := io.WriteString(w, sweep.Format.Header()); err != nil {
			return err
		}
		return writeRows(ctx, w, sweep, request.Finished{})
	})
}

// resumeSweep appends to the output the rows that it lacks.
func resumeSweep(ctx context.Context, in invocation, sweep *request.Sweep) error {
	columns, err := csv.NewReader(strings.NewReader(sweep.Format.Header())).Read()
	if err != nil {
		return err
	}
	shard := sweepfile.Shard{
		Index:       sweep.Shard.Index,
		Count:       sweep.Shard.Count,
		Games:       sweep.Format.Games,
		Fingerprint: sweep.Format.ID,
		Columns:     columns,
	}
	partial, err := sweepfile.Resume(in.output.path, shard, func(cells []string) {
		sweep.Summary.AddStored(columns, cells)
	})
	if err != nil {
		return err
	}
	defer partial.Close()
	if partial.CutLine > 0 {
		in.messages.say("line %d of %s was cut short, and is dropped", partial.CutLine, partial.Path)
	}
	if partial.Rows > 0 {
		in.messages.say("resuming after row %d of %s", partial.Rows, partial.Path)
	}
	finished := request.Finished{Rows: partial.Rows, Has: partial.Has}
	err = partial.Complete(func(w io.Writer) error { return writeRows(ctx, w, sweep, finished) })
	if errors.Is(err, context.Canceled) {
		return savedError{error: err, checkpoint: partial.Path}
	}
	return err
}

// writeRows sends the rows that were finished even after a failure, so that a later run can skip them.
func writeRows(ctx context.Context, w io.Writer, sweep *request.Sweep, skip request.Finished) error {
	rows := sweepfile.NewRowWriter(w)
	err := sweep.Run(ctx, skip, func(row study.Row) error { return rows.WriteRow(sweep.Format.Row(row)) })
	return cmp.Or(err, rows.Flush())
}

// conclude says what holds across the family, and draws it.
func (f *sweepFlags) conclude(ctx context.Context, in invocation, sweep *request.Sweep, chart sweepChart) error {
	results := sweep.Summary
	law := results.Law(ctx)
	if law != nil {
		in.messages.say("across these games, observed and not proved: %s", law.Formula)
	}
	if f.plot != "" {
		chart.options.Save = chart.output.saveBeside(ctx)
		err := chart.output.write(ctx, func(w io.Writer) error {
			return reports.WriteSweepChart(w, results.Result(), sweep.Format.Names, results.Points(), chart.options)
		})
		if err != nil {
			return err
		}
	}
	row := results.Refuted()
	if row == nil {
		return nil
	}
	in.messages.say("the claim first fails for %s: at %v it gives %s, and the moves give %s",
		sweep.GameName(row.Labels), row.Verdict.Counterexample, row.Verdict.Claimed, row.Verdict.Actual)
	return exitNo
}

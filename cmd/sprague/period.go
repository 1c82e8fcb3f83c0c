package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
)

type periodFlags struct {
	losing bool
}

func periodCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "period RULE",
		Short: "Find the period of the values, and prove it where a theorem applies",
		Long: `Find the least period of the values g(n) of one heap, so that
g(n + period) = g(n) + saltus. The preperiod is the first n from which this holds.

The search stops as soon as the period is proved. Without a proof it goes on to
--to, or for a few seconds if no range is given.`,
		Example: `  sprague period 0.77
  sprague period 'take 1, 4, 10' --losing
  sprague period wythoff --range a=4 --to 2000`,
		Args: oneRule,
	}
	f := &periodFlags{}
	cmd.Flags().BoolVar(&f.losing, "losing", false, "find the period of wins and losses, not of the values")
	return ruleCommand{cmd: cmd, formats: textOrJSON(), resumable: true, run: f.run}.build(p)
}

func (f *periodFlags) run(ctx context.Context, in invocation) error {
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	period, err := in.request.Period(ctx, g, f.losing)
	if err != nil {
		return err
	}
	return in.output.write(ctx, func(w io.Writer) error { return reports.WritePeriod(w, period, in.output.format) })
}

package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
)

func checkCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check RULE",
		Short: "Validate a rule, and test its claims against computed values",
		Long: `Validate a rule, then test its claims against computed values and show the
first counterexample. If no range is given, the test runs for about a second.`,
		Example: `  sprague check wythoff --to 2000
  sprague check 'take squares; claim losing(n) = n % 5 in {0, 2}'`,
		Args: oneRule,
	}
	return ruleCommand{cmd: cmd, formats: textOrJSON(), run: runCheck}.build(p)
}

func runCheck(ctx context.Context, in invocation) error {
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	verdict, err := in.request.Check(ctx, g)
	if err != nil {
		return err
	}
	err = in.output.write(ctx, func(w io.Writer) error {
		return reports.WriteVerdict(w, g.Game, verdict, in.output.format)
	})
	if err != nil {
		return err
	}
	if verdict.Counterexample != nil {
		return exitNo
	}
	return nil
}

package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
)

func quotientCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "quotient RULE",
		Short: "Find the misère quotient of a game of one heap",
		Long: `Find the misère quotient of a game of one heap: the classes into which all sums
of its heaps fall under misère play, and which of them lose.

It stops as soon as a period is proved. Otherwise it goes on to --to, or for a
few seconds, and gives a partial quotient, which holds for the heaps so far.`,
		Example: `  sprague quotient kayles
  sprague quotient 0.123 --format json
  sprague quotient grundys-game --to 22`,
		Args: oneRule,
	}
	return ruleCommand{cmd: cmd, formats: textOrJSON(), run: runQuotient}.build(p)
}

func runQuotient(ctx context.Context, in invocation) error {
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	quotient, err := in.request.Quotient(ctx, g)
	if err != nil {
		return err
	}
	return in.output.write(ctx, func(w io.Writer) error {
		return reports.WriteQuotient(w, quotient, in.output.format, in.output.width())
	})
}

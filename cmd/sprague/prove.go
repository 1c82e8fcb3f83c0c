package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

type proveFlags struct {
	value number
	chart chartFlags
}

func proveCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove RULE",
		Short: "Find the law of a game from its moves, and prove it for all positions",
		Long: `Find an automaton that gives all the values, or else the losing positions, and
prove it from the moves for all positions. If nothing is proved, the reason is
given and the exit status is 1.

A file that ends in .svg, .pdf, .png or .dot gets a drawing of the automaton.
One that ends in .zip gets the proof for the theorem prover Walnut to check.`,
		Example: `  sprague prove wythoff
  sprague prove lasker --value 3
  sprague prove wythoff --misere -o automaton.pdf
  sprague prove fraenkel-wythoff -o walnut.zip`,
		Args: oneRule,
	}
	f := &proveFlags{}
	cmd.Flags().Var(&f.value, "value", "prove the law of the positions that have this value; 0 is the losing ones")
	f.chart.addTo(cmd)
	formats := slices.Concat(textOrJSON(), reports.GraphFormats(), []reports.Format{reports.Walnut})
	return ruleCommand{cmd: cmd, formats: formats, run: f.run}.build(p)
}

func (f *proveFlags) run(ctx context.Context, in invocation) error {
	out := in.output
	opt, err := f.chart.read(out.format, in.messages)
	if err != nil {
		return err
	}
	isPicture := slices.Contains(reports.ChartFormats(), out.format) && out.format != reports.LaTeX
	isDrawing := slices.Contains(reports.GraphFormats(), out.format)
	if (isPicture || out.format == reports.Walnut) && out.isTerminal() {
		return errors.New("a terminal cannot show " + string(out.format) + ": add -o with the name of a file")
	}
	in.unused("on a proof, which is for all positions", "to", "range")
	if !isDrawing {
		in.unused("without a drawing, such as -o automaton.svg", chartFlagNames()...)
	}
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	value := int64(grundy.Unknown)
	if f.value.given {
		value = f.value.value
	}
	certificate, err := in.request.Prove(ctx, g, value)
	if unproved, ok := errors.AsType[*grundy.UnprovedError](err); ok {
		return sayUnproved(ctx, in, unproved)
	}
	if err != nil {
		return err
	}
	return out.write(ctx, func(w io.Writer) error {
		if isDrawing {
			return reports.WriteAutomaton(w, certificate, opt)
		}
		return reports.WriteCertificate(w, certificate, out.format)
	})
}

// sayUnproved gives the reason as the answer, or as a message if the file was to hold an automaton.
func sayUnproved(ctx context.Context, in invocation, unproved *grundy.UnprovedError) error {
	if !slices.Contains(textOrJSON(), in.output.format) {
		in.messages.say("nothing was proved, so there is no automaton to write: %s", unproved.Reason)
		return exitNo
	}
	err := in.output.write(ctx, func(w io.Writer) error { return reports.WriteUnproved(w, unproved, in.output.format) })
	if err != nil {
		return err
	}
	return exitNo
}

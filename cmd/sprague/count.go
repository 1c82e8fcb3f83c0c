package main

import (
	"context"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

type countFlags struct {
	question  request.CountQuestion
	parts     number
	modulus   number
	selection selectionFlags
}

func countCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count RULE",
		Short: "Count the losing positions, or the losing sums of several",
		Long: `Count the positions of a range in which the player to move loses, and those in
which they win. With --parts N, count the sums of N such positions instead.`,
		Example: `  sprague count 'take squares' --parts 3 --unordered --to 29
  sprague count 0.07 --range n=1..1e18
  sprague count wythoff --to 100 --sum 'a + b'
  sprague count wythoff --to 1e18 --where 'a % 2 == 0'`,
		Args: oneRule,
	}
	f := &countFlags{parts: number{value: 1, least: 1}, modulus: number{least: 1}}
	flags := cmd.Flags()
	flags.Var(&f.parts, "parts", "count sums of N positions")
	flags.BoolVar(&f.question.Unordered, "unordered", false, "disregard the order of the parts of a sum")
	flags.Var(&f.modulus, "mod", "give the results modulo N")
	flags.StringVar(&f.question.Sum, "sum", "", "add up `EXPR` over the losing positions; not with --parts")
	flags.BoolVar(&f.question.Sorted, "sorted", false, "count only the positions whose heaps are in ascending order")
	flags.BoolVar(&f.question.MayGuess, "guess", false,
		"count a range too large to compute by the law that analyze finds, even if unproved")
	f.selection.addTo(cmd, "count")
	return ruleCommand{cmd: cmd, formats: textOrJSON(), run: f.run}.build(p)
}

func (f *countFlags) run(ctx context.Context, in invocation) error {
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	question := f.question
	question.Parts = f.parts.value
	question.Value = f.selection.value.value
	question.Condition = f.selection.where
	if f.modulus.given {
		question.Modulus = big.NewInt(f.modulus.value)
	}
	count, err := in.request.Count(ctx, g, question)
	if err != nil {
		return err
	}
	return in.output.write(ctx, func(w io.Writer) error {
		return reports.WriteTally(w, count.Tally, count.Sum, in.output.format)
	})
}

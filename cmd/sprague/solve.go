package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// defaultMaxMoves is more than anyone reads, and bounds the output for a heap with billions.
const defaultMaxMoves = 1000

type solveFlags struct {
	question request.SolveQuestion
	batch    bool
	noMoves  bool
	maxMoves number
	stdin    io.Reader
}

func solveCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve RULE POSITION… [+ RULE POSITION…]",
		Short: "Say who wins a position or a sum, and every winning move",
		Long: `Say who wins a position, and give its value and every winning move.

A position has one number for each heap of the game. Several positions are
played side by side, as the parts of a sum. NAME=VALUE after a position sets a
parameter, a state, last or first for that part alone. A + followed by another
rule adds positions of that game to the sum.`,
		Example: `  sprague solve nim 3 6 9
  sprague solve wythoff 1e18 1e17
  sprague solve bash 100 m=16 98 m=8
  sprague solve nim 5 + wythoff 3,4 + 'take 1, 3, 4' 11`,
		Args: ruleFirst,
	}
	f := &solveFlags{maxMoves: number{value: defaultMaxMoves}, stdin: p.stdin}
	flags := cmd.Flags()
	flags.BoolVar(&f.batch, "batch", false, "read one position or sum from each line of standard input, and answer it")
	flags.BoolVar(&f.noMoves, "no-moves", false, "do not list the winning moves")
	flags.Var(&f.maxMoves, "max-moves", "the most winning moves to list for each part")
	flags.BoolVar(&f.question.Remoteness, "remoteness", false, "add how many moves the game lasts with best play")
	flags.BoolVar(&f.question.Guess, "guess", false,
		"answer a position too large to compute by the law that analyze finds, even if unproved")
	return ruleCommand{cmd: cmd, formats: textOrJSON(), run: f.run}.build(p)
}

func (f *solveFlags) run(ctx context.Context, in invocation) error {
	rule := in.args[0]
	words := in.args[1:]
	if f.batch && (len(words) > 0 || rule == request.Unnamed) {
		return errors.New("--batch reads the positions from standard input, " +
			"so give no position as an argument, and do not give - as the rule")
	}
	question := f.question
	if !f.noMoves {
		question.MaxMoves = f.maxMoves.int()
	}
	solver, err := in.request.NewSolver(rule, question)
	if err != nil {
		return adviseQuotes(err, rule, words)
	}
	if !question.Guess {
		in.unused("without --guess: a position is given as its numbers", "to", "range")
	}
	if f.batch {
		b := &batch{solver: solver, format: in.output.format, messages: in.messages}
		return b.run(ctx, f.stdin, in.output)
	}
	solution, err := solver.Solve(ctx, words)
	if err != nil {
		return err
	}
	opt := reports.SolutionOptions{Format: in.output.format}
	return in.output.write(ctx, func(w io.Writer) error {
		return reports.WriteSolution(w, solution.Sum, solution.Answer, opt)
	})
}

// adviseQuotes recognises rule text that the shell has split, as in: sprague solve take 1,3,4 10.
func adviseQuotes(err error, rule string, words []string) error {
	_, isInRule := errors.AsType[*rules.Error](err)
	startsMove := slices.Contains([]string{"take", "move", "split", "octal"}, rule)
	if isInRule && startsMove && len(words) > 0 {
		return fmt.Errorf("put rule text in quotes, as in: sprague solve '%s %s' POSITION", rule, words[0])
	}
	return err
}

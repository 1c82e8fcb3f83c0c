package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

type tableFlags struct {
	question  request.TableQuestion
	limit     number
	wrap      number
	selection selectionFlags
	layout    reports.TableOptions
}

func tableCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table RULE",
		Short: "Print Grundy values and outcomes",
		Long: `Print the Grundy value of each position. The player to move loses where it is 0.
With no --to or --range, the table fills about a screen.`,
		Example: `  sprague table 'take 1, 3, 4' --to 41 --wrap 7
  sprague table wythoff --to 12
  sprague table 'take squares' --losing --to 1e6 -o cold.csv
  sprague table wythoff --pairs --to 40 -o pairs.tex`,
		Args: oneRule,
	}
	f := &tableFlags{limit: number{least: 1}, wrap: number{least: 1}}
	flags := cmd.Flags()
	flags.BoolVar(&f.question.Losing, "losing", false, "list only the losing positions")
	flags.Var(&f.limit, "limit", "stop after N positions")
	flags.Var(&f.wrap, "wrap", "print N values in each row")
	flags.BoolVar(&f.question.Sorted, "sorted", false, "list only the positions whose heaps are in ascending order")
	flags.BoolVar(&f.question.Remoteness, "remoteness", false, "add how many moves the game lasts with best play")
	flags.BoolVar(&f.question.Genus, "genus", false, "add the genus, which says how a position plays in misère sums")
	flags.BoolVar(&f.question.Claims, "claims", false, "take the values from the rule's claim, without computing")
	flags.BoolVar(&f.layout.Pairs, "pairs", false, "list the losing positions of two heaps as n, A, B and B − A")
	flags.StringVar(&f.layout.Column, "column", "", "the `NAME` of the column that a b-file holds")
	flags.BoolVar(&f.layout.Antidiagonals, "antidiagonals", false, "read two heaps by antidiagonals, for a b-file")
	f.selection.addTo(cmd, "list")
	return ruleCommand{cmd: cmd, formats: reports.TableFormats(), resumable: true, watchable: true, run: f.run}.build(p)
}

func (f *tableFlags) run(ctx context.Context, in invocation) error {
	g, err := in.request.Game(in.args[0])
	if err != nil {
		return err
	}
	if err := f.check(in); err != nil {
		return err
	}
	question := f.question
	question.Limit = f.limit.value
	question.Value = f.selection.value.value
	question.Losing = question.Losing || f.selection.value.given || f.layout.Pairs
	question.Where = f.selection.where
	question.BFile = in.output.format == reports.BFile
	if f.layout.Pairs || f.layout.Antidiagonals { // whose rows are not the first of the table
		question.Limit = 0
	}
	table, err := in.request.Table(ctx, g, question)
	if err != nil {
		return err
	}
	opt := table.Options
	opt.Limit = f.limit.value
	opt.Pairs = f.layout.Pairs
	opt.Column = f.layout.Column
	opt.Antidiagonals = f.layout.Antidiagonals
	opt.Format = in.output.format
	opt.Wrap = f.wrap.int()
	opt.Width = in.output.width()
	opt.Color = in.output.takesColor()
	return in.output.write(ctx, func(w io.Writer) error { return reports.WriteTable(w, table.Entries, opt) })
}

// check refuses the flags that cannot be obeyed, and warns of those that do nothing.
func (f *tableFlags) check(in invocation) error {
	if err := f.question.Validate(); err != nil {
		return err
	}
	if f.question.Losing && f.selection.value.value > 0 {
		return errors.New("--losing is --value 0: give only one of them")
	}
	if f.layout.Pairs && (f.question.Remoteness || f.question.Genus) {
		return errors.New("the pairs have no row for remoteness or genus: give --losing --sorted in place of --pairs")
	}
	if in.output.format != reports.BFile {
		in.unused("without --format bfile", "column", "antidiagonals")
	}
	if f.wrap.value > request.WidestWrap {
		return fmt.Errorf("--wrap is at most %d", request.WidestWrap)
	}
	if f.question.Claims {
		in.unused("with --claims", "checkpoint")
	}
	name := filepath.Base(in.output.path)
	if !in.output.formatNamed && regexp.MustCompile(`^b\d+\.txt$`).MatchString(name) {
		in.messages.say("warning: %s is named like a b-file, but gets a text table; add --format bfile", name)
	}
	switch in.output.format {
	case reports.CSV, reports.JSON, reports.BFile:
		in.unused("on "+string(in.output.format), "wrap")
	}
	return nil
}

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

type tableFlags struct {
	losing, sorted, remoteness, claims bool
	limit, wrap                        number
}

func (a *app) tableCommand() *cobra.Command {
	t := &tableFlags{limit: number{least: 1}, wrap: number{least: 1}}
	cmd := &cobra.Command{
		Use:   "table RULE",
		Short: "Print Grundy values and outcomes",
		Example: `  sprague table 'take 1, 3, 4' --to 41 --wrap 7
  sprague table wythoff --to 12
  sprague table 'take squares' --losing --to 1e6 -o cold.csv`,
	}
	f := cmd.Flags()
	f.BoolVar(&t.losing, "losing", false, "list only the losing positions")
	f.Var(&t.limit, "limit", "stop after N positions")
	f.Var(&t.wrap, "wrap", "put N heaps in a row")
	f.BoolVar(&t.sorted, "sorted", false, "list only positions whose heaps ascend")
	f.BoolVar(&t.remoteness, "remoteness", false, "add how many moves the game lasts")
	f.BoolVar(&t.claims, "claims", false, "take the values from the rule's claims")
	a.checkpointFlags(cmd)
	formats := []reports.Format{reports.Text, reports.CSV, reports.JSON, reports.Markdown, reports.LaTeX, reports.BFile}
	return a.command(cmd, formats, a.watchable(cmd, func(args []string) error { return a.table(args[0], t) }))
}

func (a *app) table(arg string, flags *tableFlags) error {
	_, g, err := a.load(arg)
	if err != nil {
		return err
	} else if flags.claims && flags.remoteness {
		return errors.New("a claim says nothing of remoteness: give --claims or --remoteness")
	} else if flags.wrap.value > 10_000 {
		return errors.New("--wrap is at most 10000")
	}
	if flags.claims {
		a.unused("with --claims", "checkpoint")
	}
	if a.format == reports.CSV || a.format == reports.JSON || a.format == reports.BFile {
		a.unused("on "+string(a.format), "wrap")
	}
	fallback := sizes(99, 15, 7, 3)
	if flags.limit.given {
		fallback = sizes(1<<26, 15, 7, 3)
	}
	box, open, err := a.box(g.Game, fallback)
	if err != nil {
		return err
	}
	out := reports.TableOptions{Format: a.format, Losing: flags.losing, Sorted: flags.sorted, Limit: flags.limit.value, Wrap: flags.wrap.int()}
	out.Width, out.Color = a.screen()
	var t *grundy.Table
	if flags.claims {
		if t, err = grundy.TabulateClaim(a.ctx, g.Game, box, a.options()); err == nil {
			a.say("these values are claimed, not computed: they come from %s", t.Method)
		}
	} else if t, err = a.enoughRows(g.Game, box, out); err == nil {
		a.computed(g, t)
	} else if limit, ok := errors.AsType[*grundy.LimitError](err); ok && limit.Limit != "" && !flags.remoteness && (g.Claim.Grundy != nil || g.Claim.Losing != nil) {
		err = fmt.Errorf("%w. --claims takes the values from the rule's claim", err)
	}
	if err == nil && flags.remoteness {
		out.Remoteness, err = grundy.Tabulate(a.ctx, g.Game, t.Box, grundy.Remoteness, a.options())
	}
	if err != nil {
		return err
	}
	if open && out.Limit > 0 {
		if rows, err := countRows(t, out); err == nil && rows < out.Limit {
			a.say("warning: %v has only %d of the %d positions asked for; --to looks further", t.Box, rows, out.Limit)
		}
	}
	return a.write(func(w io.Writer) error { return reports.WriteTable(w, t, out) })
}

// countRows counts the positions that will be written, up to the limit.
func countRows(t *grundy.Table, out reports.TableOptions) (rows int64, err error) {
	heaps := t.Game.Heaps()
	err = t.Each(func(p grundy.Position, entry int64) bool {
		if (!out.Losing || entry == 0) && (!out.Sorted || slices.IsSorted(p[:heaps])) {
			rows++
		}
		return rows < out.Limit
	})
	return rows, err
}

// enoughRows computes the box, or under --limit, just enough of its start.
func (a *app) enoughRows(g *grundy.Game, box grundy.Box, out reports.TableOptions) (*grundy.Table, error) {
	content := contentFor(out.Losing)
	part, slowest := slices.Clone(box), append(box.Free(), 0)[0]
	whole := box[slowest]
	for span := max(out.Limit, 64); out.Limit > 0 && span < (whole.Max-whole.Min)/4; span *= 4 {
		part[slowest].Max = whole.Min + span
		t, err := grundy.Tabulate(a.ctx, g, part, content, a.options())
		var rows int64
		if err == nil {
			rows, err = countRows(t, out)
		}
		if err != nil || rows == out.Limit {
			return t, err
		}
	}
	return grundy.Tabulate(a.ctx, g, box, content, a.options())
}

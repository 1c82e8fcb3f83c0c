package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// longestOpenRange is how far a period is sought when no range is given.
const longestOpenRange = 1 << 26

func textOrJSON() []reports.Format { return []reports.Format{reports.Text, reports.JSON} }

func contentFor(losing bool) grundy.Content {
	if losing {
		return grundy.Outcomes
	}
	return grundy.Values
}

func (a *app) periodCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "period RULE",
		Short: "Find the period of the values, and prove it where a theorem applies",
		Long: `Find the least period, then the least preperiod: the first n from which
g(n + period) = g(n) + saltus. It stops as soon as it has a proof, else at --to,
else after a few seconds' worth of steps.`,
		Example: `  sprague period 0.77
  sprague period 'take 1, 4, 10' --losing
  sprague period wythoff --range a=4 --to 2000`,
	}
	losing := cmd.Flags().Bool("losing", false, "the period of the outcomes")
	a.checkpointFlags(cmd)
	return a.command(cmd, textOrJSON(), func(args []string) error {
		_, g, err := a.load(args[0])
		if err != nil {
			return err
		}
		box, open, err := a.box(g.Game, sizes(longestOpenRange))
		if err != nil {
			return err
		} else if free := box.Free(); len(free) > 1 {
			return fmt.Errorf("a period runs along one coordinate: fix the others, as in --range %s=4", box[free[0]].Name)
		}
		opt := a.options()
		if open {
			opt.Effort = a.effort(1)
		}
		found, err := grundy.FindPeriod(a.ctx, g.Game, box, contentFor(*losing), opt)
		if err != nil {
			return err
		}
		// A proof covers heaps beyond its table, where an idle line may yet move.
		if a.describe(found.Table); found.Basis != grundy.Proved {
			a.warn(g, found.Table.Box)
		}
		return a.write(func(w io.Writer) error { return reports.WritePeriod(w, found, a.format) })
	})
}

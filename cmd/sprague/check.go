package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check RULE",
		Short: "Validate a rule, and test its claims against computed values",
		Long: `Validate a rule, then test its claims against computed values and show the
first counterexample. With no range it goes as far as about a second allows.`,
		Example: `  sprague check wythoff --to 2000
  sprague check 'take squares; claim losing(n) = n % 5 in {0, 2}'`,
	}
	return a.command(cmd, textOrJSON(), func(args []string) error {
		_, g, err := a.load(args[0])
		if err != nil {
			return err
		}
		if g.ClaimDropped {
			a.say("warning: the rule's claim is about normal play, so --misere drops it; for one about misère play, put play misere in the rule")
		}
		box, opt, err := a.checkBox(g.Game, 5)
		if err != nil {
			return err
		}
		verdict, err := grundy.Check(a.ctx, g.Game, box, opt)
		if err != nil {
			return err
		} else if verdict.Counterexample == nil {
			a.warn(g, verdict.Boxes[0])
		}
		err = a.write(func(w io.Writer) error { return reports.WriteVerdict(w, g.Game, verdict, a.format) })
		if err == nil && verdict.Counterexample != nil {
			return status(exitNo)
		}
		return err
	})
}

// checkBox says where to test a claim: as asked, or else as far as a share of
// the steps reaches.
func (a *app) checkBox(g *grundy.Game, share int64) (box grundy.Box, opt grundy.Options, err error) {
	fallback := sizes(1<<20, 1000, 100, 30)
	if g.Claim.Grundy == nil && g.Claim.Losing == nil {
		fallback = sizes(200, 30, 8, 4)
	}
	box, open := g.DefaultBox(a.to.or(fallback(2))), !a.to.given
	if g.Heaps() > 0 {
		box, open, err = a.box(g, fallback)
	} else if a.ranges != nil {
		err = errors.New("positions of this game have any length: --range needs --heaps K")
	}
	if opt = a.options(); open {
		opt.Effort = a.effort(share)
	}
	return box, opt, err
}

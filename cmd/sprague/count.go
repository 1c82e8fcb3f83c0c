package main

import (
	"errors"
	"io"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func (a *app) countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count RULE",
		Short: "Count the sums of positions that lose",
		Example: `  sprague count 'take squares' --parts 3 --unordered --to 29
  sprague count 0.07 --range n=1..1e18
  sprague count wythoff --to 100 --sum 'a + b'`,
	}
	parts, modulus := number{value: 1, least: 1}, number{least: 1}
	cmd.Flags().Var(&parts, "parts", "the number of positions in a sum")
	unordered := cmd.Flags().Bool("unordered", false, "count multisets of positions, not sequences")
	cmd.Flags().Var(&modulus, "mod", "give the results modulo N")
	expression := cmd.Flags().String("sum", "", "add `EXPR` up over the losing positions of one part")
	sorted := cmd.Flags().Bool("sorted", false, "count only positions whose heaps ascend")
	return a.command(cmd, textOrJSON(), func(args []string) error {
		rule, g, err := a.load(args[0])
		if err != nil {
			return err
		}
		box, open, err := a.box(g.Game, sizes(0))
		switch {
		case err != nil:
			return err
		case open:
			return errors.New("count needs a range: give --to N or --range")
		case *expression != "" && parts.value > 1:
			return errors.New("--sum is for one part")
		case parts.value == 1 && g.Heaps() > 1:
			a.unused("on one part; --sorted disregards the order of its heaps", "unordered")
		}
		sums := grundy.Sums{Parts: parts.value, Unordered: *unordered, Sorted: *sorted}
		if modulus.given {
			sums.Modulus = big.NewInt(modulus.value)
		}
		var sum *big.Int
		if *expression != "" {
			if sum, err = a.sumLosing(rule, g.Game, box, *expression, *sorted); err != nil {
				return err
			} else if modulus.given {
				sum.Mod(sum, sums.Modulus)
			}
		}
		tally, err := grundy.Count(a.ctx, g.Game, box, sums, a.options())
		if err != nil {
			return err
		} else if a.verbose {
			a.say("%v: %s by %s", box, tally.Basis, tally.Method)
		}
		return a.write(func(w io.Writer) error { return reports.WriteTally(w, tally, sum, a.format) })
	})
}

func (a *app) sumLosing(rule *rules.Rule, g *grundy.Game, box grundy.Box, text string, sorted bool) (*big.Int, error) {
	settings, err := a.settings()
	if err != nil {
		return nil, err
	}
	term, err := rule.Expression("--sum", text, settings)
	if err != nil {
		return nil, err
	}
	t, err := grundy.Tabulate(a.ctx, g, box, grundy.Outcomes, a.options())
	if err != nil {
		return nil, err
	}
	sum := new(big.Int)
	failed := t.EachLosing(func(p grundy.Position) bool {
		if sorted && !slices.IsSorted(p[:g.Heaps()]) {
			return true
		}
		var value *big.Int
		if value, err = term(wholePosition(g, t.Box, p)); err == nil {
			sum.Add(sum, value)
			err = a.ctx.Err()
		}
		return err == nil
	})
	return sum, errors.Join(err, failed)
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func showCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "show NAME",
		Short:             "Print the rule file of a game of the catalog",
		Example:           "  sprague show wythoff -o mine.rule",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRule,
	}
	var flags outputFlags
	flags.addTo(cmd, []reports.Format{reports.Text})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out, err := flags.open(p, cmd, nil)
		if err != nil {
			return err
		}
		rule, err := rules.Lookup(rules.Fold(args[0]))
		if err != nil {
			return err
		}
		return out.writeString(cmd.Context(), rule.Text())
	}
	return cmd
}

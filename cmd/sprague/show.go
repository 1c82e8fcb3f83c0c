package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "show NAME", Short: "Print the rule file of a game of the catalog", Example: "  sprague show wythoff -o mine.rule",
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeRule,
	}
	return a.writer(cmd, []reports.Format{reports.Text}, func(args []string) error {
		rule, err := rules.Lookup(rules.Fold(args[0]))
		if err != nil {
			return err
		}
		return a.write(func(w io.Writer) error {
			_, err := io.WriteString(w, rule.Text())
			return err
		})
	})
}

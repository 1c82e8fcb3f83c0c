package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

func (a *app) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the games of the catalog", Args: cobra.NoArgs, Example: "  sprague list"}
	return a.writer(cmd, []reports.Format{reports.Text, reports.JSON, reports.Markdown}, func([]string) error {
		var entries []reports.Entry
		for _, name := range rules.Catalog() {
			rule, err := rules.Lookup(name)
			if err != nil {
				return err
			}
			g, err := rule.Game(rules.Settings{})
			if err != nil {
				return err
			}
			entries = append(entries, reports.Entry{Name: name, Game: g.Game})
		}
		width, _ := a.screen()
		return a.write(func(w io.Writer) error { return reports.WriteCatalog(w, entries, a.format, width) })
	})
}

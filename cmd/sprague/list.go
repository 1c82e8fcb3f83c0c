package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/reports"
)

func listCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the games of the catalog",
		Example: "  sprague list",
		Args:    cobra.NoArgs,
	}
	var flags outputFlags
	flags.addTo(cmd, []reports.Format{reports.Text, reports.JSON, reports.Markdown})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out, err := flags.open(p, cmd, nil)
		if err != nil {
			return err
		}
		entries, err := request.Catalog()
		if err != nil {
			return err
		}
		return out.write(cmd.Context(), func(w io.Writer) error {
			return reports.WriteCatalog(w, entries, out.format, out.width())
		})
	}
	return cmd
}

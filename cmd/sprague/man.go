package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand prints the manual page, for make install and make dist.
func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{Use: "man", Hidden: true, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		verbatim := func(text string) string {
			escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n", "\n\\&")
			return ".PP\n.nf\n\\&" + escape.Replace(strings.TrimRight(text, "\n")) + "\n.fi\n"
		}
		root := cmd.Root()
		page := ".TH SPRAGUE 1 \"\" \"sprague " + version() + "\"\n.SH NAME\nsprague \\- " + root.Short + "\n.SH DESCRIPTION\n" + verbatim(root.Long) + ".SH COMMANDS\n"
		for _, c := range root.Commands() {
			if c.Example != "" {
				page += ".SS " + c.Use + "\n" + c.Short + ".\n" + verbatim(c.Long) + verbatim(c.Flags().FlagUsagesWrapped(78)) + verbatim(c.Example)
			}
		}
		return a.write(func(w io.Writer) error {
			_, err := io.WriteString(w, page)
			return err
		})
	}}
}

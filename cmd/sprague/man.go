package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// manWidth is where the descriptions of flags are wrapped.
const manWidth = 78

// manCommand prints the manual page, for make install and make dist.
func manCommand(p *process) *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return output{process: p}.writeString(cmd.Context(), manPage(cmd.Root()))
		},
	}
}

// manPage sets the help of all commands in roff.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH SPRAGUE 1 \"\" \"sprague %s\"\n", version())
	fmt.Fprintf(&page, ".SH NAME\nsprague \\- %s\n", root.Short)
	page.WriteString(".SH DESCRIPTION\n")
	page.WriteString(verbatim(root.Long))
	page.WriteString(".SH COMMANDS\n")
	for _, cmd := range root.Commands() {
		if cmd.Example == "" { // help, completion and man itself
			continue
		}
		fmt.Fprintf(&page, ".SS %s\n%s.\n", cmd.Use, cmd.Short)
		page.WriteString(verbatim(cmd.Long))
		page.WriteString(verbatim(cmd.Flags().FlagUsagesWrapped(manWidth)))
		page.WriteString(verbatim(cmd.Example))
	}
	return page.String()
}

// verbatim is a paragraph that keeps its lines. The \& before each stops roff from taking it for a request.
func verbatim(text string) string {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n", "\n\\&")
	return ".PP\n.nf\n\\&" + escape.Replace(strings.TrimRight(text, "\n")) + "\n.fi\n"
}

package table

import (
	"bufio"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/notation"
)

// Markdown writes a row for each position, or pages if the options have a Wrap or ask for pairs.
func Markdown(out *bufio.Writer, t *grundy.Table, opt Options) error {
	if opt.Wrap > 0 || opt.Pairs {
		return Paginate(t, opt, func(page Page) error {
			_, err := out.WriteString(page.Markdown())
			return err
		})
	}
	return writeRows(out, t, opt, func(columns []string) rowSyntax {
		return rowSyntax{
			header:     markdownHeader(columns),
			beforeCell: separators(len(columns), "| ", " | "),
			afterRow:   " |\n",
			infinite:   func(v *grundy.Infinite) string { return grundy.Value{Infinite: v}.Symbol() },
		}
	})
}

// Markdown gives the page as a table, with losing entries in bold and the labels of the rows in italics.
func (p Page) Markdown() string {
	var b strings.Builder
	if p.Caption != "" {
		b.WriteString(escape.Markdown(p.Caption) + "\n\n")
	}
	b.WriteString(markdownHeader(p.Header))
	style := rowStyle{bold: "**%s**", label: "*%s*", separator: " | ", set: notation.Text.Markdown}
	for _, row := range p.Rows {
		b.WriteString("| " + p.joinCells(row, style) + " |\n")
	}
	return b.String() + "\n"
}

// markdownHeader names the columns, and aligns them to the right.
func markdownHeader(columns []string) string {
	return "| " + joinEscaped(columns, escape.Markdown, " | ") + " |\n|" + strings.Repeat("--:|", len(columns)) + "\n"
}

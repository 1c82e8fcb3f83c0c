package table

import (
	"bufio"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// Markdown writes a row for each position, or pages if the options have a Wrap.
func Markdown(out *bufio.Writer, t *grundy.Table, opt Options) error {
	if opt.Wrap > 0 {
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
		}
	})
}

// Markdown gives the page as a table, with losing entries in bold.
func (p Page) Markdown() string {
	var b strings.Builder
	if p.Caption != "" {
		b.WriteString(escape.Markdown(p.Caption) + "\n\n")
	}
	b.WriteString(markdownHeader(p.Header))
	for _, row := range p.Rows {
		b.WriteString("| " + joinCells(row, "**%s**", " | ") + " |\n")
	}
	return b.String() + "\n"
}

// markdownHeader names the columns, and aligns them to the right.
func markdownHeader(columns []string) string {
	return "| " + joinEscaped(columns, escape.Markdown, " | ") + " |\n|" + strings.Repeat("--:|", len(columns)) + "\n"
}

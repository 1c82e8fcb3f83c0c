package table

import (
	"bufio"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// CSV writes a header, and a line for each position.
func CSV(out *bufio.Writer, t *grundy.Table, opt Options) error {
	return writeRows(out, t, opt, func(columns []string) rowSyntax {
		return rowSyntax{
			header:     joinEscaped(columns, escape.CSV, ",") + "\n",
			beforeCell: separators(len(columns), "", ","),
			afterRow:   "\n",
			infinite:   func(v *grundy.Infinite) string { return escape.CSV(v.String()) },
		}
	})
}

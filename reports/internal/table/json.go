package table

import (
	"bufio"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// JSON writes an array, with an object for each position on a line of its own.
func JSON(out *bufio.Writer, t *grundy.Table, opt Options) error {
	return writeRows(out, t, opt, func(columns []string) rowSyntax {
		syntax := rowSyntax{
			header:      "[\n",
			footer:      "\n]\n",
			beforeCell:  separators(len(columns), "{", ","),
			afterRow:    "}",
			betweenRows: ",\n",
			unknown:     "null",
			quote:       `"`,
		}
		for i, name := range columns {
			syntax.beforeCell[i] += escape.JSON(name) + ":"
		}
		if t.Basis == grundy.Claimed {
			syntax.afterRow = `,"basis":"claimed"}`
		}
		return syntax
	})
}

package table

import (
	"bufio"
	"strings"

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
			infinite:    infiniteJSON,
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

// infiniteJSON is a null for the value, and a key of its own for the finite options.
func infiniteJSON(v *grundy.Infinite) string {
	words := make([]string, len(v.Finite))
	for i, k := range v.Finite {
		words[i] = number(k)
	}
	return `null,"infinite":[` + strings.Join(words, ",") + "]"
}

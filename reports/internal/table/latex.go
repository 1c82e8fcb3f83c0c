package table

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
)

// LaTeX writes a tabular for each page.
func LaTeX(out *bufio.Writer, t *grundy.Table, opt Options) error {
	return Paginate(t, opt, func(page Page) error {
		_, err := out.WriteString(page.LaTeX())
		return err
	})
}

// LaTeX gives the page as a tabular, with losing entries in bold.
func (p Page) LaTeX() string {
	const endOfRow = ` \\` + "\n"
	var b strings.Builder
	b.WriteString("% needs \\usepackage{booktabs}\n")
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n", strings.Repeat("r", len(p.Header)))
	if p.Caption != "" {
		fmt.Fprintf(&b, `\multicolumn{%d}{l}{%s}`+endOfRow, len(p.Header), escape.LaTeX(p.Caption))
	}
	b.WriteString("\\toprule\n")
	b.WriteString(joinEscaped(p.Header, escape.LaTeX, " & ") + endOfRow)
	b.WriteString("\\midrule\n")
	for _, row := range p.Rows {
		b.WriteString(joinCells(row, `\textbf{%s}`, " & ") + endOfRow)
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n\n")
	return b.String()
}

package table

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
)

// LaTeX writes a tabular for each page.
func LaTeX(out *bufio.Writer, t *grundy.Table, opt Options) error {
	return Paginate(t, opt, func(page Page) error {
		_, err := out.WriteString(page.LaTeX())
		return err
	})
}

// LaTeX gives the page as a tabular, with losing entries in bold, and a rule after the labels of the rows.
func (p Page) LaTeX() string {
	const endOfRow = ` \\` + "\n"
	var b strings.Builder
	b.WriteString("% needs \\usepackage{booktabs}\n")
	columns := strings.Repeat("r", len(p.Header))
	if p.HasLabels() {
		columns = "r|" + columns[1:]
	}
	// The space around a rule of booktabs would break the vertical one.
	b.WriteString("{\\setlength{\\aboverulesep}{0pt}\\setlength{\\belowrulesep}{0pt}\\renewcommand{\\arraystretch}{1.15}%\n")
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n", columns)
	if p.Caption != "" {
		fmt.Fprintf(&b, `\multicolumn{%d}{l}{%s}`+endOfRow, len(p.Header), notation.Read(p.Caption).LaTeX())
	}
	b.WriteString("\\toprule\n")
	b.WriteString(p.joinHeader(notation.Text.LaTeX, " & ") + endOfRow)
	b.WriteString("\\midrule\n")
	style := rowStyle{bold: `\textbf{%s}`, label: "%s", separator: " & ", set: notation.Text.LaTeX}
	for _, row := range p.Rows {
		b.WriteString(p.joinCells(row, style) + endOfRow)
	}
	b.WriteString("\\bottomrule\n\\end{tabular}}\n\n")
	return b.String()
}

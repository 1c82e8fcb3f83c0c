package reports

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

func writeText(out *bufio.Writer, t *grundy.Table, opt TableOptions) error {
	what, key := phrase.Content(t), "; [ ] marks a loss for the player to move"
	if opt.Losing {
		what, key = "losing positions"+phrase.UnderPlay(t.Game), ""
	}
	if t.Basis == grundy.Claimed {
		what += " as claimed"
	}
	heading := what + " for " + t.Box.String()
	if opt.Limit > 0 {
		heading += fmt.Sprintf(", up to the first %d", opt.Limit)
	}
	heading += key
	if t.Game.Name != "" {
		heading = t.Game.Name + ": " + heading
	}
	if _, err := out.WriteString(phrase.Wrap(escape.Plain(strings.ToUpper(heading[:1])+heading[1:]), opt.Width, "")); err != nil {
		return err
	}
	if free := t.Box.Free(); opt.Losing && len(free) <= 2 && opt.Remoteness == nil {
		return writeLosingText(out, t, opt)
	}
	digits := widest(t, opt)
	return layOut(t, opt, func(s *sheet) error { return s.writeText(out, digits, opt.Color) })
}

// writeLosingText lists positions in columns, as many as fit.
func writeLosingText(out *bufio.Writer, t *grundy.Table, opt TableOptions) error {
	corner := make(grundy.Position, len(t.Box))
	for c, r := range t.Box {
		corner[c] = r.Max
	}
	width, count := len(corner.String())+2, 0
	perLine := cmp.Or(opt.Wrap, min(max(cmp.Or(opt.Width, 100)/width, 1), 10))
	err := opt.each(t, func(p grundy.Position, _ int64) error {
		_, err := fmt.Fprintf(out, "%s%*v", "\n"[min(count%perLine, 1):], width, p)
		count++
		return err
	})
	if count == 0 && err == nil {
		_, err = out.WriteString("\nnone")
	}
	return cmp.Or(err, out.WriteByte('\n'))
}

// writeText draws a sheet. Every entry has room for its marks, so that the
// digits of a column line up.
func (s *sheet) writeText(out io.Writer, digits int, color bool) error {
	grid := make([][]string, 1, len(s.rows)+1)
	for i, name := range s.header {
		if grid[0] = append(grid[0], fmt.Sprintf(" %*s ", digits, escape.Plain(name))); i > 0 && !s.list {
			grid[0][i] = fmt.Sprintf("%*s ", digits+1, name)
		}
	}
	for _, row := range s.rows {
		line := make([]string, len(row))
		for i, c := range row {
			if line[i] = " " + c.text + " "; c.losing && color {
				line[i] = "\x1b[1;31m[" + c.text + "]\x1b[0m"
			} else if c.losing {
				line[i] = "[" + c.text + "]"
			}
		}
		grid = append(grid, line)
	}
	if !s.list {
		for _, line := range grid {
			line[0] += "│"
		}
	}
	caption := ""
	if s.caption != "" {
		caption = escape.Plain(s.caption) + "\n"
	}
	_, err := io.WriteString(out, "\n"+caption+textGrid(grid))
	return err
}

// textGrid aligns cells to the right, with a rule below the first row.
func textGrid(grid [][]string) string {
	var text bytes.Buffer // which cannot fail, as tablewriter would not say
	table := tablewriter.NewTable(&text,
		tablewriter.WithRendition(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off, BetweenRows: tw.Off}, Lines: tw.Lines{ShowHeaderLine: tw.On}},
		}),
		tablewriter.WithPadding(tw.PaddingNone), tablewriter.WithTrimSpace(tw.Off), tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithHeaderAlignment(tw.AlignRight), tablewriter.WithRowAlignment(tw.AlignRight),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
	table.Header(grid[0])
	_, _ = table.Bulk(grid[1:]), table.Render() // rows of strings give no error
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// lines gives the header and the rows as text, with losing entries in bold.
func (s *sheet) lines(escape func(string) string, bold, separator string) (lines []string) {
	header := make([]string, len(s.header))
	for i, name := range s.header {
		header[i] = escape(name)
	}
	lines = append(lines, strings.Join(header, separator))
	for _, row := range s.rows {
		cells := make([]string, len(row))
		for i, c := range row {
			if cells[i] = c.text; c.losing {
				cells[i] = fmt.Sprintf(bold, c.text)
			}
		}
		lines = append(lines, strings.Join(cells, separator))
	}
	return lines
}

func (s *sheet) writeMarkdown(out io.Writer) error {
	lines := s.lines(escape.Markdown, "**%s**", " | ")
	_, err := fmt.Fprintf(out, "%s| %s |\n|%s\n| %s |\n\n", strings.TrimLeft(escape.Markdown(s.caption)+"\n\n", "\n"),
		lines[0], strings.Repeat("--:|", len(s.header)), strings.Join(lines[1:], " |\n| "))
	return err
}

func (s *sheet) writeLaTeX(out io.Writer) error {
	lines, caption := s.lines(escape.LaTeX, `\textbf{%s}`, " & "), ""
	if s.caption != "" {
		caption = fmt.Sprintf("\\multicolumn{%d}{l}{%s} \\\\\n", len(s.header), escape.LaTeX(s.caption))
	}
	_, err := fmt.Fprintf(out, "%% needs \\usepackage{booktabs}\n\\begin{tabular}{%s}\n%s\\toprule\n%s \\\\\n\\midrule\n%s \\\\\n\\bottomrule\n\\end{tabular}\n\n",
		strings.Repeat("r", len(s.header)), caption, lines[0], strings.Join(lines[1:], " \\\\\n"))
	return err
}

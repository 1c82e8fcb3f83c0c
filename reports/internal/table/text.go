package table

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

const (
	// fileColumns is the most entries in a row when no Width is set, as for a
	// file. It is large so that a grid stays in one piece.
	fileColumns = 1000
	// losingLineWidth and losingPerLine keep a list of losing positions readable.
	losingLineWidth = 100
	losingPerLine   = 10
	// losingGap is the least space between two positions of that list.
	losingGap = 2

	boldRed    = "\x1b[1;31m"
	resetColor = "\x1b[0m"
)

// Text writes a heading, and then pages with the losing entries in brackets.
func Text(out *bufio.Writer, t *grundy.Table, opt Options) error {
	if _, err := out.WriteString(phrase.Wrap(heading(t, opt), opt.Width, "")); err != nil {
		return err
	}
	if opt.Losing && !opt.Pairs && len(t.Box.Free()) <= 2 && !opt.hasExtras() {
		return writeLosingText(out, t, opt)
	}
	digits := mostDigits(t, opt)
	err := paginate(t, opt, fileColumns, func(page Page) error {
		text, err := page.text(digits, opt.Color)
		if err != nil {
			return err
		}
		_, err = out.WriteString(text)
		return err
	})
	if key := phrase.Key(t); key != "" && !opt.Losing && err == nil {
		_, err = out.WriteString("\n" + phrase.Wrap(key, cmp.Or(opt.Width, losingLineWidth), ""))
	}
	return err
}

func heading(t *grundy.Table, opt Options) string {
	text := phrase.Content(t)
	if opt.Losing {
		text = phrase.Losing(t) + phrase.UnderPlay(t.Game)
	}
	if opt.Pairs {
		text += ", as pairs (Aₙ, Bₙ) with Aₙ ≤ Bₙ,"
	}
	if t.Basis == grundy.Claimed {
		text += " as claimed"
	}
	text += " for " + phrase.Scope(t)
	if opt.Limit > 0 {
		text += fmt.Sprintf(", up to the first %d", opt.Limit)
	}
	if !opt.Losing {
		text += "; [ ] marks a loss for the player to move"
	}
	if t.Game.Name != "" {
		text = t.Game.Name + ": " + text
	}
	return escape.Plain(phrase.Capitalize(text))
}

// writeLosingText lists positions in columns, as many as fit.
func writeLosingText(out *bufio.Writer, t *grundy.Table, opt Options) error {
	corner := make(grundy.Position, len(t.Box))
	for c, r := range t.Box {
		corner[c] = r.Max
	}
	width := len(corner.String()) + losingGap
	fitting := cmp.Or(opt.Width, losingLineWidth) / width
	perLine := cmp.Or(opt.Wrap, min(max(fitting, 1), losingPerLine))
	count := 0
	err := opt.each(t, func(p grundy.Position, _ int64) error {
		if count%perLine == 0 {
			if err := out.WriteByte('\n'); err != nil {
				return err
			}
		}
		count++
		_, err := fmt.Fprintf(out, "%*v", width, p)
		return err
	})
	if err != nil {
		return err
	}
	if count == 0 {
		_, err = out.WriteString("\nnone\n")
		return err
	}
	return out.WriteByte('\n')
}

// text draws a page. Every entry has room for brackets and for so many digits,
// so that the columns of all pages line up.
func (p Page) text(digits int, color bool) (string, error) {
	header := make([]string, len(p.Header))
	for i, name := range p.Header {
		if i == 0 || p.list {
			header[i] = fmt.Sprintf(" %*s ", digits, escape.Plain(name))
		} else { // a number, which may use the room of the opening bracket
			header[i] = fmt.Sprintf("%*s ", digits+1, name)
		}
	}
	rows := make([][]string, len(p.Rows))
	for i, row := range p.Rows {
		rows[i] = make([]string, len(row))
		for j, cell := range row {
			rows[i][j] = cell.bracketed(color)
		}
	}
	if !p.list {
		header[0] += "│"
		for _, row := range rows {
			row[0] += "│"
		}
	}
	caption := ""
	if p.Caption != "" {
		caption = escape.Plain(p.Caption) + "\n"
	}
	grid, err := alignRight(header, rows)
	return "\n" + caption + grid, err
}

func (c Cell) bracketed(color bool) string {
	switch {
	case !c.Losing:
		return " " + c.Text + " "
	case color:
		return boldRed + "[" + c.Text + "]" + resetColor
	}
	return "[" + c.Text + "]"
}

// alignRight sets cells in columns, with a rule below the header.
func alignRight(header []string, rows [][]string) (string, error) {
	var aligned strings.Builder
	writer := tablewriter.NewTable(&aligned,
		tablewriter.WithRendition(tw.Rendition{
			Borders: tw.BorderNone,
			Settings: tw.Settings{
				Separators: tw.Separators{BetweenColumns: tw.Off, BetweenRows: tw.Off},
				Lines:      tw.Lines{ShowHeaderLine: tw.On},
			},
		}),
		tablewriter.WithPadding(tw.PaddingNone),
		tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignment(tw.AlignRight),
		tablewriter.WithRowAlignment(tw.AlignRight),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
	writer.Header(header)
	if err := writer.Bulk(rows); err != nil {
		return "", err
	}
	if err := writer.Render(); err != nil {
		return "", err
	}
	var trimmed strings.Builder
	for line := range strings.Lines(aligned.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String(), nil
}

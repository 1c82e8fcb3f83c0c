package reports

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

//go:embed report.html
var reportPage string

type htmlCell struct {
	Text, Tip string
	Losing    bool
}

type htmlTable struct {
	Caption string
	Header  []string
	Rows    [][]htmlCell
}

type htmlFigure struct {
	Caption string
	Source  template.URL
}

func (d *document) html(w io.Writer) error {
	page := struct {
		*document
		Tables []htmlTable
		Images []htmlFigure
	}{document: d}
	for _, s := range d.sheets {
		table := htmlTable{Caption: s.caption, Header: s.header}
		for _, row := range s.rows {
			cells := make([]htmlCell, len(row))
			for i, c := range row {
				tip, err := d.tip(c.at)
				if cells[i] = (htmlCell{c.text, tip, c.losing}); err != nil {
					return err
				}
			}
			table.Rows = append(table.Rows, cells)
		}
		page.Tables = append(page.Tables, table)
	}
	for _, p := range d.images {
		page.Images = append(page.Images, htmlFigure{p.caption, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(p.data))})
	}
	code := func(text string) string { return strings.Join(escape.Lines(text), "\n") }
	t, err := template.New("report").Funcs(template.FuncMap{"basis": phrase.Evidence, "code": code}).Parse(reportPage)
	if err != nil {
		return err
	}
	return t.Execute(w, page)
}

// tip says a position's value and winning moves.
func (d *document) tip(p grundy.Position) (string, error) {
	if p == nil || d.Solve == nil {
		return "", nil
	}
	s, err := d.Solve(p)
	if err != nil {
		return "", err
	}
	text := p.String() + ": " + phrase.Value(s.Value) + ". "
	var moves []string
	for _, m := range s.Moves {
		moves = append(moves, phrase.Sum(m.To))
	}
	switch {
	case s.Losing:
		return text + "The player to move loses.", nil
	case moves == nil:
		return text + "The player to move wins.", nil
	case !s.Complete:
		moves = append(moves, "…")
	}
	return text + "Win by moving to " + strings.Join(moves, " or ") + ".", nil
}

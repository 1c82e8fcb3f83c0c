package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// pageRows is the most rows on a page, so that a long table streams and repeats
// its header.
const pageRows = 100

// A Page is a part of a table, laid out for reading.
type Page struct {
	// Caption gives the coordinates that are fixed on this page alone.
	Caption string
	Header  []string
	Rows    [][]Cell

	list bool // each row is one position, so the first column does not label the others
}

// A Cell is an entry, a label, or a gap where a position is not in the game.
type Cell struct {
	// Text is a number or an outcome, and needs no escaping.
	Text   string
	Losing bool
	// Position is set for an entry.
	Position grundy.Position
}

func entryCell(t *grundy.Table, p grundy.Position, entry int64) Cell {
	cell := Cell{Text: number(entry), Losing: t.Loses(entry), Position: slices.Clone(p)}
	if t.Content == grundy.Outcomes {
		cell.Text = phrase.Outcome(cell.Losing)
	}
	return cell
}

// A pager fills a page, and emits it when it is full.
type pager struct {
	page Page
	emit func(Page) error
}

// addRow starts a row with these cells, and gaps after them.
func (p *pager) addRow(cells ...Cell) error {
	if len(p.page.Rows) == pageRows {
		if err := p.endPage(); err != nil {
			return err
		}
	}
	row := make([]Cell, len(p.page.Header))
	copy(row, cells)
	p.page.Rows = append(p.page.Rows, row)
	return nil
}

// setEntry puts a cell in the last row, in a column counted from 0 after the label.
func (p *pager) setEntry(column int64, cell Cell) {
	row := p.page.Rows[len(p.page.Rows)-1]
	row[1+column] = cell
}

// endPage emits the page, unless it is empty.
func (p *pager) endPage() error {
	page := p.page
	if len(page.Rows) == 0 {
		return nil
	}
	p.page.Rows = nil
	return p.emit(page)
}

func joinEscaped(names []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(names))
	for i, name := range names {
		escaped[i] = escape(name)
	}
	return strings.Join(escaped, separator)
}

// joinCells writes a row, passing its losing entries through the format bold.
func joinCells(row []Cell, bold, separator string) string {
	texts := make([]string, len(row))
	for i, cell := range row {
		texts[i] = cell.Text
		if cell.Losing {
			texts[i] = fmt.Sprintf(bold, cell.Text)
		}
	}
	return strings.Join(texts, separator)
}

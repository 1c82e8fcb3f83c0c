package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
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

	list    bool // each row is one position, so the first column does not label the others
	isPairs bool
}

// A Cell is an entry, a label, or a gap where a position is not in the game.
type Cell struct {
	// Text is a number, an outcome or the name of a row of pairs, and needs no escaping unless there is Math.
	Text string
	// Math, if set, is the same as mathematics.
	Math   notation.Text
	Losing bool
	// Position is set for an entry.
	Position grundy.Position
}

func entryCell(t *grundy.Table, p grundy.Position, entry int64) Cell {
	cell := Cell{Text: number(entry), Losing: t.Loses(entry), Position: slices.Clone(p)}
	switch {
	case t.Content == grundy.Outcomes:
		cell.Text = string(t.Outcome(entry))
	case entry < 0:
		value, _ := t.ValueAt(p) // its entry has just been read
		cell.Text = value.Symbol()
		if value.Infinite != nil {
			cell.Math = notation.Read(cell.Text)
		}
	}
	return cell
}

func genusCell(genus grundy.Genus) Cell {
	normal, exponents, _ := strings.Cut(genus.String(), "^")
	return Cell{Text: genus.String(), Math: notation.Number(normal).Power(exponents)}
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

// HasLabels reports whether the first cell of each row labels the others.
func (p Page) HasLabels() bool { return !p.list }

// Heading is a cell of the Header, with its names as variables.
func (p Page) Heading(column int) notation.Text {
	name := p.Header[column]
	if p.list && slices.Contains([]string{"grundy", "outcome", "remoteness", "genus"}, name) || !p.list && column > 0 {
		return notation.Plain(name)
	}
	down, across, isGrid := strings.Cut(name, `\`)
	if !isGrid {
		return notation.Variable(name)
	}
	return slices.Concat(notation.Variable(down), notation.Read(`\`), notation.Variable(across))
}

func (p Page) joinHeader(set func(notation.Text) string, separator string) string {
	texts := make([]string, len(p.Header))
	for i := range texts {
		texts[i] = set(p.Heading(i))
	}
	return strings.Join(texts, separator)
}

// A rowStyle has the formats for a losing entry and for the label of a row, and sets mathematics.
type rowStyle struct {
	bold, label, separator string
	set                    func(notation.Text) string
}

func (p Page) joinCells(row []Cell, style rowStyle) string {
	texts := make([]string, len(row))
	for i, cell := range row {
		switch {
		case i == 0 && p.isPairs:
			texts[i] = style.set(notation.Read(cell.Text))
		case i == 0 && p.HasLabels():
			texts[i] = fmt.Sprintf(style.label, cell.Text)
		case cell.Math != nil:
			texts[i] = style.set(cell.Math)
		case cell.Losing:
			texts[i] = fmt.Sprintf(style.bold, cell.Text)
		default:
			texts[i] = cell.Text
		}
	}
	return strings.Join(texts, style.separator)
}

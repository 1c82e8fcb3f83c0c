// Package document writes the report on a game.
//
// New first gathers what the report says into a Document, as plain text, pages
// of a table and finished figures. Each format has a file, with a function of
// type Writer that only marks those parts up and escapes them.
package document

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
	"github.com/sprague/sprague/reports/internal/table"
)

// The entries in a row of the table, so that it fits a page with margins.
const (
	wrappedColumns = 10
	gridColumns    = 16
)

// A Writer writes a document in one format.
type Writer func(w io.Writer, d *Document) error

// A Document is the parts of a report, in their order. No text is escaped yet.
type Document struct {
	Title string
	// About has a paragraph for each line of the game's description.
	About []string
	// Rule is the rule's text, and Remarks are paragraphs to follow it.
	Rule    string
	Remarks []string

	TableCaption string
	Pages        []table.Page
	// Solve, if set, answers a position of the table.
	Solve func(p grundy.Position) (*grundy.Solution, error)

	// Scope says what the findings were drawn from.
	Scope    string
	Findings []study.Finding

	Figures []Figure
	// Command makes the report again.
	Command string
}

// A Figure is a chart that has been drawn.
type Figure struct {
	Caption string
	Data    []byte
	// File is the name under which Data was saved, for a format that does not embed it.
	File string
}

// New starts a document with what a table and an analysis say. The analysis may
// be nil, and an empty title stands for the game's name.
func New(title string, t *grundy.Table, analysis *study.Analysis) (*Document, error) {
	caption := fmt.Sprintf("%s for %v. Where the player to move loses, the entry is bold.", phrase.Content(t), t.Box)
	d := &Document{
		Title:        escape.Plain(cmp.Or(title, phrase.GameName(t.Game)+phrase.UnderPlay(t.Game))),
		About:        strings.FieldsFunc(t.Game.About, func(r rune) bool { return r == '\n' }),
		TableCaption: phrase.Capitalize(caption),
	}
	if analysis != nil && analysis.Table != nil {
		d.Scope = fmt.Sprintf("These findings come from the moves, for %v. They do not rely on any claim in the rule.",
			analysis.Table.Box)
		d.Findings = analysis.Findings
	}
	layout := table.Options{Wrap: gridColumns}
	if len(t.Box.Free()) == 1 {
		layout.Wrap = wrappedColumns
	}
	err := table.Paginate(t, layout, func(page table.Page) error {
		d.Pages = append(d.Pages, page)
		return nil
	})
	return d, err
}

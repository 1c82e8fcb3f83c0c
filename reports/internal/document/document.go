// Package document writes the report on a game.
//
// New first gathers what the report says into a Document, as text, pages
// of a table and finished figures. Each format has a file, with a function of
// type Writer that only marks those parts up and escapes them.
package document

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/notation"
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
	Title notation.Text
	// About has a paragraph for each line of the game's description.
	About []string
	// Results has the laws, and Notes what else was sought or seen.
	Results []Result
	Notes   []notation.Text
	// Quotient may be nil.
	Quotient *Quotient
	// Rule is the rule's text, and Remarks are paragraphs to follow it.
	Rule    string
	Remarks []string

	TableCaption notation.Text
	Pages        []table.Page
	// Solve, if set, answers a position of the table.
	Solve func(p grundy.Position) (*grundy.Solution, error)

	Figures []Figure
	// Scope says what the findings were drawn from, and Facts are the plain ones.
	Scope notation.Text
	Facts []notation.Text
	// Command makes the report again.
	Command string
}

// A Figure is a chart that has been drawn.
type Figure struct {
	Caption notation.Text
	// Label is a word that no other figure has.
	Label string
	// Data is the chart, and Narrow is the same drawn for a phone, in a format that embeds both.
	Data, Narrow []byte
	// File is the name under which Data was saved, for a format that does not embed it.
	File string
}

// New starts a document with what a table and an analysis say. The analysis may
// be nil, and an empty title stands for the game's name.
func New(title notation.Text, t *grundy.Table, analysis *study.Analysis) (*Document, error) {
	caption := fmt.Sprintf("%s for %s. Where the player to move loses, the entry is bold.",
		phrase.Content(t), phrase.Scope(t))
	caption = strings.TrimSpace(caption + " " + phrase.Key(t))
	d := &Document{
		Title:        title,
		About:        strings.FieldsFunc(t.Game.About, func(r rune) bool { return r == '\n' }),
		TableCaption: Read(phrase.Capitalize(caption), t.Game),
	}
	if title == nil {
		d.Title = notation.Plain(phrase.GameName(t.Game) + phrase.UnderPlay(t.Game))
	}
	if analysis != nil && analysis.Table != nil {
		d.addFindings(analysis)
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

// Read finds the mathematics in a sentence of our own about a game.
func Read(sentence string, g *grundy.Game) notation.Text {
	var names []string
	for _, c := range g.Coordinates {
		names = append(names, c.Name)
	}
	return notation.Read(sentence, names...)
}

// HasResults is false without an analysis.
func (d *Document) HasResults() bool { return len(d.Results)+len(d.Notes) > 0 }

func plain(paragraphs []string) []notation.Text {
	var texts []notation.Text
	for _, paragraph := range paragraphs {
		texts = append(texts, notation.Plain(paragraph))
	}
	return texts
}

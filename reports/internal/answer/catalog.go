package answer

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// nameColumn is the characters kept for a name in the catalog as text.
const nameColumn = 18

// Catalog is a list of games.
type Catalog struct {
	Entries []CatalogEntry
	// Width is the most characters in a line of text; 0 is no limit.
	Width int
}

// A CatalogEntry describes one game.
type CatalogEntry struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	About    string `json:"about"`
	Law      string `json:"law,omitempty"`
	Problems string `json:"problems,omitempty"`
}

// NewCatalogEntry sorts the lines of a game's About by how they start.
func NewCatalogEntry(name string, g *grundy.Game) CatalogEntry {
	const law, problems = "Law: ", "Problems: "
	entry := CatalogEntry{Name: name, Title: g.Name}
	for line := range strings.SplitSeq(g.About, "\n") {
		switch {
		case strings.HasPrefix(line, law):
			entry.Law = strings.TrimPrefix(line, law)
		case strings.HasPrefix(line, problems):
			entry.Problems = strings.TrimSuffix(strings.TrimPrefix(line, problems), ".")
		default:
			entry.About = strings.TrimSpace(entry.About + " " + line)
		}
	}
	return entry
}

// WriteJSON writes an array.
func (c Catalog) WriteJSON(w io.Writer) error { return writeJSON(w, c.Entries) }

// Text has the names in one column and the rules in another.
func (c Catalog) Text() string {
	var b strings.Builder
	for _, entry := range c.Entries {
		label := escape.Plain(entry.Name)
		about := phrase.Wrap(escape.Plain(entry.About), max(c.Width-nameColumn, 0), "")
		for line := range strings.Lines(about) {
			fmt.Fprintf(&b, "%-*s%s", nameColumn, label, line)
			label = ""
		}
	}
	return b.String()
}

// Markdown is a table that also has the laws and the problems.
func (c Catalog) Markdown() string {
	var b strings.Builder
	b.WriteString("| name | game | law | problems |\n|---|---|---|---|\n")
	for _, entry := range c.Entries {
		name := strings.ReplaceAll(escape.Plain(entry.Name), "`", "") // one would end the code span
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n",
			name, escape.Markdown(entry.About), escape.Markdown(entry.Law), escape.Markdown(entry.Problems))
	}
	return b.String()
}

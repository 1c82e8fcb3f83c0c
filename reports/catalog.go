package reports

import (
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/answer"
)

// An Entry is a game under its name in a catalog.
type Entry struct {
	Name string
	Game *grundy.Game
}

// WriteCatalog lists games as Text, in lines of at most width characters if
// that is not 0, or as JSON or Markdown. Lines of a game's About that start
// with "Law:" or "Problems:" are shown apart from the rules.
func WriteCatalog(w io.Writer, entries []Entry, f Format, width int) error {
	catalog := answer.Catalog{Entries: make([]answer.CatalogEntry, len(entries)), Width: width}
	for i, entry := range entries {
		catalog.Entries[i] = answer.NewCatalogEntry(entry.Name, entry.Game)
	}
	if f == Markdown {
		_, err := io.WriteString(w, catalog.Markdown())
		return err
	}
	return writeAnswer(w, catalog, f)
}

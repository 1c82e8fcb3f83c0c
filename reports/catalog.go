package reports

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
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
	type record struct {
		Name     string `json:"name"`
		Title    string `json:"title"`
		About    string `json:"about"`
		Law      string `json:"law,omitempty"`
		Problems string `json:"problems,omitempty"`
	}
	records := make([]record, len(entries))
	text, markdown := "", "| name | game | law | problems |\n|---|---|---|---|\n"
	for i, e := range entries {
		r := record{Name: e.Name, Title: e.Game.Name}
		for line := range strings.SplitSeq(e.Game.About, "\n") {
			if law, ok := strings.CutPrefix(line, "Law: "); ok {
				r.Law = law
			} else if problems, ok := strings.CutPrefix(line, "Problems: "); ok {
				r.Problems = strings.TrimSuffix(problems, ".")
			} else {
				r.About = strings.TrimSpace(r.About + " " + line)
			}
		}
		records[i] = r
		const column = 18
		text += fmt.Sprintf("%-*s%s", column, escape.Plain(r.Name), strings.ReplaceAll(strings.TrimSuffix(phrase.Wrap(escape.Plain(r.About), max(width-column, 0), ""), "\n"), "\n", "\n"+strings.Repeat(" ", column))) + "\n"
		markdown += fmt.Sprintf("| `%s` | %s | %s | %s |\n", strings.ReplaceAll(escape.Plain(r.Name), "`", ""), escape.Markdown(r.About), escape.Markdown(r.Law), escape.Markdown(r.Problems))
	}
	if f == Markdown {
		f, text = Text, markdown
	}
	return answer(w, f, records, func() string { return text })
}

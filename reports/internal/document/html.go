package document

import (
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

//go:embed report.html
var htmlTemplate string

// htmlPage is what the template is filled with.
type htmlPage struct {
	*Document
	// Tooltips has the text for each position of the table, by its String.
	Tooltips map[string]string
}

// HTML writes one file that has no script and needs no network. It embeds the
// figures, which are SVG.
func HTML(w io.Writer, d *Document) error {
	tooltips, err := d.tooltips()
	if err != nil {
		return err
	}
	page, err := template.New("report").Funcs(template.FuncMap{
		"next":   func(i int) int { return i + 1 },
		"code":   func(source string) string { return strings.Join(escape.Lines(source), "\n") },
		"svgSet": func(svg []byte) template.Srcset { return template.Srcset(svgURL(svg)) },
		"svgURL": svgURL,
	}).Parse(htmlTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, htmlPage{Document: d, Tooltips: tooltips})
}

func svgURL(svg []byte) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}

func (d *Document) tooltips() (map[string]string, error) {
	tooltips := map[string]string{}
	if d.Solve == nil {
		return tooltips, nil
	}
	for _, page := range d.Pages {
		for _, cell := range slices.Concat(page.Rows...) {
			if cell.Position == nil || cell.Text == string(grundy.Undecided) {
				continue
			}
			solution, err := d.Solve(cell.Position)
			if _, isLimit := errors.AsType[*grundy.LimitError](err); isLimit { // the later ones are no easier
				return tooltips, nil
			}
			if err != nil {
				return nil, err
			}
			position := cell.Position.String()
			tooltips[position] = fmt.Sprintf("%s: %s. %s", position, phrase.Value(solution.Value), advice(solution))
		}
	}
	return tooltips, nil
}

// advice says who wins, and by which moves if they are known.
func advice(s *grundy.Solution) string {
	verb := "Win"
	switch {
	case s.Losing:
		return "The player to move loses."
	case s.Undecided:
		return ""
	case s.Drawn && len(s.Moves) == 0:
		return "Neither player can force a win."
	case s.Drawn:
		verb = "Keep the draw"
	case len(s.Moves) == 0:
		return "The player to move wins."
	}
	var options []string
	for _, m := range s.Moves {
		options = append(options, grundy.SumText(m.To))
	}
	if !s.Complete {
		options = append(options, "…")
	}
	return verb + " by moving to " + strings.Join(options, " or ") + "."
}

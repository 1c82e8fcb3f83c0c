package document

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/notation"
)

// Markdown writes a document that links to its figures' files, with formulas between dollar signs.
func Markdown(w io.Writer, d *Document) error {
	var b strings.Builder
	paragraphs := func(texts ...notation.Text) {
		for _, text := range texts {
			b.WriteString(text.Markdown() + "\n\n")
		}
	}
	b.WriteString("# " + d.Title.Markdown() + "\n\n")
	paragraphs(plain(d.About)...)

	if d.HasResults() {
		b.WriteString("## Results\n\n")
	}
	for _, result := range d.Results {
		fmt.Fprintf(&b, "**%s %d.** %s\n\n", result.Name(), result.Number, result.Statement.Markdown())
		b.WriteString("> " + result.Formula.Markdown() + "\n\n")
		if result.IsProved {
			b.WriteString("*Proof in outline.* ")
		}
		paragraphs(result.Evidence)
	}
	paragraphs(d.Notes...)

	if d.Quotient != nil {
		b.WriteString("## Misère quotient\n\n")
		paragraphs(d.Quotient.Paragraphs...)
		b.WriteString(d.Quotient.Pretending.Markdown())
	}

	b.WriteString("## Rules\n\n")
	b.WriteString(markdownCode(d.Rule) + "\n")
	paragraphs(plain(d.Remarks)...)

	b.WriteString("## Table\n\n")
	paragraphs(d.TableCaption)
	for _, page := range d.Pages {
		b.WriteString(page.Markdown())
	}

	b.WriteString("## Charts\n\n")
	for i, figure := range d.Figures {
		fmt.Fprintf(&b, "![%s](%s)\n\n", escape.Markdown(figure.Caption.String()), url.PathEscape(figure.File))
		fmt.Fprintf(&b, "**Figure %d.** %s\n\n", i+1, figure.Caption.Markdown())
	}

	if len(d.Facts) > 0 {
		b.WriteString("## Statistics\n\n")
		paragraphs(d.Scope)
		for _, fact := range d.Facts {
			b.WriteString("- " + fact.Markdown() + "\n")
		}
		b.WriteString("\n")
	}

	b.WriteString("## To make this again\n\n")
	b.WriteString(markdownCode(d.Command))
	_, err := io.WriteString(w, b.String())
	return err
}

// markdownCode indents a block, which stays code whatever it holds. A fenced
// block would end at a fence in the text.
func markdownCode(source string) string {
	var b strings.Builder
	for _, line := range escape.Lines(source) {
		b.WriteString("    " + line + "\n")
	}
	return b.String()
}

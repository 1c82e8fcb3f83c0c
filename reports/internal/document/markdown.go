package document

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// Markdown writes a document that links to its figures' files.
func Markdown(w io.Writer, d *Document) error {
	var b strings.Builder
	paragraphs := func(texts ...string) {
		for _, text := range texts {
			b.WriteString(escape.Markdown(text) + "\n\n")
		}
	}
	b.WriteString("# " + escape.Markdown(d.Title) + "\n\n")
	paragraphs(d.About...)

	b.WriteString("## Rules\n\n")
	b.WriteString(markdownCode(d.Rule) + "\n")
	paragraphs(d.Remarks...)

	b.WriteString("## Table\n\n")
	paragraphs(d.TableCaption)
	for _, page := range d.Pages {
		b.WriteString(page.Markdown())
	}

	b.WriteString("## Findings\n\n")
	paragraphs(d.Scope)
	for _, finding := range d.Findings {
		fmt.Fprintf(&b, "- %s *%s*\n", escape.Markdown(finding.Text), phrase.Evidence(finding))
		if finding.Formula != "" {
			fmt.Fprintf(&b, "\n  > %s\n\n", escape.Markdown(finding.Formula))
		}
	}

	b.WriteString("\n## Charts\n\n")
	for _, figure := range d.Figures {
		fmt.Fprintf(&b, "![%s](%s)\n\n", escape.Markdown(figure.Caption), url.PathEscape(figure.File))
		paragraphs(figure.Caption)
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

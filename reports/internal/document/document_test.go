package document

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/fixture"
)

// sample has the given text in every part that can come from a rule.
func sample(t *testing.T, text string) *Document {
	t.Helper()
	computed := fixture.Table(t, fixture.Subtraction, 12, grundy.Values)
	computed.Game.Name = text
	computed.Game.About = text
	computed.Box[0].Name = text
	finding := study.Finding{Text: text, Formula: text, Basis: grundy.Proved, CheckedTo: 12}
	d, err := New("", computed, &study.Analysis{Table: computed, Findings: []study.Finding{finding}})
	if err != nil {
		t.Fatal(err)
	}
	d.Rule = "take 1\n\t'" + text + "'\n"
	d.Remarks = []string{text}
	d.Command = text
	d.Figures = []Figure{{Caption: text, File: "r-values.x", Data: []byte("<svg/>")}}
	return d
}

func write(t *testing.T, writer Writer, d *Document) string {
	t.Helper()
	var text strings.Builder
	if err := writer(&text, d); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEachFormatHasEachPart(t *testing.T) {
	d := sample(t, "X")
	fixture.Contains(t, write(t, HTML, d), "<h1>X</h1>\n<p>X</p>", "<pre>take 1\n    &#39;X&#39;</pre>\n<p>X</p>",
		`<tr><td>10</td><td>1</td>`, `<td class="losing">0</td>`, "Proved; checked to 12.",
		`<div class="formula">X</div>`,
		`;base64,PHN2Zy8&#43;" alt="X">`, "<pre>X</pre>")
	fixture.Contains(t, write(t, Markdown, d), "# X\n\nX\n\n## Rules\n\n    take 1\n        'X'\n\nX\n",
		"| 0 | **0** | 1 |", "- X *Proved; checked to 12.*\n\n  > X\n", "![X](r-values.x)", "again\n\n    X\n")
	fixture.Contains(t, write(t, LaTeX, d), `\title{X}`, `\mbox{}~~~~\textquotesingle{}X`, `0 & \textbf{0} & 1 &`,
		`X \emph{Proved; checked to 12.}`, "{r-values.x}\n\\caption{X}", "\\end{document}\n")
}

func TestHostileTextStaysText(t *testing.T) {
	d := sample(t, fixture.Hostile)
	withoutCode := regexp.MustCompile(`(?m)^    .*`).ReplaceAllString(write(t, Markdown, d), "")
	tests := []struct {
		text   string
		markup []string
	}{
		{write(t, HTML, d), []string{"<script", `"a"`}},
		{write(t, Markdown, d), []string{"\x1b"}},
		{withoutCode, []string{"<script", "*b*", ",|"}},
		{write(t, LaTeX, d), []string{`\input`, "\x1b", "*&"}},
	}
	for _, test := range tests {
		for _, markup := range test.markup {
			if strings.Contains(test.text, markup) {
				t.Errorf("%q got through:\n%s", markup, test.text)
			}
		}
	}
}

func TestTooltips(t *testing.T) {
	d := sample(t, "X")
	d.Solve = func(p grundy.Position) (*grundy.Solution, error) {
		s := &grundy.Solution{Value: grundy.Value{Grundy: p[0], Losing: p[0] == 0}}
		if p[0] == 2 {
			s.Moves = []grundy.Move{{To: []grundy.Position{{0}}}}
		}
		return s, nil
	}
	fixture.Contains(t, write(t, HTML, d), `data-tip="0: value 0. The player to move loses."`,
		`data-tip="1: value 1. The player to move wins."`, `data-tip="2: value 2. Win by moving to 0 or …."`,
		"<tr><td>10</td>")

	d.Solve = func(grundy.Position) (*grundy.Solution, error) { return nil, context.Canceled }
	var html strings.Builder
	if err := HTML(&html, d); !errors.Is(err, context.Canceled) || html.Len() > 0 {
		t.Errorf("got %v, with %d bytes written", err, html.Len())
	}
}

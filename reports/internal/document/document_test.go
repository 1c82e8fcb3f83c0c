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
	"github.com/sprague/sprague/reports/internal/notation"
)

// sample has the given text in every part that can come from a rule.
func sample(t *testing.T, text string) *Document {
	t.Helper()
	computed := fixture.Table(t, fixture.Subtraction, 12, grundy.Values)
	computed.Game.Name = text
	computed.Game.About = text
	computed.Box[0].Name = text
	finding := study.Finding{Text: text + " Proof: it meets the equation.", Formula: text, Basis: grundy.Proved, CheckedTo: 12}
	guess := study.Finding{Text: "A guess.", Formula: "g(n) = ⌊n/2⌋", Basis: grundy.Observed, CheckedTo: 12}
	fact := study.Finding{Text: "A fact.", Basis: grundy.Computed}
	d, err := New(nil, computed, &study.Analysis{Table: computed, Findings: []study.Finding{fact, finding, guess}})
	if err != nil {
		t.Fatal(err)
	}
	d.Rule = "take 1\n\t'" + text + "'\n"
	d.Remarks = []string{text}
	d.Command = text
	d.Figures = []Figure{{
		Caption: notation.Plain(text), Label: "values", File: "r-values.x", Data: []byte("<svg/>"), Narrow: []byte("<svg />"),
	}}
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
	d := sample(t, "Xy")
	fixture.Contains(t, write(t, HTML, d), "<h1>Xy</h1>\n<p>Xy</p>\n<h2>Results</h2>",
		"<pre>take 1\n    &#39;Xy&#39;</pre>\n<p>Xy</p>", `<tr><th scope="row">10</th><td>1</td>`, `<td class="losing">0</td>`,
		"<b>Theorem 1.</b> Xy</p>", "<i>Proof in outline.</i> The automaton meets the equation.", "<b>Conjecture 2.</b>",
		`<div class="formula"><math><mrow><mi>g</mi>`, `srcset="data:image/svg&#43;xml;base64,PHN2ZyAvPg=="`,
		`;base64,PHN2Zy8&#43;" alt="Xy">`, "<li>A fact.</li>", "<pre>Xy</pre>")
	fixture.Contains(t, write(t, Markdown, d), "# Xy\n\nXy\n\n## Results\n\n**Theorem 1.** Xy\n\n> Xy\n",
		"> $g(n) = \\lfloor n/2\\rfloor$\n\nThis holds for all heaps up to 12. It is not proved.",
		"## Rules\n\n    take 1\n        'Xy'\n\nXy\n", "| *0* | **0** | 1 |", "![Xy](r-values.x)", "- A fact.", "again\n\n    Xy\n")
	fixture.Contains(t, write(t, LaTeX, d), `\title{Xy}`, `\mbox{}~~~~\textquotesingle{}Xy`, `0 & \textbf{0} & 1 &`, `{r|rr`,
		`\begin{theorem}\label{theorem:1}`, `\begin{proof}`, `\begin{conjecture}`, `$g(n) = \lfloor n/2\rfloor$`,
		"{r-values.x}\n\\caption{Xy}\n\\label{fig:values}", "\\end{document}\n")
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
		`<tr><th scope="row">10</th>`)

	d.Solve = func(grundy.Position) (*grundy.Solution, error) { return nil, context.Canceled }
	var html strings.Builder
	if err := HTML(&html, d); !errors.Is(err, context.Canceled) || html.Len() > 0 {
		t.Errorf("got %v, with %d bytes written", err, html.Len())
	}
}

package reports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A Report is the write-up of one game.
type Report struct {
	// Rule is the rule's text, and Command what makes the report again.
	Rule, Command string
	// Remarks are sentences to follow the rule, such as how its claim fared.
	Remarks []string
	// Table is a small table to print.
	Table *grundy.Table
	// Solve, if set, answers a position of Table, for HTML to show its moves.
	Solve func(p grundy.Position) (*grundy.Solution, error)
	// Analysis, if set, gives the findings.
	Analysis *study.Analysis
	Figures  []Figure
	// Chart gives the figures' size and theme, and the report's title.
	Chart ChartOptions
	// Save stores a figure beside a Markdown or LaTeX report, and returns the
	// file's name. What it is given is the end of that name, such as "values.png".
	Save func(ending string, data []byte) (name string, err error)
}

// A Figure is one chart of a report.
type Figure struct {
	Kind   ChartKind
	Series Series
}

// A document is a report with its figures drawn.
type document struct {
	Report
	Title    string
	About    []string
	Caption  string
	Scope    string // of the findings
	Findings []study.Finding
	sheets   []*sheet
	images   []picture
}

type picture struct {
	caption, name string
	data          []byte
}

// WriteReport writes a report as HTML, which is one file that needs no
// network, or as Markdown or LaTeX, whose figures are saved beside it.
func WriteReport(w io.Writer, r Report, f Format) error {
	f = cmp.Or(f, HTML)
	images, ok := map[Format]Format{HTML: SVG, Markdown: PNG, LaTeX: PDF}[f]
	if r.Table == nil {
		return errors.New("a report needs a Table")
	} else if !ok {
		return unsupported(f)
	} else if f != HTML && r.Save == nil && len(r.Figures) > 0 {
		return errors.New("the figures of this report need somewhere to be saved")
	}
	d := &document{Report: r, Title: escape.Plain(cmp.Or(r.Chart.Title, phrase.GameName(r.Table.Game)+phrase.UnderPlay(r.Table.Game)))}
	d.About = strings.FieldsFunc(r.Table.Game.About, func(r rune) bool { return r == '\n' })
	d.Caption = phrase.Capitalize(fmt.Sprintf("%s for %v. Where the player to move loses, the entry is bold.", phrase.Content(r.Table), r.Table.Box))
	if r.Analysis != nil && r.Analysis.Table != nil {
		d.Scope, d.Findings = fmt.Sprintf("From the moves alone, for %v.", r.Analysis.Table.Box), r.Analysis.Findings
	}
	layout := TableOptions{Format: f, Wrap: 16}
	if len(r.Table.Box.Free()) == 1 {
		layout.Wrap = 10
	}
	err := layOut(r.Table, layout, func(s *sheet) error {
		d.sheets = append(d.sheets, s)
		return nil
	})
	for i := 0; i < len(r.Figures) && err == nil; i++ {
		var data bytes.Buffer
		figure, opt := r.Figures[i], r.Chart
		opt.Format, opt.Kind, opt.Title = images, figure.Kind, ""
		spec, _ := figure.Kind.spec()
		p := picture{caption: fmt.Sprintf("%s, for %v.", spec.caption, figure.Series.Table.Box)}
		if err = WriteChart(&data, []Series{figure.Series}, opt); err == nil && f != HTML {
			p.name, err = r.Save(fmt.Sprintf("%s.%s", figure.Kind, images), data.Bytes())
		}
		p.data = data.Bytes()
		d.images = append(d.images, p)
	}
	if err != nil {
		return err
	}
	return map[Format]func(io.Writer) error{HTML: d.html, Markdown: d.markdown, LaTeX: d.latex}[f](w)
}

func (d *document) markdown(w io.Writer) error {
	var b strings.Builder
	// An indented block stays code whatever it holds, as a fenced one would not.
	code := func(text string) string { return "    " + strings.Join(escape.Lines(text), "\n    ") + "\n\n" }
	fmt.Fprintf(&b, "# %s\n\n", escape.Markdown(d.Title))
	for _, line := range d.About {
		b.WriteString(escape.Markdown(line) + "\n\n")
	}
	b.WriteString("## Rules\n\n" + code(d.Rule))
	for _, line := range d.Remarks {
		b.WriteString(escape.Markdown(line) + "\n\n")
	}
	b.WriteString("## Table\n\n" + escape.Markdown(d.Caption) + "\n\n")
	for _, s := range d.sheets {
		_ = s.writeMarkdown(&b) // a Builder cannot fail
	}
	b.WriteString("## Findings\n\n" + escape.Markdown(d.Scope) + "\n\n")
	for _, f := range d.Findings {
		fmt.Fprintf(&b, "- %s *%s*\n", escape.Markdown(f.Text), phrase.Evidence(f))
		if f.Formula != "" {
			fmt.Fprintf(&b, "\n  > %s\n\n", escape.Markdown(f.Formula))
		}
	}
	b.WriteString("\n## Charts\n\n")
	for _, p := range d.images {
		fmt.Fprintf(&b, "![%s](%s)\n\n%[1]s\n\n", escape.Markdown(p.caption), url.PathEscape(p.name))
	}
	_, err := io.WriteString(w, b.String()+"## To make this again\n\n"+strings.TrimSuffix(code(d.Command), "\n"))
	return err
}

func (d *document) latex(w io.Writer) error {
	var b strings.Builder
	code := func(text string) string {
		lines := escape.Lines(text)
		for i, line := range lines {
			words := strings.TrimLeft(line, " ")
			lines[i] = `\mbox{}` + strings.Repeat("~", len(line)-len(words)) + strings.ReplaceAll(escape.LaTeX(words), "'", `\textquotesingle{}`)
		}
		return "\\begin{quote}\\ttfamily\\small\\raggedright\n" + strings.Join(lines, "\\\\\n") + "\n\\end{quote}\n\n"
	}
	b.WriteString("\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{lmodern,booktabs,graphicx}\n\\usepackage[margin=2.5cm]{geometry}\n\\sloppy\n")
	fmt.Fprintf(&b, "\\title{%s}\n\\author{}\n\\date{}\n\\begin{document}\n\\maketitle\n\n", escape.LaTeX(d.Title))
	for _, line := range d.About {
		b.WriteString(escape.LaTeX(line) + "\n\n")
	}
	b.WriteString("\\section*{Rules}\n" + code(d.Rule))
	for _, line := range d.Remarks {
		b.WriteString("\\noindent " + escape.LaTeX(line) + "\n\n")
	}
	fmt.Fprintf(&b, "\\section*{Table}\n%s\n\n\\begin{center}\\small\\setlength{\\tabcolsep}{4pt}\n", escape.LaTeX(d.Caption))
	for _, s := range d.sheets {
		_ = s.writeLaTeX(&b) // a Builder cannot fail
	}
	b.WriteString("\\end{center}\n\n\\section*{Findings}\n" + escape.LaTeX(d.Scope) + "\n\n")
	for _, f := range d.Findings {
		fmt.Fprintf(&b, "\\medskip\\noindent %s \\emph{%s}\n", escape.LaTeX(f.Text), phrase.Evidence(f))
		if f.Formula != "" {
			fmt.Fprintf(&b, "\\begin{quote}%s\\end{quote}\n", escape.LaTeX(f.Formula))
		}
		b.WriteString("\n")
	}
	for _, p := range d.images {
		fmt.Fprintf(&b, "\\begin{figure}[htbp]\\centering\n\\includegraphics[width=0.8\\linewidth,height=0.42\\textheight,keepaspectratio]{%s}\n\\caption{%s}\n\\end{figure}\n\n", p.name, escape.LaTeX(p.caption))
	}
	_, err := io.WriteString(w, b.String()+"\\clearpage\n\\section*{To make this again}\n"+code(d.Command)+"\\end{document}\n")
	return err
}

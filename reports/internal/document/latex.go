package document

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// latexStart takes the title.
const latexStart = `\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,booktabs,graphicx}
\usepackage[margin=2.5cm]{geometry}
\sloppy
\title{%s}
\author{}
\date{}
\begin{document}
\maketitle

`

// latexFigure takes the file and the caption. Two fit on a page.
const latexFigure = `\begin{figure}[htbp]\centering
\includegraphics[width=0.8\linewidth,height=0.42\textheight,keepaspectratio]{%s}
\caption{%s}
\end{figure}

`

// LaTeX writes an article for pdflatex, which includes its figures' files.
func LaTeX(w io.Writer, d *Document) error {
	var b strings.Builder
	fmt.Fprintf(&b, latexStart, escape.LaTeX(d.Title))
	for _, paragraph := range d.About {
		b.WriteString(escape.LaTeX(paragraph) + "\n\n")
	}

	b.WriteString("\\section*{Rules}\n")
	b.WriteString(latexCode(d.Rule))
	for _, paragraph := range d.Remarks {
		b.WriteString("\\noindent " + escape.LaTeX(paragraph) + "\n\n")
	}

	b.WriteString("\\section*{Table}\n")
	b.WriteString(escape.LaTeX(d.TableCaption) + "\n\n")
	b.WriteString("\\begin{center}\\small\\setlength{\\tabcolsep}{4pt}\n")
	for _, page := range d.Pages {
		b.WriteString(page.LaTeX())
	}
	b.WriteString("\\end{center}\n\n")

	b.WriteString("\\section*{Findings}\n")
	b.WriteString(escape.LaTeX(d.Scope) + "\n\n")
	for _, finding := range d.Findings {
		fmt.Fprintf(&b, "\\medskip\\noindent %s \\emph{%s}\n", escape.LaTeX(finding.Text), phrase.Evidence(finding))
		if finding.Formula != "" {
			fmt.Fprintf(&b, "\\begin{quote}%s\\end{quote}\n", escape.LaTeX(finding.Formula))
		}
		b.WriteString("\n")
	}

	for _, figure := range d.Figures {
		fmt.Fprintf(&b, latexFigure, figure.File, escape.LaTeX(figure.Caption))
	}

	b.WriteString("\\clearpage\n\\section*{To make this again}\n")
	b.WriteString(latexCode(d.Command))
	b.WriteString("\\end{document}\n")
	_, err := io.WriteString(w, b.String())
	return err
}

// latexCode sets source in a typewriter font, with its indentation and straight
// quotes. It is escaped, since a verbatim block would end where the text says so.
func latexCode(source string) string {
	lines := escape.Lines(source)
	for i, line := range lines {
		words := strings.TrimLeft(line, " ")
		indent := strings.Repeat("~", len(line)-len(words))
		lines[i] = `\mbox{}` + indent + strings.ReplaceAll(escape.LaTeX(words), "'", `\textquotesingle{}`)
	}
	return "\\begin{quote}\\ttfamily\\small\\raggedright\n" + strings.Join(lines, "\\\\\n") + "\n\\end{quote}\n\n"
}

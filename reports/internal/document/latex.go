package document

import (
	"fmt"
	"io"
	"strings"

	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/notation"
)

// latexStart takes the title.
const latexStart = `\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsthm,booktabs,graphicx}
\usepackage[margin=2.5cm]{geometry}
\newtheorem{theorem}{Theorem}
\newtheorem{conjecture}[theorem]{Conjecture}
\sloppy
\title{%s}
\author{}
\date{}
\begin{document}
\maketitle

`

const latexTableStart = `\begin{center}\small\setlength{\tabcolsep}{4pt}` + "\n"

// A figure is scaled to fit this size, in inches. Two fit on a page.
const LaTeXFigureWidth, LaTeXFigureHeight = 5.2, 3.4

// latexFigure takes the size, the file, the caption and the label.
const latexFigure = `\begin{figure}[!htbp]\centering
\includegraphics[width=%gin,height=%gin,keepaspectratio]{%s}
\caption{%s}
\label{fig:%s}
\end{figure}

`

// latexResult takes the environment, the number, the statement and the formula.
const latexResult = `\begin{%[1]s}\label{%[1]s:%[2]d}
%[3]s
\begin{center}\upshape
%[4]s
\end{center}
\end{%[1]s}
`

// LaTeX writes an article for pdflatex, which includes its figures' files.
func LaTeX(w io.Writer, d *Document) error {
	var b strings.Builder
	paragraphs := func(texts ...notation.Text) {
		for _, text := range texts {
			b.WriteString("\\noindent " + text.LaTeX() + "\n\\medskip\n\n")
		}
	}
	fmt.Fprintf(&b, latexStart, d.Title.LaTeX())
	paragraphs(plain(d.About)...)

	if d.HasResults() {
		b.WriteString("\\section*{Results}\n")
	}
	for _, result := range d.Results {
		environment := strings.ToLower(result.Name())
		fmt.Fprintf(&b, latexResult, environment, result.Number, result.Statement.LaTeX(), result.Formula.LaTeX())
		if result.IsProved {
			fmt.Fprintf(&b, "\\begin{proof}[Proof in outline]\n%s\n\\end{proof}\n\n", result.Evidence.LaTeX())
		} else {
			paragraphs(result.Evidence)
		}
	}
	paragraphs(d.Notes...)

	if d.Quotient != nil {
		b.WriteString("\\section*{Mis\\`ere quotient}\n")
		paragraphs(d.Quotient.Paragraphs...)
		b.WriteString(latexTableStart + d.Quotient.Pretending.LaTeX() + "\\end{center}\n\n")
	}

	b.WriteString("\\section*{Rules}\n")
	b.WriteString(latexCode(d.Rule))
	paragraphs(plain(d.Remarks)...)

	b.WriteString("\\section*{Table}\n")
	paragraphs(d.TableCaption)
	b.WriteString(latexTableStart)
	for _, page := range d.Pages {
		b.WriteString(page.LaTeX() + "\\medskip\n")
	}
	b.WriteString("\\end{center}\n\n")

	for _, figure := range d.Figures {
		fmt.Fprintf(&b, latexFigure, LaTeXFigureWidth, LaTeXFigureHeight, figure.File, figure.Caption.LaTeX(), figure.Label)
	}

	b.WriteString("\\clearpage\n")
	if len(d.Facts) > 0 {
		b.WriteString("\\section*{Statistics}\n" + d.Scope.LaTeX() + "\n\\begin{itemize}\\setlength{\\itemsep}{0pt}\n")
		for _, fact := range d.Facts {
			b.WriteString("\\item " + fact.LaTeX() + "\n")
		}
		b.WriteString("\\end{itemize}\n\n")
	}

	b.WriteString("\\section*{To make this again}\n")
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

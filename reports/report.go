package reports

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/chart"
	"github.com/sprague/sprague/reports/internal/document"
	"github.com/sprague/sprague/reports/internal/notation"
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
	// Quotient, if set, gets a section.
	Quotient *grundy.Quotient
	Figures  []Figure
	// Chart gives the figures' size and theme, and the report's title.
	Chart ChartOptions
	// Save stores a figure beside a Markdown or LaTeX report, and returns the
	// file's name. What it is given is the end of that name, such as "values.png".
	Save func(ending string, data []byte) (name string, err error)
}

// A Figure is one chart of a report.
type Figure struct {
	// Kind has the same default as in ChartOptions.
	Kind   ChartKind
	Series Series
}

// WriteReport writes a report as HTML, which is one file that needs no
// network, or as Markdown or LaTeX, whose figures are saved beside it.
func WriteReport(w io.Writer, r Report, f Format) error {
	if r.Table == nil {
		return errors.New("a report needs a Table")
	}
	spec := cmp.Or(f, HTML).spec()
	if spec.report == nil {
		return unsupported(f)
	}
	if !spec.embedsFigures && r.Save == nil && len(r.Figures) > 0 {
		return errors.New("the figures of this report need somewhere to be saved")
	}
	title, err := notation.Typed(r.Chart.Title)
	if err != nil && r.Chart.Warn != nil {
		r.Chart.Warn(err.Error())
	}
	d, err := document.New(title, r.Table, r.Analysis)
	if err != nil {
		return err
	}
	if r.Quotient != nil {
		d.Quotient = document.NewQuotient(r.Quotient)
	}
	d.Rule = r.Rule
	d.Remarks = r.Remarks
	d.Solve = r.Solve
	d.Command = r.Command
	for _, figure := range r.Figures {
		drawn, err := r.drawFigure(figure, spec)
		if err != nil {
			return err
		}
		d.Figures = append(d.Figures, drawn)
	}
	return spec.report(w, d)
}

// drawFigure also saves the figure, unless the report's format embeds it.
func (r Report) drawFigure(figure Figure, spec formatSpec) (document.Figure, error) {
	if figure.Series.Table != nil { // WriteChart refuses a series without one
		figure.Kind = cmp.Or(figure.Kind, DefaultKind(figure.Series.Table.Box))
	}
	opt := r.Chart
	opt.Format = spec.figures
	opt.Kind = figure.Kind
	opt.NoTitle = true                                           // as it has a caption
	if spec.name == LaTeX && opt.Width == 0 && opt.Height == 0 { // so that it is not scaled, and its text is legible
		opt.Width, opt.Height = document.LaTeXFigureWidth, document.LaTeXFigureHeight
	}
	draw := func() ([]byte, error) {
		var data bytes.Buffer
		err := WriteChart(&data, []Series{figure.Series}, opt)
		return data.Bytes(), err
	}
	data, err := draw()
	if err != nil {
		return document.Figure{}, err
	}
	drawn := document.Figure{Label: string(figure.Kind), Data: data}
	drawn.Caption = document.Read(chart.Caption(string(figure.Kind), chart.Series(figure.Series)), figure.Series.Table.Game)
	if !spec.embedsFigures {
		drawn.File, err = r.Save(fmt.Sprintf("%s.%s", figure.Kind, spec.figures), drawn.Data)
		return drawn, err
	}
	opt.Width, opt.Height = phoneInches, 0
	opt.Warn = nil // it would say the same again
	drawn.Narrow, err = draw()
	return drawn, err
}

// phoneInches is the width of the text on a small screen.
const phoneInches = 3.5

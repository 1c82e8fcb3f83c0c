package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/chart"
	"github.com/sprague/sprague/reports/internal/diagram"
	"github.com/sprague/sprague/reports/internal/document"
	"github.com/sprague/sprague/reports/internal/table"
)

// Format is the form of an output.
type Format string

// The formats. Each function says which it writes; "" is its first.
const (
	Text     Format = "text"
	CSV      Format = "csv"
	JSON     Format = "json"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"
	BFile    Format = "bfile" // of the OEIS
	HTML     Format = "html"
	PNG      Format = "png"
	SVG      Format = "svg"
	PDF      Format = "pdf"
	DOT      Format = "dot"    // for Graphviz
	Walnut   Format = "walnut" // a ZIP archive for the theorem prover of that name
)

// A formatSpec has a format's writer for each family of output that it serves.
type formatSpec struct {
	name    Format
	aliases []string // other names, and endings of files

	table  table.Writer
	canvas canvas.Maker      // for every chart
	graph  chart.GraphWriter // for the graph of moves, in place of a canvas
	report document.Writer
	// automaton is for that of a certificate, in place of a canvas.
	automaton diagram.SourceWriter

	figures       Format // of the charts in a report
	embedsFigures bool   // rather than saving them beside it
}

// formatSpecs lists the formats. The first to serve a family is its default.
func formatSpecs() []formatSpec {
	return []formatSpec{
		{name: Text, aliases: []string{"txt"}, table: table.Text},
		{name: CSV, table: table.CSV},
		{name: JSON, aliases: []string{"jsonl"}, table: table.JSON},
		{name: PNG, canvas: canvas.PNG},
		{name: SVG, canvas: canvas.SVG},
		{name: PDF, canvas: canvas.PDF},
		{name: DOT, aliases: []string{"gv"}, graph: chart.DOT, automaton: diagram.DOT},
		{name: HTML, aliases: []string{"htm"}, report: document.HTML, figures: SVG, embedsFigures: true},
		{name: Markdown, aliases: []string{"md"}, table: table.Markdown, report: document.Markdown, figures: PNG},
		{
			name: LaTeX, aliases: []string{"tex", "tikz"},
			table: table.LaTeX, canvas: canvas.TikZ, report: document.LaTeX, figures: PDF,
		},
		{name: BFile, aliases: []string{"b-file"}, table: table.BFile},
		{name: Walnut, aliases: []string{"zip"}},
	}
}

// spec has no writers if the format is not in the list.
func (f Format) spec() formatSpec {
	for _, spec := range formatSpecs() {
		if spec.name == f {
			return spec
		}
	}
	return formatSpec{}
}

// ParseFormat reads a format's name, or a file's ending with or without its
// dot, in any case: "markdown", "md" and ".MD" all give Markdown. Any other
// name comes back in lower case, for an error message to show.
//
// Known is also true for the endings of office files, such as "xlsx". Nothing
// writes those, and a caller should refuse them rather than fill them with text.
func ParseFormat(name string) (f Format, known bool) {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	for _, spec := range formatSpecs() {
		if name == string(spec.name) || slices.Contains(spec.aliases, name) {
			return spec.name, true
		}
	}
	officeEndings := []string{"tsv", "xls", "xlsx", "ods", "doc", "docx"}
	return Format(name), slices.Contains(officeEndings, name)
}

// TableFormats lists what WriteTable writes, its default first.
func TableFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.table != nil })
}

// ChartFormats lists what WriteChart and WriteSweepChart write, their default first.
func ChartFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.canvas != nil })
}

// GraphFormats lists what WriteGraph and WriteAutomaton write, their default first.
func GraphFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.canvas != nil || spec.graph != nil })
}

// ReportFormats lists what WriteReport writes, its default first.
func ReportFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.report != nil })
}

func formatsWhere(keep func(formatSpec) bool) []Format {
	var formats []Format
	for _, spec := range formatSpecs() {
		if keep(spec) {
			formats = append(formats, spec.name)
		}
	}
	return formats
}

func unsupported(f Format) error { return fmt.Errorf("this result cannot be written as %s", f) }

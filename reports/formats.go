package reports

import (
	"fmt"
	"slices"
	"strings"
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
	DOT      Format = "dot" // for Graphviz
)

type formatSpec struct {
	name                        Format
	aliases                     []string
	table, chart, graph, report bool
}

func formatSpecs() []formatSpec {
	return []formatSpec{
		{name: Text, aliases: []string{"txt"}, table: true},
		{name: CSV, table: true},
		{name: JSON, aliases: []string{"jsonl"}, table: true},
		{name: PNG, chart: true},
		{name: SVG, chart: true},
		{name: PDF, chart: true},
		{name: DOT, aliases: []string{"gv"}, graph: true},
		{name: HTML, aliases: []string{"htm"}, report: true},
		{name: Markdown, aliases: []string{"md"}, table: true, report: true},
		{name: LaTeX, aliases: []string{"tex"}, table: true, report: true},
		{name: BFile, aliases: []string{"b-file"}, table: true},
	}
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
	return formatsWhere(func(spec formatSpec) bool { return spec.table })
}

// ChartFormats lists what WriteChart and WriteSweepChart write, their default first.
func ChartFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.chart })
}

// GraphFormats lists what WriteGraph writes, its default first.
func GraphFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.chart || spec.graph })
}

// ReportFormats lists what WriteReport writes, its default first.
func ReportFormats() []Format {
	return formatsWhere(func(spec formatSpec) bool { return spec.report })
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

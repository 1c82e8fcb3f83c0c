package answer

import (
	"io"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// Findings are what an analysis found.
type Findings struct {
	Analysis *study.Analysis
	// Width is the most characters in a line of text; 0 is no limit.
	Width int
}

// WriteJSON lists the findings in the order of the analysis.
func (f Findings) WriteJSON(w io.Writer) error {
	type finding struct {
		Kind      string       `json:"kind"`
		Text      string       `json:"text"`
		Formula   string       `json:"formula,omitempty"`
		Basis     grundy.Basis `json:"basis"`
		CheckedTo int64        `json:"checked_to"`
	}
	var record struct {
		Findings []finding `json:"findings"`
	}
	for _, found := range f.Analysis.Findings {
		record.Findings = append(record.Findings, finding{
			Kind:      found.Kind,
			Text:      found.Text,
			Formula:   found.Formula,
			Basis:     found.Basis,
			CheckedTo: found.CheckedTo,
		})
	}
	return writeJSON(w, record)
}

// Text gives the laws, each with its evidence, and then the facts that hold for
// the computed box alone.
func (f Findings) Text() string {
	const indent = "  "
	indentedWidth := max(f.Width-len(indent), 0)
	var laws, facts strings.Builder
	for _, found := range f.Analysis.Findings {
		sentence := escape.Plain(found.Text)
		if found.Basis == grundy.Computed {
			if f.isWorthSaying(found) {
				facts.WriteString(indent + phrase.Wrap(sentence, indentedWidth, indent+indent))
			}
			continue
		}
		laws.WriteString(phrase.Wrap(sentence, f.Width, ""))
		if found.Formula != "" {
			laws.WriteString(indent + phrase.Wrap(escape.Plain(found.Formula), indentedWidth, indent))
		}
		laws.WriteString(indent + phrase.Evidence(found) + "\n\n")
	}
	if facts.Len() == 0 {
		return strings.TrimSuffix(laws.String(), "\n")
	}
	return laws.String() + "For " + escape.Plain(f.Analysis.Table.Box.String()) + ":\n" + facts.String()
}

// isWorthSaying leaves out the lists of values, unless a reader has still to find their law.
func (f Findings) isWorthSaying(fact study.Finding) bool {
	isList := fact.Kind == "first" || fact.Kind == "counts"
	return !isList || f.Analysis.Grundy == nil && f.Analysis.Value == 0
}

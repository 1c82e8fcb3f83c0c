package reports

import (
	"errors"
	"fmt"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// WriteAnalysis writes findings as JSON, or as Text in lines of at most width
// characters if that is not 0.
func WriteAnalysis(w io.Writer, a *study.Analysis, f Format, width int) error {
	if a.Table == nil {
		return errors.New("the analysis is empty: study.Analyze makes one")
	}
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
	text, facts := "", ""
	for _, found := range a.Findings {
		record.Findings = append(record.Findings, finding{found.Kind, found.Text, found.Formula, found.Basis, found.CheckedTo})
		if found.Basis == grundy.Computed {
			facts += "  " + wrapped(plainText(found.Text), max(width-2, 0), "    ")
			continue
		}
		if text += wrapped(plainText(found.Text), width, ""); found.Formula != "" {
			text += "  " + wrapped(plainText(found.Formula), max(width-2, 0), "  ")
		}
		text += "  " + findingBasis(found) + "\n\n"
	}
	return answer(w, f, record, func() string { return text + plainText(fmt.Sprintf("For %v:", a.Table.Box)) + "\n" + facts })
}

func findingBasis(f study.Finding) string {
	switch {
	case f.Kind == "none":
		return fmt.Sprintf("Searched up to %d.", f.CheckedTo)
	case f.Basis == grundy.Observed:
		return fmt.Sprintf("Observed up to %d; not proved.", f.CheckedTo)
	}
	return fmt.Sprintf("%s; checked to %d.", capitalized(string(f.Basis), true), f.CheckedTo)
}

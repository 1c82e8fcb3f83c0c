package reports

import (
	"errors"
	"fmt"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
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
			facts += "  " + phrase.Wrap(escape.Plain(found.Text), max(width-2, 0), "    ")
			continue
		}
		if text += phrase.Wrap(escape.Plain(found.Text), width, ""); found.Formula != "" {
			text += "  " + phrase.Wrap(escape.Plain(found.Formula), max(width-2, 0), "  ")
		}
		text += "  " + phrase.Evidence(found) + "\n\n"
	}
	return answer(w, f, record, func() string { return text + escape.Plain(fmt.Sprintf("For %v:", a.Table.Box)) + "\n" + facts })
}

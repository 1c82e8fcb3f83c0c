package study

import (
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

// noteWhatIsMissing says which laws were not found. If none was, it says what was tried, and gives advice.
func (a *Analysis) noteWhatIsMissing(forms []string, searchedTo int64, advice string) {
	tried := " These were tried: " + strings.Join(forms, ", ") + ". " + advice
	var text string
	switch {
	case a.Value > 0 && a.HasValue == nil:
		text = "No exact law was found for the " + law.Subject{Value: a.Value}.Members() + "." + tried
	case a.Value == 0 && a.Losing == nil:
		text = "No exact law was found, for the values or for the losing positions." + tried
	case a.Value == 0 && a.Grundy == nil:
		text = "No law was found for the values."
	default:
		return
	}
	a.Findings = append(a.Findings, Finding{Kind: "none", Text: text, Basis: grundy.Observed, CheckedTo: searchedTo})
}

// smallTable has so few positions that most laws would not show in its head.
const smallTable = 4000

// adviceOnSize says when a larger table might show a law.
func (a *Analysis) adviceOnSize(opt grundy.Options) string {
	box := a.Table.Box
	volume := 1.0
	for _, r := range box {
		volume *= float64(r.Max-r.Min) + 1
	}
	switch {
	case volume < smallTable && opt.Effort == 0:
		return "The table is small, so a larger --to may well show one."
	case volume < smallTable:
		return "The moves are slow and the table is small, so a larger --to may show one, in more time."
	case len(box.Free()) == 1 && a.valuesStopRising():
		return "The values have stopped rising, so a larger --to may show a period."
	}
	return "A larger --to helps only if the law is long, or starts late: it must show in the first eighth of the table."
}

// valuesStopRising reports whether the first half of a table of one free coordinate has its largest value.
func (a *Analysis) valuesStopRising() bool {
	axis := a.Table.Box.Free()[0]
	var largest, firstAt int64
	err := a.Table.Each(func(p grundy.Position, value int64) bool {
		if value > largest {
			largest, firstAt = value, p[axis]
		}
		return true
	})
	return err == nil && firstAt <= a.Table.Box[axis].Max/2
}

package answer

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// longestShownPeriod is the longest period whose entries fit on a line or two.
const longestShownPeriod = 40

// Period is the result of a search for a period.
type Period grundy.Period

// WriteJSON has nulls if no period was found.
func (p Period) WriteJSON(w io.Writer) error {
	record := struct {
		Period    *int64        `json:"period"`
		Preperiod *int64        `json:"preperiod"`
		Saltus    *int64        `json:"saltus"`
		Basis     *grundy.Basis `json:"basis"`
		CheckedTo int64         `json:"checked_to"`
		Theorem   string        `json:"theorem,omitempty"`
	}{CheckedTo: p.CheckedTo, Theorem: p.Theorem}
	if p.Length > 0 {
		record.Period = &p.Length
		record.Preperiod = &p.Preperiod
		record.Saltus = &p.Saltus
		record.Basis = &p.Basis
	}
	return writeJSON(w, record)
}

// Text states the period, how sure it is, and its entries if they are few.
func (p Period) Text() string {
	t := p.Table
	if t == nil { // as in a row of a sweep
		t = &grundy.Table{Game: &grundy.Game{}, Box: grundy.Box{{Name: "n"}}}
	}
	coordinate := 0
	free := t.Box.Free()
	if len(free) > 0 {
		coordinate = free[0]
	}
	n := escape.Plain(t.Box[coordinate].Name)
	if p.Length == 0 {
		text := fmt.Sprintf("No period found in the %s up to %s = %d.\n", phrase.Content(t), n, p.CheckedTo)
		if t.Mixed {
			text += "The search ends at the first that is not known.\n"
		}
		return text
	}
	text := fmt.Sprintf("Period %d, preperiod %d, saltus %d: %s for %s ≥ %d.\n",
		p.Length, p.Preperiod, p.Saltus, p.equation(t.Content, n), n, p.Preperiod)
	if p.Basis == grundy.Proved {
		text += fmt.Sprintf("Proved: %s. Checked to %s = %d.\n", p.Theorem, n, p.CheckedTo)
	} else {
		text += fmt.Sprintf("Observed up to %s = %d. This is not a proof: the pattern may break later.\n",
			n, p.CheckedTo)
	}
	if p.Table != nil && p.Length <= longestShownPeriod && p.Preperiod+p.Length <= p.CheckedTo {
		text += fmt.Sprintf("From %s = %d: %s\n", n, p.Preperiod, p.entries(coordinate))
	}
	return text
}

// equation writes the period as "g(n + 3) = g(n) + 1".
func (p Period) equation(content grundy.Content, n string) string {
	function := "g"
	if content == grundy.Outcomes {
		function = "outcome"
	}
	equation := fmt.Sprintf("%s(%s + %d) = %s(%s)", function, n, p.Length, function, n)
	if p.Saltus != 0 {
		equation += fmt.Sprint(" + ", p.Saltus)
	}
	return equation
}

// entries lists the first period along a coordinate.
func (p Period) entries(coordinate int) string {
	t := p.Table
	position := make(grundy.Position, len(t.Box))
	for c, r := range t.Box {
		position[c] = r.Min
	}
	var entries []string
	for i := range p.Length {
		position[coordinate] = p.Preperiod + i
		entry, _ := t.At(position) // it was computed, so it can be read
		switch {
		case entry == grundy.Outside:
			entries = append(entries, "·")
		case t.Content == grundy.Outcomes:
			entries = append(entries, string(t.Outcome(entry)))
		case entry < 0:
			value, _ := t.ValueAt(position)
			entries = append(entries, value.Symbol())
		default:
			entries = append(entries, strconv.FormatInt(entry, 10))
		}
	}
	return strings.Join(entries, " ")
}

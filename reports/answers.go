package reports

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// answer writes a result as text, or as one line of JSON.
func answer[T any](w io.Writer, f Format, record T, text func() string) error {
	switch f {
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(record)
	case Text, "":
		_, err := io.WriteString(w, text())
		return err
	}
	return unsupported(f)
}

// WritePeriod writes a period as Text or JSON.
func WritePeriod(w io.Writer, p grundy.Period, f Format) error {
	record := struct {
		Period    *int64        `json:"period"`
		Preperiod *int64        `json:"preperiod"`
		Saltus    *int64        `json:"saltus"`
		Basis     *grundy.Basis `json:"basis"`
		CheckedTo int64         `json:"checked_to"`
		Theorem   string        `json:"theorem,omitempty"`
	}{CheckedTo: p.CheckedTo, Theorem: p.Theorem}
	if p.Length > 0 {
		record.Period, record.Preperiod, record.Saltus, record.Basis = &p.Length, &p.Preperiod, &p.Saltus, &p.Basis
	}
	return answer(w, f, record, func() string { return periodText(p) })
}

func periodText(p grundy.Period) string {
	t := p.Table
	if t == nil { // as in a row of a sweep
		t = &grundy.Table{Game: &grundy.Game{}, Box: grundy.Box{{Name: "n"}}}
	}
	axis := append(t.Box.Free(), 0)[0]
	n, g, saltus := escape.Plain(t.Box[axis].Name), "g", ""
	if p.Length == 0 {
		return fmt.Sprintf("No period found in the %s up to %s = %d.\n", phrase.Content(t), n, p.CheckedTo)
	} else if p.Saltus != 0 {
		saltus = fmt.Sprint(" + ", p.Saltus)
	}
	if t.Content == grundy.Outcomes {
		g = "outcome"
	}
	text := fmt.Sprintf("Period %d, preperiod %d, saltus %d: %s(%s + %d) = %[4]s(%[5]s)%[7]s for %[5]s ≥ %[2]d.\n", p.Length, p.Preperiod, p.Saltus, g, n, p.Length, saltus)
	if p.Basis == grundy.Proved {
		text += fmt.Sprintf("Proved: %s. Checked to %s = %d.\n", p.Theorem, n, p.CheckedTo)
	} else {
		text += fmt.Sprintf("Observed up to %s = %d. This is not a proof: the pattern may break later.\n", n, p.CheckedTo)
	}
	if p.Table == nil || p.Length > 40 || p.Preperiod+p.Length > p.CheckedTo {
		return text
	}
	var cycle []string
	at := make(grundy.Position, len(t.Box))
	for c, r := range t.Box {
		at[c] = r.Min
	}
	for i := range p.Length {
		at[axis] = p.Preperiod + i
		entry, _ := t.At(at) // it lies in the table
		cycle = append(cycle, strings.Replace(entryCell(t, at, entry).text, "-1", "·", 1))
	}
	return text + fmt.Sprintf("From %s = %d: %s\n", n, p.Preperiod, strings.Join(cycle, " "))
}

// WriteVerdict writes the result of checking a game's claim as Text or JSON.
func WriteVerdict(w io.Writer, g *grundy.Game, v grundy.Verdict, f Format) error {
	record := struct {
		OK             bool            `json:"ok"`
		Positions      int64           `json:"positions"`
		Counterexample grundy.Position `json:"counterexample"`
	}{v.Counterexample == nil, v.Positions, v.Counterexample}
	return answer(w, f, record, func() string {
		var boxes []string
		for _, box := range v.Boxes {
			boxes = append(boxes, escape.Plain(box.String()))
		}
		where := strings.Join(boxes, "; ")
		switch {
		case v.Counterexample != nil:
			var at grundy.Box
			for c, r := range v.Boxes[len(v.Boxes)-1] {
				at = append(at, grundy.Range{Name: r.Name, Min: v.Counterexample[c], Max: v.Counterexample[c]})
			}
			return fmt.Sprintf("The claim is false. At %s it gives %s, and the moves give %s.\nIt held at the %d position(s) before that.\n",
				escape.Plain(at.String()), v.Claimed, v.Actual, v.Positions-1)
		case g.Claim.Grundy == nil && g.Claim.Losing == nil:
			return fmt.Sprintf("The rule is valid for %s. It has no claim to check.\n", where)
		}
		return fmt.Sprintf("The claim holds at all %d positions of %s.\nThat is evidence, not a proof.\n", v.Positions, where)
	})
}

// WriteTally writes a count as Text or JSON, with a sum if that is not nil.
func WriteTally(w io.Writer, t grundy.Tally, sum *big.Int, f Format) error {
	record := struct {
		Positions *big.Int     `json:"positions"`
		Losing    *big.Int     `json:"losing"`
		Winning   *big.Int     `json:"winning"`
		Sum       *big.Int     `json:"sum,omitempty"`
		Basis     grundy.Basis `json:"basis"`
	}{t.Positions, t.Losing, t.Winning, sum, t.Basis}
	return answer(w, f, record, func() string {
		text := fmt.Sprintf("positions  %v\nlosing     %v\nwinning    %v\n", t.Positions, t.Losing, t.Winning)
		if sum != nil {
			text += fmt.Sprintf("sum        %v\n", sum)
		}
		return text + fmt.Sprintf("basis      %s\n", t.Basis)
	})
}

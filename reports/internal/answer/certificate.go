package answer

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

const (
	// proofWidth is that of a paragraph.
	proofWidth = 100
	// A table of transitions fits a page if it has at most so many rows and columns.
	mostTableStates  = 60
	mostTableLetters = 32
)

// Unproved says why no law was proved.
type Unproved struct{ Reason string }

// WriteJSON has the reason.
func (u Unproved) WriteJSON(w io.Writer) error {
	return writeJSON(w, struct {
		Proved bool   `json:"proved"`
		Reason string `json:"reason"`
	}{Reason: u.Reason})
}

// Text is one sentence.
func (u Unproved) Text() string { return "Not proved: " + escape.Plain(u.Reason) + ".\n" }

// Certificate is a proved law.
type Certificate struct{ *grundy.Certificate }

// WriteJSON has a value only for the positions of one above 0.
func (c Certificate) WriteJSON(w io.Writer) error {
	record := struct {
		Proved     bool   `json:"proved"`
		What       string `json:"what"`
		Value      int64  `json:"value,omitempty"`
		Numeration string `json:"numeration"`
		States     int    `json:"states"`
	}{Proved: true, Numeration: c.Numeration, States: c.States}
	switch c.Value {
	case grundy.Unknown:
		record.What = "grundy"
	case 0:
		record.What = "losing"
	default:
		record.What = "value"
		record.Value = c.Value
	}
	return writeJSON(w, record)
}

// Text is the theorem and its proof.
func (c Certificate) Text() string {
	paragraph := func(text string) string { return phrase.Wrap(escape.Plain(text), proofWidth, "") }
	proof := paragraph("Proof. " + c.Proof)
	for i, condition := range c.Conditions {
		proof += "  " + phrase.Wrap(fmt.Sprintf("%d. %s", i+1, condition), proofWidth, "     ")
	}
	heading := fmt.Sprintf("%s, proved by an automaton of %s in %s",
		phrase.Proved(c.Certificate), phrase.Count(int64(c.States), "state"), phrase.Numeration(c.Certificate))
	return strings.Join([]string{
		escape.Plain(heading) + "\n",
		paragraph("Theorem. " + c.Theorem),
		paragraph("Numeration. " + c.Digits),
		c.automaton(),
		paragraph(c.examples()),
		proof,
	}, "\n")
}

func (c Certificate) examples() string {
	if len(c.Examples) == 0 {
		return "It accepts no position whose numbers fit 64 bits."
	}
	// No line may break within one, so their spaces are left out.
	var words []string
	for _, example := range c.Examples {
		words = append(words, strings.ReplaceAll(grundy.Position(example).String(), " ", ""))
	}
	names := strings.Join(c.Tracks, ",")
	if len(c.Tracks) > 1 {
		names = "(" + names + ")"
	}
	return fmt.Sprintf("Among the smallest that it accepts are %s = %s.", names, strings.Join(words, ", "))
}

// letters lists those that some state reads, or else one more than a table has room for.
func (c Certificate) letters() (letters [][]int) {
	for state := range c.States {
		for letter := range c.Transitions(state) {
			at, found := slices.BinarySearchFunc(letters, letter, slices.Compare)
			if !found && len(letters) <= mostTableLetters {
				letters = slices.Insert(letters, at, letter)
			}
		}
	}
	return letters
}

// automaton is a table with a row for each state and a column for each letter.
func (c Certificate) automaton() string {
	letters := c.letters()
	switch {
	case len(letters) == 0:
		return "Automaton. It accepts nothing.\n"
	case c.States > mostTableStates || len(letters) > mostTableLetters:
		return "Automaton. It is too large for a table here: -o FILE.dot or -o FILE.zip writes all its transitions.\n"
	}
	var rows [][]string
	for track, name := range c.Tracks {
		row := []string{escape.Plain(name)}
		for _, letter := range letters {
			row = append(row, fmt.Sprint(letter[track]))
		}
		rows = append(rows, row)
	}
	for state := range c.States {
		row := slices.Repeat([]string{"·"}, 1+len(letters))
		row[0] = fmt.Sprint(state)
		if c.Accepts(state) {
			row[0] = "*" + row[0]
		}
		for letter, target := range c.Transitions(state) {
			column, _ := slices.BinarySearchFunc(letters, letter, slices.Compare)
			row[1+column] = fmt.Sprint(target)
		}
		rows = append(rows, row)
	}
	const key = "Automaton. It starts in state 0, and accepts if it ends in one with a *. A state's row has the " +
		"next state under the digits that are read. It rejects at a ·, and at digits that have no column."
	return phrase.Wrap(key, proofWidth, "") + "\n" + grid(rows, len(c.Tracks))
}

// grid aligns cells, with a bar after the first of each row and a rule under the first so many rows.
func grid(rows [][]string, headings int) string {
	var stubWidth, cellWidth int
	for _, row := range rows {
		stubWidth = max(stubWidth, utf8.RuneCountInString(row[0]))
		for _, cell := range row[1:] {
			cellWidth = max(cellWidth, utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for i, row := range rows {
		line := fmt.Sprintf("  %*s │", stubWidth, row[0])
		for _, cell := range row[1:] {
			line += fmt.Sprintf(" %*s", cellWidth, cell)
		}
		text.WriteString(line + "\n")
		if i == headings-1 {
			text.WriteString(strings.Repeat("─", utf8.RuneCountInString(line)) + "\n")
		}
	}
	return text.String()
}

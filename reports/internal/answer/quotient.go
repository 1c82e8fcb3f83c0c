package answer

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// usualWidth is that of text which goes to no terminal.
const usualWidth = 100

// Quotient is a misère quotient.
type Quotient struct {
	*grundy.Quotient
	// Width is the most characters in a line of text, or 0.
	Width int
}

// WriteJSON has nulls for the period of a partial quotient, and for the heaps that are not in the game.
func (q Quotient) WriteJSON(w io.Writer) error {
	record := struct {
		Order      int          `json:"order"`
		PPortion   int          `json:"p_portion"`
		Period     *int64       `json:"period"`
		Preperiod  *int64       `json:"preperiod"`
		Basis      grundy.Basis `json:"basis"`
		CheckedTo  int64        `json:"checked_to"`
		Stopped    string       `json:"stopped,omitempty"`
		Generators []string     `json:"generators"`
		Relations  [][2]string  `json:"relations"`
		Losing     []string     `json:"losing"`
		Pretending []*string    `json:"pretending"`
	}{Order: len(q.Classes), PPortion: len(q.Losing), Basis: grundy.Computed, CheckedTo: q.CheckedTo}
	if q.Period > 0 {
		record.Period = &q.Period
		record.Preperiod = &q.Preperiod
		record.Basis = grundy.Proved
	}
	if q.Stopped != nil {
		record.Stopped = q.Stopped.Reason
	}
	record.Generators = q.generatorNames()
	record.Losing = wordTexts(q.Losing)
	record.Relations = make([][2]string, len(q.Relations))
	for i, relation := range q.Relations {
		record.Relations[i] = [2]string(wordTexts(relation[:]))
	}
	record.Pretending = make([]*string, len(q.Heaps))
	for heap, word := range q.Heaps {
		if word != nil {
			record.Pretending[heap] = new(word.String())
		}
	}
	return writeJSON(w, record)
}

func (q Quotient) generatorNames() []string {
	names := make([]string, len(q.Generators))
	for i := range names {
		names[i] = grundy.GeneratorName(i)
	}
	return names
}

func wordTexts(words []grundy.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.String()
	}
	return texts
}

// Text gives the size, how far it holds, the presentation, and the class of each heap.
func (q Quotient) Text() string {
	width := cmp.Or(q.Width, usualWidth)
	heading := "The misère quotient"
	if q.Game.Name != "" {
		heading += " of " + escape.Plain(q.Game.Name)
	}
	text := phrase.Wrap(heading+" has "+phrase.QuotientSize(q.Quotient)+".", width, "")
	text += phrase.Wrap(phrase.QuotientReach(q.Quotient)+q.stop(), width, "") + "\n"
	var generators, relations []string
	for i, name := range q.generatorNames() {
		generators = append(generators, fmt.Sprintf("%s (heap %d)", name, q.Generators[i]))
	}
	for _, relation := range q.Relations {
		relations = append(relations, raised(strings.Join(wordTexts(relation[:]), " = ")))
	}
	text += listed("Generators", generators, width)
	text += listed("Relations", relations, width)
	text += listed("Losing", strings.Fields(raised(strings.Join(wordTexts(q.Losing), " "))), width)
	text += "\n" + phrase.Wrap(phrase.BeforePretending, width, "")
	return text + "\n" + q.pretending(width)
}

func (q Quotient) stop() string {
	if q.Stopped == nil {
		return ""
	}
	text := fmt.Sprintf(" It may keep growing: at heap %d, %s", q.CheckedTo+1, q.Stopped.Reason)
	if q.Stopped.Limit != "" {
		text += "; --" + q.Stopped.Limit + " raises the limit"
	}
	return text + "."
}

// listed breaks its lines between the items only.
func listed(label string, items []string, width int) string {
	const labelWidth, keptSpace = 12, "\x00"
	for i, item := range items {
		items[i] = strings.ReplaceAll(item, " ", keptSpace)
	}
	label = strings.ReplaceAll(fmt.Sprintf("%-*s", labelWidth-1, label), " ", keptSpace)
	text := phrase.Wrap(label+" "+cmp.Or(strings.Join(items, ", "), "none"), width, strings.Repeat(" ", labelWidth))
	return strings.ReplaceAll(text, keptSpace, " ")
}

// raised writes exponents as superscripts.
func raised(text string) string {
	digits := strings.NewReplacer("^", "", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
		"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	return regexp.MustCompile(`\^\d+`).ReplaceAllStringFunc(text, digits.Replace)
}

func (q Quotient) pretending(width int) string {
	const labelWidth, gap = 8, 2
	cellWidth := len("+10")
	for _, word := range q.Heaps {
		cellWidth = max(cellWidth, utf8.RuneCountInString(strings.ReplaceAll(word.String(), "^", "")))
	}
	rows, across := phrase.Pretending(q.Quotient, max((width-labelWidth)/(cellWidth+gap), 1))
	line := func(label string, cells []string) string {
		text := fmt.Sprintf("%*s │", labelWidth-gap, label)
		for _, cell := range cells {
			text += fmt.Sprintf("%*s", cellWidth+gap, cell)
		}
		return text + "\n"
	}
	var header []string
	for column := range across {
		header = append(header, fmt.Sprint("+", column+1))
	}
	text := line("heap", header) + strings.Repeat("─", labelWidth+across*(cellWidth+gap)) + "\n"
	shown := 0
	for _, row := range rows {
		cells := strings.Fields(raised(strings.Join(wordTexts(row), " ")))
		for i, word := range row {
			if word == nil {
				cells[i] = "·"
			}
		}
		text += line(fmt.Sprint(shown), cells)
		shown += len(row)
	}
	if int64(shown) < min(q.CheckedTo, cmp.Or(q.Preperiod+q.Period, q.CheckedTo+1)-1) {
		text += "The later heaps are in the JSON.\n"
	}
	return text
}

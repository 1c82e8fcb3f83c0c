// Package phrase has the wording that tables, answers, charts and documents
// share, so that they all say one thing in one way. It escapes nothing: that is
// for the writer, which knows its format.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// UnnamedGame stands in a heading for a game that has no name.
const UnnamedGame = "The game"

// GameName is what to call a game in a heading.
func GameName(g *grundy.Game) string {
	if g.Name == "" {
		return UnnamedGame
	}
	return g.Name
}

// UnderPlay ends a heading that would otherwise be taken to mean normal play.
// It is empty if the game's name already says misère.
func UnderPlay(g *grundy.Game) string {
	name := strings.ToLower(g.Name)
	if !g.Misere || strings.Contains(name, "misère") || strings.Contains(name, "misere") {
		return ""
	}
	return " under misère play"
}

// Content says what a table holds.
func Content(t *grundy.Table) string {
	var name string
	switch t.Content {
	case grundy.Values:
		name = "Grundy values"
	case grundy.Outcomes:
		name = "outcomes"
	case grundy.Remoteness:
		name = "remoteness"
	}
	if t.Game.Misere {
		return "misère " + name
	}
	return name
}

// Value says a position's Grundy value, or its outcome if that is all that is known.
func Value(v grundy.Value) string {
	switch {
	case v.Grundy != grundy.Unknown || v.Infinite != nil:
		return "value " + v.Symbol()
	case v.Drawn:
		return "a draw, of infinite value"
	case v.Undecided:
		return "not decided"
	}
	return "a win, of unknown value"
}

// Key explains the entries of a table that are no numbers. It is empty if there are none.
func Key(t *grundy.Table) string {
	if !t.Mixed {
		return ""
	}
	meanings := map[string]string{
		"∞": "∞(…) is infinite, with the finite values of its options: a win if 0 is among them, else a draw.",
		"N": "N is a win whose value is not known.",
		"D": "D is a draw.",
		"?": "? was not decided.",
	}
	var sentences []string
	_ = t.Each(func(p grundy.Position, entry int64) bool { // an error comes again when the table is written
		if entry >= 0 {
			return true
		}
		value, _ := t.ValueAt(p)
		symbol, _, _ := strings.Cut(value.Symbol(), "(")
		if meaning, ok := meanings[symbol]; ok {
			sentences = append(sentences, meaning)
			delete(meanings, symbol)
		}
		return len(meanings) > 0
	})
	slices.Sort(sentences)
	return strings.Join(sentences, " ")
}

// Count writes a number with a noun, as "1 move" or "2 moves".
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Evidence is the sentence that says how sure a finding is.
func Evidence(f study.Finding) string {
	switch {
	case f.Kind == "none":
		return fmt.Sprintf("Searched up to %d.", f.CheckedTo)
	case f.Basis == grundy.Observed:
		return fmt.Sprintf("Observed up to %d; not proved.", f.CheckedTo)
	}
	return fmt.Sprintf("%s; checked to %d.", Capitalize(string(f.Basis)), f.CheckedTo)
}

// Losing names the positions that a table counts as losing.
func Losing(t *grundy.Table) string {
	if t.Value > 0 {
		return fmt.Sprint("positions of value ", t.Value)
	}
	return "losing positions"
}

// States gives those of a table's game that keep their usual values, as the table has no column for them.
func States(t *grundy.Table) grundy.Box {
	var states grundy.Box
	for _, c := range t.Game.Coordinates {
		isShown := slices.ContainsFunc(t.Box, func(r grundy.Range) bool { return r.Name == c.Name })
		if c.Role == grundy.State && !isShown {
			states = append(states, grundy.Range{Name: c.Name, Min: c.Start, Max: c.Start})
		}
	}
	return states
}

// Scope says which positions a table has.
func Scope(t *grundy.Table) string { return slices.Concat(t.Box, States(t)).String() + Where(t) }

// Where is a clause for the condition that the positions of a table pass, or is empty.
func Where(t *grundy.Table) string {
	if t.Condition == "" {
		return ""
	}
	return " where " + t.Condition
}

// Capitalize raises a first letter in ASCII. Any other, such as φ, may be a
// symbol whose case matters.
func Capitalize(s string) string {
	if s == "" || s[0] >= utf8.RuneSelf {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// Wrap breaks text at spaces into lines of at most width characters, where it
// can; 0 is no limit. Each line but the first starts with indent, and each ends
// with a line break.
func Wrap(text string, width int, indent string) string {
	var b strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		length := utf8.RuneCountInString(word)
		switch {
		case column == 0:
		case width > 0 && column+1+length > width:
			b.WriteString("\n" + indent)
			column = len(indent)
		default:
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += length
	}
	return b.String() + "\n"
}

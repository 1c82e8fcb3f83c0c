package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/notation"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// title adds to a chart's subject what all the series share and no axis shows:
// the game's name, the coordinates that are fixed, and misère play.
func title(series []Series, subject string) string {
	text := subject
	fixed := fixedInAll(series)
	if len(fixed) > 0 {
		text += " for " + fixed.String()
	}
	text += phrase.Where(series[0].Table)
	allMisere := all(series, func(s Series) bool { return s.Table.Game.Misere })
	if allMisere && !strings.Contains(subject, "misère") {
		text += phrase.UnderPlay(series[0].Table.Game)
	}
	name := sharedName(series)
	if name == "" {
		return phrase.Capitalize(text)
	}
	return name + ": " + text
}

func fixedInAll(series []Series) grundy.Box {
	var fixed grundy.Box
	ranges := func(s Series) grundy.Box { return slices.Concat(s.Table.Box, phrase.States(s.Table)) }
	for _, r := range ranges(series[0]) {
		if r.Min == r.Max && all(series, func(s Series) bool { return slices.Contains(ranges(s), r) }) {
			fixed = append(fixed, r)
		}
	}
	return fixed
}

// sharedName is the label of a lone series, or the name that all the games have, or "".
func sharedName(series []Series) string {
	if len(series) == 1 && series[0].Label != phrase.UnnamedGame {
		return series[0].Label
	}
	name := series[0].Table.Game.Name
	if all(series, func(s Series) bool { return s.Table.Game.Name == name }) {
		return name
	}
	return ""
}

// subplotTitle names a series that has a subplot of its own, unless the chart's title does.
func subplotTitle(series []Series, s Series) notation.Text {
	if len(series) == 1 {
		return nil
	}
	return s.name()
}

// name is the label, as mathematics if it only gives parameters their values.
func (s Series) name() notation.Text {
	if regexp.MustCompile(`^([a-zA-Z] = [-\d{},]+(, |$))+$`).MatchString(s.Label) {
		return notation.Read(s.Label)
	}
	return notation.Plain(s.Label)
}

// members names the positions that the series count as losing.
func members(series []Series) string {
	var values []string
	for _, s := range series {
		if value := fmt.Sprint(s.Table.Value); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) == 1 {
		return phrase.Losing(series[0].Table)
	}
	return "positions of values " + strings.Join(values, ", ")
}

func all(series []Series, holds func(Series) bool) bool {
	for _, s := range series {
		if !holds(s) {
			return false
		}
	}
	return true
}

// Caption is the sentence below a chart of one series, which has no title.
func Caption(kind string, s Series) string {
	text := fmt.Sprintf("%s%s, for %s", Find(kind).Caption, phrase.UnderPlay(s.Table.Game), phrase.Scope(s.Table))
	var equations []string
	for _, line := range s.Lines {
		x, y := s.ranges()
		equations = append(equations, line.Equation(x.Name, y.Name))
	}
	if equations != nil && Find(kind).UsesLines {
		text += ", with " + strings.Join(equations, " and ")
	}
	return text + "."
}

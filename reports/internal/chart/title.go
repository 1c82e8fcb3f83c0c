package chart

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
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
	for _, r := range series[0].Table.Box {
		if r.Min == r.Max && all(series, func(s Series) bool { return slices.Contains(s.Table.Box, r) }) {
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
func subplotTitle(series []Series, s Series) string {
	if len(series) == 1 {
		return ""
	}
	return s.Label
}

func all(series []Series, holds func(Series) bool) bool {
	for _, s := range series {
		if !holds(s) {
			return false
		}
	}
	return true
}

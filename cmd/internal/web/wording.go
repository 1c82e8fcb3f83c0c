package web

import (
	"regexp"
	"strings"
)

// forThePage rewords what speaks of flags or of a file, where the page has a control or nothing instead.
func forThePage(text string) string {
	text = strings.NewReplacer(
		"or give --loopy", "or switch on Loopy",
		"a rule in Starlark is a file that ends in .star", "for a rule in Starlark, switch that on",
	).Replace(text)
	adviceOnBox := regexp.MustCompile(` [A-Z][^.]*--(to|heaps) [^.]*\.`)
	place := regexp.MustCompile(`\b(?:` + textName + `|` + regexp.QuoteMeta(starlarkName) + `):(\d+):(\d+)`)
	return place.ReplaceAllString(adviceOnBox.ReplaceAllString(text, ""), "line $1, column $2")
}

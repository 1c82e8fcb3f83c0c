// Package code prints a law as source code that needs no other file.
//
// A Dialect is plain data that says how one language spells a function and
// each operator of package formula. One printer walks the formula, and collects
// on its way the tables and helper functions that must stand before it.
//
// To add a language, write its Dialect in a file of its own, and add it to the
// list in dialects.
package code

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// lineWidth keeps comments and tables within 100 columns, with their margin.
const lineWidth = 96

// automatonKind is that of a finding whose code is mostly a table.
const automatonKind = "automaton"

// Source prints the law of an analysis that has one: grundy and losing for a
// law of the values, and otherwise losing with a helper. So does a proved law of
// the outcomes keep its helper where the values have only an automaton.
func (d Dialect) Source(a *study.Analysis) (string, error) {
	g, box := a.Table.Game, a.Table.Box
	p := &printer{dialect: d, parameters: parameterNames(box)}
	// A claim needs an argument for every heap, and no other.
	isClaim := len(p.parameters) == g.Heaps() && len(box) == g.Heaps()

	var functions []string
	for _, found := range printed(a) {
		p.self = helperPrefix + "wins"
		if found == a.Grundy {
			p.self = "grundy"
		}
		if found.Kind == automatonKind {
			p.innerNames = []string{"node", "place", "value"} // state is a word of the rule language
		}
		function, err := p.function(d.keyword(isClaim && found == a.Grundy), found.Law)
		if err != nil {
			return "", fmt.Errorf("the law cannot be printed in %s: %w", d.name, err)
		}
		comments := d.comment(found.Text) + d.comment(found.Formula) + d.comment(evidence(found, box))
		functions = append(functions, comments+function)
	}
	call := p.self + "(" + strings.Join(p.parameters, ", ") + ")"

	sections := []string{d.comment(phrase.GameName(g) + ": the law as sprague found it.")}
	if d.preamble != "" {
		sections = append(sections, d.preamble)
	}
	sections = append(sections, p.imports...)
	sections = append(sections, p.definitions...)
	sections = append(sections, functions...)
	sections = append(sections, d.keyword(isClaim)+fmt.Sprintf(d.losing, p.signature(), call))
	return strings.Join(sections, "\n"), nil
}

// printed lists the laws that become functions. The last tells who loses.
func printed(a *study.Analysis) []*study.Finding {
	switch {
	case a.Grundy == nil:
		return []*study.Finding{a.Losing}
	case a.Grundy.Kind == automatonKind && a.Losing.Kind != automatonKind && a.Losing.Basis == grundy.Proved:
		return []*study.Finding{a.Grundy, a.Losing}
	}
	return []*study.Finding{a.Grundy}
}

// parameterNames keeps the names of the free coordinates where they are safe.
// Any other may be a keyword of the language.
func parameterNames(box grundy.Box) []string {
	safe := regexp.MustCompile(`^([a-z]|[a-z]\d|rows|cols|heap)$`)
	var names []string
	for i, c := range box.Free() {
		name := box[c].Name
		if !safe.MatchString(name) {
			name = fmt.Sprintf("arg%d", i+1)
		}
		names = append(names, name)
	}
	return names
}

// evidence says how sure a law is, and for which fixed coordinates it holds.
func evidence(f *study.Finding, box grundy.Box) string {
	text := fmt.Sprintf("Observed, not proved: checked up to %d.", f.CheckedTo)
	if f.Basis == grundy.Proved {
		text = fmt.Sprintf("Proved, and checked up to %d.", f.CheckedTo)
	}
	fixed := slices.DeleteFunc(slices.Clone(box), func(r grundy.Range) bool { return r.Min < r.Max })
	if len(fixed) > 0 {
		text += fmt.Sprintf(" This is the law for %v.", fixed)
	}
	return text
}

// comment wraps text as lines of comment, which it cannot break out of.
func (d Dialect) comment(text string) string {
	harmless := strings.NewReplacer(
		`\`, "/", // at the end of a line of C++ it would draw the next line in
		"??", "?", // as would the trigraph for it
		"coding", "coding ", // Python reads "coding:" in a comment
		"\u2028", " ", "\u2029", " ", // editors break lines at these
		"\ufeff", "", // Go refuses a byte-order mark within a file
	)
	wrapped := phrase.Wrap(harmless.Replace(escape.Plain(text)), lineWidth, "")
	var comment strings.Builder
	for line := range strings.Lines(wrapped) {
		comment.WriteString(d.remark + " " + line)
	}
	return comment.String()
}

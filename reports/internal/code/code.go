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
	"cmp"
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

// listName is that of the heaps of a game of any length.
const listName = "heaps"

// Source prints the law of an analysis that has one: grundy and losing for a
// law of the values, and otherwise losing or has_value with a helper. So does a proved law of
// the outcomes keep its helper where the values have only an automaton.
func (d Dialect) Source(a *study.Analysis) (string, error) {
	if a.AnyLength && d.forLists != nil {
		d = d.forLists()
	}
	g := a.Table.Game
	p := &printer{dialect: d, parameters: parameterNames(a), hasList: a.AnyLength}
	// A claim needs an argument for every heap, and no other.
	hasAllHeaps := a.AnyLength || len(a.Table.Box.Free()) == g.Heaps() && len(a.Table.Box) == g.Heaps()
	isClaim := hasAllHeaps && a.Value == 0 && len(a.Varied) == 0
	readsParameters := hasAllHeaps && a.Value == 0 && len(a.Varied) > 0 && d.claim != ""

	var functions []string
	for _, found := range printed(a) {
		p.self = functionName(a, found, readsParameters)
		if found.Kind == automatonKind {
			p.innerNames = []string{"node", "place", "value"} // state is a word of the rule language
		}
		function, err := p.function(d.keyword(isClaim && found == a.Grundy), found.Law)
		if err != nil {
			return "", fmt.Errorf("the law cannot be printed in %s: %w", d.name, err)
		}
		comments := d.comment(found.Text) + d.comment(found.Formula) + d.comment(evidence(found, a))
		functions = append(functions, comments+function)
	}

	sections := []string{d.comment(phrase.GameName(g) + ": the law as sprague found it.")}
	if d.preamble != "" {
		sections = append(sections, d.preamble)
	}
	sections = slices.Concat(sections, p.imports, p.definitions, functions)
	if readsParameters {
		return strings.Join(append(sections, p.claimsOfFamily(a)...), "\n"), nil
	}
	name := "losing"
	if a.Value > 0 {
		name = "has_value"
	}
	predicate := fmt.Sprintf(d.predicate, name, p.signature(), call(p.self, p.arguments()))
	return strings.Join(append(sections, d.keyword(isClaim)+predicate), "\n"), nil
}

func functionName(a *study.Analysis, found *study.Finding, isHelper bool) string {
	switch {
	case found == a.Grundy && isHelper:
		return helperPrefix + "value"
	case found == a.Grundy:
		return "grundy"
	case a.Value > 0:
		return helperPrefix + "differs"
	}
	return helperPrefix + "wins"
}

// claimsOfFamily passes the rule's own parameters to the function that was printed.
func (p *printer) claimsOfFamily(a *study.Analysis) []string {
	arguments := p.arguments()
	position := slices.Clone(arguments[:len(arguments)-len(a.Varied)])
	arguments = slices.Clone(position)
	for _, varied := range a.Varied {
		arguments = append(arguments, fmt.Sprintf(p.dialect.ruleParameter, varied.Name))
	}
	claim := func(name, result string) string {
		return fmt.Sprintf(p.dialect.claim, name, strings.Join(position, ", "), result)
	}
	losing := claim("losing", call(p.self, arguments)+" == 0")
	if a.Grundy == nil {
		return []string{losing}
	}
	return []string{claim("grundy", call(p.self, arguments)), losing}
}

// printed lists the laws that become functions. The last tells who loses, or who has the value.
func printed(a *study.Analysis) []*study.Finding {
	switch {
	case a.Grundy == nil:
		return []*study.Finding{cmp.Or(a.HasValue, a.Losing)}
	case a.Grundy.Kind == automatonKind && a.Losing.Kind != automatonKind && a.Losing.Basis == grundy.Proved:
		return []*study.Finding{a.Grundy, a.Losing}
	}
	return []*study.Finding{a.Grundy}
}

// parameterNames keeps the names of the free coordinates and the varied parameters where they are safe.
// Any other may be a keyword of the language.
func parameterNames(a *study.Analysis) []string {
	var ranges []grundy.Range
	for _, c := range a.Table.Box.Free() {
		if !a.AnyLength {
			ranges = append(ranges, a.Table.Box[c])
		}
	}
	safe := regexp.MustCompile(`^([a-zA-Z]|[a-z]\d|rows|cols|heap)$`)
	var names []string
	for i, r := range append(ranges, a.Varied...) {
		name := r.Name
		if !safe.MatchString(name) || slices.Contains(names, name) {
			name = fmt.Sprintf("arg%d", i+1)
		}
		names = append(names, name)
	}
	return names
}

// evidence says how sure a law is, and for which fixed coordinates and parameters it holds.
func evidence(f *study.Finding, a *study.Analysis) string {
	text := fmt.Sprintf("Observed, not proved: checked up to %d.", f.CheckedTo)
	if f.Basis == grundy.Proved {
		text = fmt.Sprintf("Proved, and checked up to %d.", f.CheckedTo)
	}
	fixed := slices.DeleteFunc(slices.Clone(a.Table.Box), func(r grundy.Range) bool { return r.Min < r.Max })
	if len(fixed) > 0 {
		text += fmt.Sprintf(" This is the law for %v.", fixed)
	}
	for _, varied := range a.Varied {
		if varied.Min > 1 {
			text += fmt.Sprintf(" It needs %s ≥ %d.", varied.Name, varied.Min)
		}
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

// Package ruletest makes random rules and collects options, for the tests of the packages beside it.
package ruletest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/interp"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Build parses and checks a rule.
func Build(text string) (*ir.Rule, error) {
	src := syntax.NewSource("g.rule", []byte(text))
	file, err := ir.Parse(src)
	if err != nil {
		return nil, err
	}
	return ir.Build(src, file, nil, interp.Literal)
}

// MustBuild is Build for a rule that has no fault.
func MustBuild(t testing.TB, text string) *ir.Rule {
	t.Helper()
	rule, err := Build(text)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

// Reference is the game of a rule as the tree walk lists it.
func Reference(t testing.TB, rule *ir.Rule) *interp.Game {
	t.Helper()
	game, err := interp.New(rule, ir.Binding{}, &effort.Account{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Arithmetic is a fresh one, for numbers of any size or for small ones.
func Arithmetic(exact bool) *number.Arithmetic {
	meter := effort.NewMeter(&syntax.Source{Name: "test"}, &effort.Account{}, func() string { return "" })
	meter.Reset()
	return &number.Arithmetic{Meter: meter, Exact: exact}
}

// Options is a [grundy.Moves] that keeps each option as text, such as "3" or "(1, 2)+(0, 4)".
type Options map[string]bool

// List is the options that a function such as [grundy.Game.Moves] gives, sorted.
func List(moves func(grundy.Position, grundy.Moves) error, p ...int64) ([]string, error) {
	options := Options{}
	err := moves(p, options)
	return options.Sorted(), err
}

// Sorted lists the options in the order of their texts.
func (o Options) Sorted() []string { return slices.Sorted(maps.Keys(o)) }

// To implements [grundy.Moves].
func (o Options) To(p grundy.Position) { o.Split(p) }

// Split implements [grundy.Moves].
func (o Options) Split(parts ...grundy.Position) {
	texts := make([]string, len(parts))
	for j, part := range parts {
		if slices.Min(part) < 0 {
			return
		}
		texts[j] = part.String()
	}
	o[strings.Join(texts, "+")] = true
}

// Run implements [grundy.Moves].
func (o Options) Run(count int64, first, step []grundy.Position) {
	for i := range count {
		parts := make([]grundy.Position, len(first))
		for j := range parts {
			for c, x := range first[j] {
				parts[j] = append(parts[j], x+i*step[j][c])
			}
		}
		o.Split(parts...)
	}
}

// Many takes options in columns, as the engine does.
func (o Options) Many(columns [][][]int64) {
	for i := range columns[0][0] {
		parts := make([]grundy.Position, len(columns))
		for j := range parts {
			for _, coordinate := range columns[j] {
				parts[j] = append(parts[j], coordinate[i])
			}
		}
		o.Split(parts...)
	}
}

package request

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

// longestTitlePart is the most characters that settings or rule text may take up in a heading.
const longestTitlePart = 60

// FromText takes the name of a game of the catalog, a bare octal code, or rule
// text. Unlike [rules.Load], it never takes the text for a path.
func FromText(text string) (*rules.Rule, error) { return rules.LoadText(text) }

func (r Request) load(rule string) (*rules.Rule, error) {
	if r.Load == nil {
		return FromText(rule)
	}
	return r.Load(rule)
}

// A Game is the game that a request makes of a rule. One goroutine at a time may use it.
type Game struct {
	*grundy.Game
	made     *rules.Game // the same game, with what it knows of its rule
	rule     *rules.Rule
	settings settings
}

// Game loads a rule and makes its game. The game's name shows its parameters.
func (r Request) Game(rule string) (*Game, error) {
	parsed, s, err := r.ruleAndSettings(rule)
	if err != nil {
		return nil, err
	}
	g, err := parsed.Game(s.Settings)
	if err != nil {
		return nil, err
	}
	g.Name = title(g.Name, s.choices, g.Defaults())
	return &Game{Game: g.Game, made: g, rule: parsed, settings: s}, nil
}

// Defaults lists the parameters that the request left alone.
func (g *Game) Defaults() []rules.Choice { return g.made.Defaults() }

// HasClaim reports whether there is one to check.
func (g *Game) HasClaim() bool { return hasClaim(g.Game) }

func (g *Game) origin() position.Origin {
	return position.Origin{Rule: g.rule, Settings: g.settings.Settings}
}

func (r Request) ruleAndSettings(rule string) (*rules.Rule, settings, error) {
	parsed, err := r.load(rule)
	if err != nil {
		return nil, settings{}, err
	}
	s, err := r.settings()
	return parsed, s, err
}

// Catalog makes every game of the catalog, as its rule is written.
func Catalog() ([]reports.Entry, error) {
	var entries []reports.Entry
	for _, name := range rules.Catalog() {
		rule, err := rules.Lookup(name)
		if err != nil {
			return nil, err
		}
		g, err := rule.Game(rules.Settings{})
		if err != nil {
			return nil, err
		}
		entries = append(entries, reports.Entry{Name: name, Game: g.Game})
	}
	return entries, nil
}

func hasClaim(g *grundy.Game) bool { return g.Claim.Grundy != nil || g.Claim.Losing != nil }

// settings are those of a request, read and checked.
type settings struct {
	rules.Settings
	choices []rules.Choice // the parameters again, in the order given, for a family
}

func (r Request) settings() (settings, error) {
	s := settings{Settings: rules.Settings{
		Params:    map[string]string{},
		Misere:    r.Misere,
		Loopy:     r.Loopy,
		Heaps:     r.Heaps,
		Reference: r.Reference,
		Print:     func(line string) { r.notify(Notice{Kind: Printed, Text: line}) },
	}}
	for _, text := range r.Sets {
		name, value, err := assignment("--set", text)
		if err != nil {
			return settings{}, err
		}
		if old, ok := s.Params[name]; ok && old != value {
			return settings{}, fmt.Errorf("the parameter %s is set twice; write several values as %[1]s=2,5", name)
		}
		s.Params[name] = value
		s.choices = append(s.choices, rules.Choice{Name: name, Values: value})
	}
	return s, nil
}

// assignment reads NAME=VALUE.
func assignment(flag, text string) (name, value string, err error) {
	name, value, _ = strings.Cut(rules.Fold(text), "=")
	name = strings.TrimSpace(name)
	value = strings.TrimSpace(value)
	if name == "" || value == "" {
		return "", "", fmt.Errorf("%s %q: expected NAME=VALUE", flag, text)
	}
	return name, value, nil
}

// choicesText lists parameters as "m = 5, S = 2,5".
func choicesText(choices []rules.Choice) string {
	var words []string
	for _, c := range choices {
		words = append(words, c.Name+" = "+c.Values)
	}
	return strings.Join(words, ", ")
}

// title adds the parameters to a game's name, so that headings show them: first those that were set.
func title(name string, set, defaults []rules.Choice) string {
	values := []rune(choicesText(slices.Concat(set, defaults)))
	if len(values) == 0 {
		return name
	}
	if len(values) > longestTitlePart {
		values = append(values[:longestTitlePart-1], '…')
	}
	return cmp.Or(name, "The game") + " (" + string(values) + ")"
}

// memberName names one game of a family by its labels, as "a = 2, b = 5".
func memberName(names, labels []string) string {
	if len(labels) == 0 {
		return "the rule as written"
	}
	words := make([]string, len(labels))
	for i, label := range labels {
		words[i] = names[i] + " = " + label
	}
	return strings.Join(words, ", ")
}

// Package position reads positions and sums as people type them.
//
// Numbers are taken in groups of the game's heaps, and each group is one part
// of a sum. Commas and brackets only separate. NAME=VALUE after a group sets a
// coordinate that is no heap, or else a parameter, for that part alone. A "+"
// starts the parts of another game, whose rule comes first:
//
//	100 m=16 98 m=8 + wythoff (3, 4)
package position

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// mostGames bounds the games that a Reader keeps, since every line of a long
// batch may have parameters of its own.
const mostGames = 1 << 16

// A Reader reads the sums that start with one rule, the main rule. It gives the
// same *grundy.Game for the same rule and parameters, so that a solver can keep
// its tables. One goroutine at a time may use it.
type Reader struct {
	main     string
	settings rules.Settings
	load     func(rule string) (*rules.Rule, error)
	splitter splitter

	rules   map[string]*rules.Rule
	games   map[string]*grundy.Game // by gameKey
	origins map[*grundy.Game]Origin
}

// An Origin is what a game was made of.
type Origin struct {
	Rule     *rules.Rule
	Settings rules.Settings
	// Defaults has the parameters that the settings left alone.
	Defaults []rules.Choice
}

// Origin reports false for a game that the reader no longer keeps.
func (r *Reader) Origin(g *grundy.Game) (Origin, bool) {
	origin, ok := r.origins[g]
	return origin, ok
}

// NewReader returns a reader that gets every rule from load, once. The
// parameters and the number of heaps in the settings are for the main rule only.
func NewReader(main string, settings rules.Settings, load func(rule string) (*rules.Rule, error)) *Reader {
	return &Reader{
		main:     main,
		settings: settings,
		load:     load,
		splitter: newSplitter(),
		rules:    map[string]*rules.Rule{},
		games:    map[string]*grundy.Game{},
		origins:  map[*grundy.Game]Origin{},
	}
}

// Game is the game of the main rule.
func (r *Reader) Game() (*grundy.Game, error) { return r.game(r.main, nil) }

// Parts reads positions of the main rule.
func (r *Reader) Parts(text string) ([]grundy.Part, error) { return r.appendParts(nil, r.main, text) }

// Sum reads positions of the main rule, and after each word "+", one word that
// is another rule and then positions of that.
func (r *Reader) Sum(words []string) ([]grundy.Part, error) {
	var parts []grundy.Part
	rule := r.main
	for {
		plus := slices.IndexFunc(words, isPlus)
		if plus < 0 {
			return r.appendParts(parts, rule, strings.Join(words, " "))
		}
		var err error
		parts, err = r.appendParts(parts, rule, strings.Join(words[:plus], " "))
		if err != nil {
			return nil, err
		}
		if plus == len(words)-1 {
			return nil, errors.New("+ must be followed by a rule and its positions")
		}
		rule = words[plus+1]
		words = words[plus+2:]
	}
}

func isPlus(word string) bool { return word == "+" || word == "＋" }

func (r *Reader) appendParts(parts []grundy.Part, rule, text string) ([]grundy.Part, error) {
	base, err := r.game(rule, nil)
	if err != nil {
		return nil, err
	}
	groups, err := r.splitter.split(base, rules.Fold(text))
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		part, err := r.part(rule, base, g)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// part makes a part of a group. Base is the rule's game under the settings alone.
func (r *Reader) part(rule string, base *grundy.Game, g group) (grundy.Part, error) {
	states := map[int]int64{} // by the index of the coordinate
	params := maps.Clone(g.named)
	for i, coordinate := range base.Coordinates {
		text, ok := g.named[coordinate.Name]
		if !ok || coordinate.Role == grundy.Heap {
			continue
		}
		value, err := rules.ParseNumber(coordinate.Name, text)
		if err != nil {
			return grundy.Part{}, err
		}
		states[i] = value
		delete(params, coordinate.Name)
	}
	game, err := r.game(rule, params)
	if err != nil {
		return grundy.Part{}, err
	}
	position := game.Position(g.heaps...)
	for i, value := range states {
		position[i] = value
	}
	return grundy.Part{Game: game, Position: position}, nil
}

// game makes the game of a rule, with the parameters of one part.
func (r *Reader) game(rule string, params map[string]string) (*grundy.Game, error) {
	key := gameKey(rule, params)
	if known, ok := r.games[key]; ok {
		return known, nil
	}
	parsed, err := r.rule(rule)
	if err != nil {
		return nil, err
	}
	settings := r.settingsFor(rule, params)
	g, err := parsed.Game(settings)
	if err != nil {
		return nil, err
	}
	if len(r.games) > mostGames {
		clear(r.games)
		clear(r.origins)
	}
	r.games[key] = g.Game
	r.origins[g.Game] = Origin{Rule: parsed, Settings: settings, Defaults: g.Defaults()}
	return g.Game, nil
}

func gameKey(rule string, params map[string]string) string {
	if len(params) == 0 {
		return rule
	}
	return fmt.Sprint(rule, "\x00", params) // fmt prints a map in the order of its keys
}

func (r *Reader) rule(name string) (*rules.Rule, error) {
	if known, ok := r.rules[name]; ok {
		return known, nil
	}
	rule, err := r.load(name)
	if err != nil {
		return nil, err
	}
	r.rules[name] = rule
	return rule, nil
}

func (r *Reader) settingsFor(rule string, params map[string]string) rules.Settings {
	settings := r.settings
	settings.Params = map[string]string{}
	if rule == r.main {
		maps.Copy(settings.Params, r.settings.Params)
	} else {
		settings.Heaps = 0
	}
	maps.Copy(settings.Params, params)
	return settings
}

package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// A partReader reads sums as people type them, and keeps the games it makes.
type partReader struct {
	app       *app
	main      string // the first rule
	settings  rules.Settings
	rules     map[string]*rules.Rule
	games     map[string]*grundy.Game
	thousands *regexp.Regexp
	spaced    *regexp.Regexp
}

func (a *app) newPartReader(rule string) (*partReader, error) {
	settings, err := a.settings()
	return &partReader{
		app: a, main: rule, settings: settings, rules: map[string]*rules.Rule{}, games: map[string]*grundy.Game{},
		thousands: regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`), spaced: regexp.MustCompile(`\s*(=|\*\*)\s*`),
	}, err
}

// game makes the game of a rule. The flags' parameters are for the main rule,
// and the part's own come on top.
func (r *partReader) game(rule string, params map[string]string) (*grundy.Game, error) {
	key := rule
	if len(params) > 0 {
		key = fmt.Sprint(rule, "\x00", params)
	}
	if g := r.games[key]; g != nil {
		return g, nil
	}
	if r.rules[rule] == nil {
		parsed, err := r.app.rule(rule)
		if err != nil {
			return nil, err
		}
		r.rules[rule] = parsed
	}
	s := r.settings
	if s.Params = maps.Clone(s.Params); rule != r.main {
		s.Params, s.Heaps = map[string]string{}, 0
	}
	maps.Copy(s.Params, params)
	g, err := r.rules[rule].Game(s)
	if err != nil {
		return nil, err
	}
	if len(r.games) > 1<<16 {
		clear(r.games)
	}
	r.games[key] = g.Game
	return g.Game, nil
}

// sum reads the positions of the main rule, then after each "+", a rule and its.
func (r *partReader) sum(words []string) (parts []grundy.Part, err error) {
	for rule := r.main; ; rule, words = words[0], words[1:] {
		end := slices.IndexFunc(words, func(word string) bool { return word == "+" || word == "＋" })
		if end < 0 {
			end = len(words)
		}
		if parts, err = r.parts(parts, rule, strings.Join(words[:end], " ")); err != nil || end == len(words) {
			return parts, err
		}
		if words = words[end+1:]; len(words) == 0 {
			return nil, errors.New("after + come a rule and its positions")
		}
	}
}

// A group is the numbers of one part, with what is named after them.
type group struct {
	heaps []int64
	named map[string]string
}

func (r *partReader) parts(parts []grundy.Part, rule, text string) ([]grundy.Part, error) {
	base, err := r.game(rule, nil)
	if err != nil {
		return nil, err
	}
	groups, err := r.groups(base, rules.Fold(text))
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		part := grundy.Part{Game: base}
		states := map[int]int64{}
		for c, coordinate := range base.Coordinates {
			if value, ok := g.named[coordinate.Name]; ok && coordinate.Role != grundy.Heap {
				if states[c], err = rules.ParseNumber(coordinate.Name, value); err != nil {
					return nil, err
				}
				delete(g.named, coordinate.Name)
			}
		}
		if part.Game, err = r.game(rule, g.named); err != nil {
			return nil, err
		}
		part.Position = part.Game.Position(g.heaps...)
		for c, value := range states {
			part.Position[c] = value
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func (r *partReader) groups(game *grundy.Game, text string) (groups []group, err error) {
	length := game.Heaps()
	if strings.ContainsAny(text, "=*") {
		text = r.spaced.ReplaceAllString(text, "$1")
	}
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text, " ") {
		word, _, _ := strings.Cut(text, " ")
		// 3,500 is one position of two heaps; for one heap it could be two or one.
		if strings.Contains(word, ",") && r.thousands.MatchString(word) && (strings.Contains(word, ",0") || game.AnyLength || strings.Count(word, ",")+1 != length) {
			return nil, fmt.Errorf("%s could be one number or several: write %s or %s", word, strings.ReplaceAll(word, ",", ""), strings.ReplaceAll(word, ",", " "))
		}
		for rest := len(text) - len(word); len(text) > rest && err == nil; {
			groups, text, err = readItem(groups, text, length, game.AnyLength)
		}
		if err != nil {
			return nil, err
		}
	}
	if n := len(groups); n == 0 || len(groups[n-1].heaps) != length && !game.AnyLength {
		return nil, wrongCount(game, groups)
	}
	return groups, nil
}

// readItem reads a separator, a number or a NAME=VALUE from the start of text.
func readItem(groups []group, text string, length int, anyLength bool) (_ []group, rest string, err error) {
	const separators = " ,;()[]{}"
	end := strings.IndexAny(text, separators+"=")
	switch {
	case end == 0 && text[0] != '=':
		return groups, text[1:], nil
	case end < 0:
		end = len(text)
	case text[end] == '=':
		name, value := text[:end], text[end+1:]
		if end = strings.IndexAny(value+" ", " ;)]"); strings.HasPrefix(value, "{") {
			end = strings.Index(value, "}") + 1
		}
		if n := len(groups); n == 0 || len(groups[n-1].heaps) != length && !anyLength {
			return nil, "", fmt.Errorf("%s=… applies to the part before it, and there is no whole one", name)
		}
		last := &groups[len(groups)-1]
		if last.named == nil {
			last.named = map[string]string{}
		}
		last.named[name] = strings.TrimSuffix(value[:end], ",")
		return groups, value[end:], nil
	}
	n, err := rules.ParseNumber("position", text[:end])
	if err != nil || n < 0 {
		return nil, "", errors.Join(fmt.Errorf("%.40q is not a number from 0 up to %d", text[:end], int64(math.MaxInt64)), hint(err, text[:end]))
	}
	if len(groups) == 0 || len(groups[len(groups)-1].heaps) == length && !anyLength {
		groups = append(groups, group{})
	}
	groups[len(groups)-1].heaps = append(groups[len(groups)-1].heaps, n)
	return groups, text[end:], nil
}

// hint is the parser's complaint about what was meant as a number.
func hint(err error, text string) error {
	if e, ok := errors.AsType[*rules.Error](err); ok && text[0] >= '0' && text[0] <= '9' {
		return errors.New(e.Message)
	}
	return nil
}

func wrongCount(game *grundy.Game, groups []group) error {
	count := 0
	for _, g := range groups {
		count += len(g.heaps)
	}
	if game.AnyLength {
		return errors.New("expected a position: one or more numbers")
	}
	var names []string
	for _, c := range game.Coordinates[:game.Heaps()] {
		names = append(names, c.Name)
	}
	return fmt.Errorf("expected %d number(s) for each position (%s), found %d in all", len(names), strings.Join(names, ", "), count)
}

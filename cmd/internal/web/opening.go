package web

import (
	"context"
	"os"
	"strings"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/rules"
)

// example has a parameter to change, lines to see, and a law that is proved.
const example = `name Wythoff's game
param t = 0
position a, b

# Take any number from one heap,
take (k, 0), (0, k) for k in 1..
# or from both, at most t apart.
take (k, k+d), (k+d, k) for k in 1..a for d in 0..t

# Try a further line:
# stop if a + b <= 2
`

// An opening is what the page starts with, unless its address has a rule.
type opening struct {
	Game gameSpec `json:"game"`
	// File is the name of the one that Save writes, or empty.
	File string `json:"file"`
}

// open takes a file as it is, faults and all, since the page is the place to mend them.
func (s *Server) open(rule string, r request.Request) error {
	game := gameSpec{Rule: example, Sets: append([]string{}, r.Sets...), Misere: r.Misere, Loopy: r.Loopy, Heaps: r.Heaps}
	info, err := os.Stat(rule)
	switch {
	case err == nil && info.Mode().IsRegular():
		s.file = &ruleFile{path: rule}
		s.opening.File = rule
		game.Starlark = s.file.isStarlark()
		stored, err := s.file.read()
		if err != nil {
			return err
		}
		game.Rule = stored.Text
	case rule != "":
		loaded, err := r.Load(rule)
		if err != nil {
			return err
		}
		game.Rule = loaded.Text()
		game.Starlark = loaded.IsStarlark()
	}
	s.opening.Game = game
	return nil
}

// nothing is a question that has no settings.
type nothing struct{}

func (s *Server) answerOpening(context.Context, *stream, nothing) (opening, error) {
	return s.opening, nil
}

type catalogEntry struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	About    string `json:"about"`
	Rule     string `json:"rule"`
	Starlark bool   `json:"starlark"`
}

func answerCatalog(context.Context, *stream, nothing) ([]catalogEntry, error) {
	games, err := request.Catalog()
	if err != nil {
		return nil, err
	}
	var entries []catalogEntry
	for _, game := range games {
		rule, err := rules.Lookup(game.Name)
		if err != nil {
			return nil, err
		}
		about, _, _ := strings.Cut(game.Game.About, "\n")
		entry := catalogEntry{Name: game.Name, Title: game.Game.Name, About: about}
		entry.Rule = rule.Text()
		entry.Starlark = rule.IsStarlark()
		entries = append(entries, entry)
	}
	return entries, nil
}

package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/cmd/internal/request"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// The names of the page's rule in messages. The first is the one that package rules gives to rule text.
const (
	textName     = "rule"
	starlarkName = "game.star"
)

// usualHeaps is the length of the positions in a picture of a game of any length.
const usualHeaps = 2

// A gameSpec is a game as the page has it.
type gameSpec struct {
	Rule     string `json:"rule"`
	Starlark bool   `json:"starlark"`
	// Sets has NAME=VALUE for each parameter that the user has changed.
	Sets   []string `json:"sets"`
	Misere bool     `json:"misere"`
	Loopy  bool     `json:"loopy"`
	Heaps  int      `json:"heaps"`
}

func (spec gameSpec) parse() (*rules.Rule, error) {
	if spec.Starlark {
		return rules.Parse(starlarkName, []byte(spec.Rule))
	}
	return request.FromText(spec.Rule)
}

// flags choose the same game of the rule on the command line.
func (spec gameSpec) flags() []string {
	var flags []string
	for _, set := range spec.Sets {
		flags = append(flags, "--set", set)
	}
	if spec.Misere {
		flags = append(flags, "--misere")
	}
	if spec.Loopy {
		flags = append(flags, "--loopy")
	}
	if spec.Heaps > 0 {
		flags = append(flags, "--heaps", strconv.Itoa(spec.Heaps))
	}
	return flags
}

// request is for the game of a spec, whose rule it knows by a name. Any other is looked up as text.
func (s *Server) request(out *stream, spec gameSpec, name string) request.Request {
	r := s.limits
	r.Sets = spec.Sets
	r.Misere = spec.Misere
	r.Loopy = spec.Loopy
	r.Heaps = spec.Heaps
	r.Load = func(rule string) (*rules.Rule, error) {
		if rule == name {
			return spec.parse()
		}
		return request.FromText(rule)
	}
	if out != nil {
		r.Notify = out.notify
		r.Begin = func() func(done, total int64) { return out.report }
	}
	return r
}

// A gameQuestion is about some positions of a game.
type gameQuestion struct {
	Game gameSpec `json:"game"`
	// Ranges are as for --range.
	Ranges []string `json:"ranges"`
}

func (s *Server) game(out *stream, q gameQuestion) (request.Request, *request.Game, error) {
	r := s.request(out, q.Game, request.Unnamed)
	r.Ranges = q.Ranges
	g, err := r.Game(request.Unnamed)
	return r, g, err
}

// A description has what the page needs to make its controls.
type description struct {
	// Game is the one that was asked about, less the settings that its rule has no use for.
	Game        gameSpec     `json:"game"`
	Name        string       `json:"name"`
	About       string       `json:"about"`
	Coordinates []coordinate `json:"coordinates"`
	Parameters  []parameter  `json:"parameters"`
	AnyLength   bool         `json:"anyLength"`
	HasClaim    bool         `json:"hasClaim"`
	// These say what the rule itself asks for.
	IsMisere bool `json:"isMisere"`
	IsLoopy  bool `json:"isLoopy"`
}

type coordinate struct {
	Name   string `json:"name"`
	IsHeap bool   `json:"isHeap"`
	// Start is the opening value of a state, or where the rule's range of a heap starts.
	Start exact `json:"start"`
}

type parameter struct {
	Name     string `json:"name"`
	Default  string `json:"default"`
	IsNumber bool   `json:"isNumber"`
}

func (s *Server) answerDescription(_ context.Context, out *stream, q gameQuestion) (description, error) {
	spec := q.Game
	_, written, err := s.game(nil, gameQuestion{Game: gameSpec{Rule: spec.Rule, Starlark: spec.Starlark}})
	if err != nil {
		return description{}, err
	}
	d := description{AnyLength: written.Heaps() == 0, IsMisere: written.Misere, IsLoopy: written.Loopy}
	d.Parameters, err = parametersOf(spec, written)
	if err != nil {
		return description{}, err
	}
	spec.Sets = slices.DeleteFunc(append([]string{}, spec.Sets...), func(set string) bool {
		name, _, _ := strings.Cut(set, "=")
		return !slices.ContainsFunc(d.Parameters, func(p parameter) bool { return p.Name == name })
	})
	spec.Heaps = min(max(cmp.Or(spec.Heaps, usualHeaps), 1), mostHeaps)
	if !d.AnyLength {
		spec.Heaps = 0
	}
	_, g, err := s.game(out, gameQuestion{Game: spec})
	if err != nil {
		return description{}, err
	}
	d.Game = spec
	d.Name = g.Name
	d.About = g.About
	d.HasClaim = g.HasClaim()
	for _, c := range g.Coordinates {
		own := coordinate{Name: c.Name, IsHeap: c.Role == grundy.Heap, Start: exact(c.Start)}
		if c.Range != nil && own.IsHeap {
			own.Start = exact(c.Range.Min)
		}
		if c.Role != grundy.First {
			d.Coordinates = append(d.Coordinates, own)
		}
	}
	return d, nil
}

// mostHeaps is more than anyone would set by a control for each.
const mostHeaps = 16

func parametersOf(spec gameSpec, written *request.Game) ([]parameter, error) {
	rule, err := spec.parse()
	if err != nil {
		return nil, err
	}
	parameters := []parameter{}
	for _, name := range rule.Parameters() {
		own := parameter{Name: name}
		for _, choice := range written.Defaults() {
			if choice.Name == name {
				own.Default = choice.Values
			}
		}
		_, err := strconv.ParseInt(own.Default, 10, 64)
		own.IsNumber = err == nil
		parameters = append(parameters, own)
	}
	return parameters, nil
}

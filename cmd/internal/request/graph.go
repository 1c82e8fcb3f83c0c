package request

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
	"github.com/sprague/sprague/rules"
)

var errNoStart = errors.New("a graph starts from one position: give it with --from")

// A Graph holds the arguments of [reports.WriteGraph].
type Graph struct {
	Game  *grundy.Game
	Nodes []grundy.Node
}

// Graph lists all that play can reach from a position. If from is "", that is the
// far corner of the box.
func (r Request) Graph(ctx context.Context, rule, from string) (Graph, error) {
	s, err := r.settings()
	if err != nil {
		return Graph{}, err
	}
	reader := position.NewReader(rule, s.Settings, r.load)
	start, err := r.graphStart(reader, from)
	if err != nil {
		return Graph{}, err
	}
	nodes, err := grundy.NewSolver(r.options()).Graph(ctx, start, mostGraphNodes)
	if err != nil {
		return Graph{}, err
	}
	origin, _ := reader.Origin(start.Game)
	var set []rules.Choice
	for _, name := range slices.Sorted(maps.Keys(origin.Settings.Params)) {
		set = append(set, rules.Choice{Name: name, Values: origin.Settings.Params[name]})
	}
	start.Game.Name = title(start.Game.Name, set, origin.Defaults)
	return Graph{Game: start.Game, Nodes: nodes}, nil
}

func (r Request) graphStart(reader *position.Reader, from string) (grundy.Part, error) {
	if from == "" {
		return r.farCorner(reader)
	}
	parts, err := reader.Parts(from)
	if err != nil {
		return grundy.Part{}, err
	}
	if len(parts) != 1 {
		return grundy.Part{}, errNoStart
	}
	return parts[0], nil
}

func (r Request) farCorner(reader *position.Reader) (grundy.Part, error) {
	g, err := reader.Game()
	if err != nil {
		return grundy.Part{}, err
	}
	if g.Heaps() == 0 { // any number of them, so there is no box
		return grundy.Part{}, errNoStart
	}
	box, _, err := r.box(g, kindReach(reports.GraphChart))
	if err != nil {
		return grundy.Part{}, err
	}
	var corner grundy.Position
	for _, side := range box {
		corner = append(corner, side.Max)
	}
	return grundy.Part{Game: g, Position: position.FromBox(g, box, corner)}, nil
}

package loopy

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

// Decide finds some content of a position of the game, and reports whether that is now known.
func (g *Graph) Decide(p game.Position, content game.Content, effort Effort) (isComplete bool, err error) {
	n, err := g.own(p)
	if err != nil {
		return false, err
	}
	return g.decide([]node{n}, content, effort)
}

// DecideOptions is Decide for the options of a position.
func (g *Graph) DecideOptions(p game.Position, content game.Content, effort Effort) (isComplete bool, err error) {
	n, err := g.own(p)
	if err != nil {
		return false, err
	}
	var roots []node
	for _, option := range g.optionsOf(n) {
		if g.records[option].state == split {
			roots = append(roots, g.optionsOf(option)...)
		} else {
			roots = append(roots, option)
		}
	}
	return g.decide(roots, content, effort)
}

// Close lists all that play reaches from a position, and reports whether the effort allowed that.
// The stages are then the same however the graph has grown.
func (g *Graph) Close(p game.Position, effort int64) (isClosed bool, err error) {
	n, err := g.own(p)
	if err != nil || g.records[n].isClosed {
		return err == nil, err
	}
	deadline := g.meter.Steps() + effort
	isUnlisted := func(n node) bool { return g.records[n].state == unlisted || g.records[n].state == tooFar }
	for {
		r := g.walk([]node{n}, func(node) bool { return true })
		r.close()
		if err := r.charge(); err != nil {
			return false, err
		}
		if !slices.ContainsFunc(r.members, isUnlisted) {
			for _, member := range r.members {
				g.records[member].isClosed = true
			}
			return true, g.labelValues([]node{n}, g.meter.Steps()+g.meter.Limit())
		}
		if count, err := g.listFrom(r.members, max(len(r.members), leastGrowth), deadline); count == 0 || err != nil {
			return false, err
		}
	}
}

// Known is what is known of an option. Its Entry is game.Outside if that is not in the game.
type Known struct {
	Value
	// Distance, for a loss that is one position, is the most moves that it lasts if the winner hurries.
	Distance int32
	// Stage, for a finite value of one position, can be made to fall whenever play returns to that value.
	Stage int32
	// IsExact says that Distance is the least such number.
	IsExact bool
}

// Known tells of the sum of some positions.
func (g *Graph) Known(parts ...game.Position) (Known, error) {
	var values []Value
	n := nothing
	for _, p := range parts {
		var err error
		if n, err = g.find(p); n == outside || err != nil {
			return Known{Value: Value{Entry: game.Outside}}, err
		}
		values = append(values, g.valueOf(n))
	}
	if len(parts) > 1 {
		return Known{Value: Sum(values)}, nil
	}
	r := &g.records[n]
	return Known{Value: g.valueOf(n), Distance: r.distance, Stage: r.stage, IsExact: r.isExact}, nil
}

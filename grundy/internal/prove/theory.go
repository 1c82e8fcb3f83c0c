// Package prove decides whether an automaton is the law of a game, for all its positions.
//
// The moves become formulas of package logic. A set of positions is the losing ones exactly
// if play ends, no move joins two of them, and every other position has a move to one. A
// function is the Grundy function exactly if play ends, and it gives each position the mex
// of what it gives the options. Each of these conditions says that no counterexample exists,
// and so that some automaton is empty.
//
// Nothing here trusts a table or a guess. The method is that of Mignoty, Renard, Rigo and
// Whiteland, "Automatic proofs in combinatorial game theory", who write the formulas by hand.
package prove

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// The variables of the formulas. A position has the first ones, and terms those of a relation.
const (
	// mostTerms is beyond those of any layer.
	mostTerms  = 256
	firstTrack = relation.FirstTerm + mostTerms
	// Value is the variable for a Grundy value, and smaller that for one below it.
	Value   = firstTrack
	smaller = firstTrack + 1
	// firstOption is that for the first coordinate of an option's first part. The others follow.
	firstOption = firstTrack + 2
	mostParts   = 8
	firstFresh  = firstOption + mostParts*relation.MaxCoordinates
)

// Rules is a game as the prover reads it, in no numeration yet.
type Rules struct {
	game  *game.Game
	layer *relation.Layer
	width int
	// Most bounds each coordinate, or is Unbounded. The laws are of the positions within those bounds.
	Most []int64
	// Rank falls with each move, and is not negative where there is one.
	Rank relation.Form
}

// Unbounded stands for the bound of a coordinate that has none.
const Unbounded = -1

// Read gives the rules of a game. Its error is a *relation.Obstacle.
func Read(g *game.Game) (*Rules, error) {
	if g.Whole == nil || g.AnyLength {
		return nil, &relation.Obstacle{Reason: "only the moves of the rule language can be read as formulas"}
	}
	layer, err := g.Whole.Moves()
	if err != nil {
		return nil, err
	}
	r := &Rules{game: g, layer: layer, width: g.Width}
	for _, move := range layer.Moves {
		switch {
		case move.Parts != nil && g.Misere:
			const reason = "under misère play the values of the parts of a split do not add up"
			return nil, &relation.Obstacle{Place: move.Place, Reason: reason}
		case len(move.Parts) > mostParts:
			return nil, &relation.Obstacle{Place: move.Place, Reason: fmt.Sprintf("this leaves more than %d parts", mostParts)}
		}
	}
	if slices.ContainsFunc(slices.Concat(layer.Outside...), layer.IsOpaque) || len(layer.Terms) > mostTerms {
		return nil, &relation.Obstacle{Reason: "a require is not linear"}
	}
	r.findBounds()
	return r, r.findRank()
}

// ReadPositions gives rules that have a game's positions but none of its moves, for counting by a
// formula that is not proved. Its error is a *relation.Obstacle.
func ReadPositions(g *game.Game) (*Rules, error) {
	r := &Rules{game: g, layer: &relation.Layer{}, width: g.Width, Most: slices.Repeat([]int64{Unbounded}, g.Width)}
	switch {
	case g.Width > relation.MaxCoordinates:
		return nil, &relation.Obstacle{Reason: fmt.Sprintf("it has more than %d coordinates", relation.MaxCoordinates)}
	case g.Legal == nil:
		return r, nil
	case g.Whole == nil || g.Whole.Outside == nil:
		return nil, &relation.Obstacle{Reason: "only a require of the rule language can be read as a formula"}
	}
	var err error
	r.layer, err = g.Whole.Outside()
	if err == nil && slices.ContainsFunc(slices.Concat(r.layer.Outside...), r.layer.IsOpaque) {
		err = &relation.Obstacle{Reason: "a require is not linear"}
	}
	return r, err
}

// partsOf gives those of any move.
func partsOf(move relation.Move) [][]relation.Form {
	if move.Parts != nil {
		return move.Parts
	}
	return [][]relation.Form{move.Option}
}

// Splits reports whether a move leaves several parts. Only all the values can then be proved.
func (r *Rules) Splits() bool {
	return slices.ContainsFunc(r.layer.Moves, func(move relation.Move) bool { return len(move.Parts) > 1 })
}

// Doubt names a line with a condition that is not linear, or is empty. A proof must hold whichever way that goes.
func (r *Rules) Doubt() string {
	for _, move := range r.layer.Moves {
		if move.Doubtful || slices.ContainsFunc(move.Region, r.layer.IsOpaque) {
			return move.Place
		}
	}
	if slices.ContainsFunc(slices.Concat(r.layer.Stops...), r.layer.IsOpaque) {
		return "a stop"
	}
	return ""
}

// Terms is what the moves have beside sums.
func (r *Rules) Terms() []relation.Term { return r.layer.Terms }

// A Theory is the rules in one numeration. After a failure of its algebra it is of no more use.
type Theory struct {
	*Rules
	*automaton.Algebra
	// Position has the variables of one.
	Position []int
	// Domain is the positions that the laws are of.
	Domain *logic.Predicate

	legal *logic.Predicate
	named map[string]*logic.Predicate
	// choices has the predicates of the terms that have cases. A claim that calls a claim gets what assumed says.
	choices map[*relation.Term]*logic.Predicate
	assumed *Law
	// Obstacle says what this numeration cannot express, if anything.
	Obstacle error
}

// In puts the rules into a numeration.
func (r *Rules) In(a *automaton.Algebra) *Theory {
	t := &Theory{Rules: r, Algebra: a, named: map[string]*logic.Predicate{}}
	t.choices = map[*relation.Term]*logic.Predicate{}
	for c := range r.width {
		t.Position = append(t.Position, c)
	}
	t.legal = logic.Define("legal", t.Position, logic.Not(t.anyOf(r.layer.Outside)))
	inside := []logic.Formula{t.legal.Of(t.Position...)}
	for _, bound := range r.bounds() {
		inside = append(inside, logic.AtLeastZero(bound))
	}
	if r.game.HasFirst && r.game.HasLast { // nothing has been taken before the first move
		inside = append(inside, logic.Or(logic.Zero(relation.Unknown(r.width-1)), logic.Zero(relation.Unknown(r.width-2))))
	}
	t.Domain = logic.Define("position", t.Position, logic.And(inside...))
	return t
}

func (t *Theory) refuse(reason string) {
	if t.Obstacle == nil {
		t.Obstacle = &relation.Obstacle{Reason: reason}
	}
}

// anyOf says that the position is in one of some regions, which are not opaque.
func (t *Theory) anyOf(regions []relation.Region) logic.Formula {
	var parts []logic.Formula
	for _, region := range regions {
		c := t.newClause(t.layer.Terms, t.Position...)
		c.demand(region...)
		parts = append(parts, c.formula())
	}
	return logic.Or(parts...)
}

// once makes the predicate of a name when it is first asked for.
func (t *Theory) once(name string, build func() *logic.Predicate) *logic.Predicate {
	if t.named[name] == nil {
		t.named[name] = build()
	}
	return t.named[name]
}

package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/eval"
)

// Describe gives the shape of a rule, or its relation if it has none, or if that tells more.
func Describe(game *eval.Game) shape.Shape {
	r := &recognizer{Instance: &game.Instance}
	found := r.shape(game)
	described := Relation(game)
	_, isListed := found.(shape.Vectors)
	_, isRange := found.(shape.HeapRange)
	if found == nil {
		return described
	}
	if !r.hasLongRun && !isListed && !isRange {
		return found
	}
	layer, err := described.Read(slices.Repeat([]int64{relation.Free}, game.Heaps))
	if err != nil || !all(layer.Moves, relation.Move.IsLinear) {
		return found
	}
	facts := layer.Facts(game.Heaps)
	switch {
	case r.hasLongRun: // which the shape lists one option at a time
		return described
	case isListed && !all(layer.Moves, func(move relation.Move) bool { return isRunDown(move, facts) }):
		return described
	case isRange && (game.Game.Misere || len(layer.Moves) > 1): // its kernel needs normal play, and ends that never fall
		return described
	case isRange && all(layer.Moves, func(move relation.Move) bool { return takesLittle(move, facts) }):
		return described // from which a period can be proved
	}
	return found
}

// isRunDown reports whether a move is no cone, and raises no heap.
func isRunDown(move relation.Move, facts relation.Region) bool {
	for c, option := range move.Option {
		if !facts.And(move.Region...).Implies(relation.Unknown(c).Minus(option)) {
			return false
		}
	}
	return !move.IsCone()
}

// takesLittle reports whether there is a bound on what a move takes from the one heap.
func takesLittle(move relation.Move, facts relation.Region) bool {
	_, bounded := facts.And(move.Region...).Most(relation.Unknown(0).Minus(move.Option[0]))
	return bounded
}

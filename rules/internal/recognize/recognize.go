// Package recognize sees the shape of a rule's moves, whatever way they are written.
//
// It reads expressions as linear forms, and clauses as constraints on them. If
// every constraint on the position only says that no heap goes below 0, the moves
// take the same vectors everywhere, and listing them once, at the largest position
// there is, gives a subtraction set or rays. Moves whose parts add up to the heap
// less a constant spell a take-and-break code. One span of options is a range of
// heaps, or is bounded by the last take.
//
// Any other rule is a relation, which is read when a kernel asks for it. The reader
// splits an expression into cases, in each of which it is linear, and writes out
// the members of a small set. A move that is not linear may still have one of the
// shapes above, once its guards are set apart.
//
// A shape is a promise, so whatever is in doubt has none.
package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
)

// A recognizer looks at one game.
type recognizer struct {
	*ir.Instance
	// machine evaluates what the parameters decide, and serves the shape's functions.
	machine *eval.Machine
	// hasLongRun says that the shape lists, one by one, the many options of a run.
	hasLongRun bool
	// known is nil, unless a layer of a relation is being read.
	known *knownCoordinates
}

// Shape describes the moves after the first, or is nil.
func Shape(game *eval.Game) shape.Shape { return (&recognizer{Instance: &game.Instance}).shape(game) }

func (r *recognizer) shape(game *eval.Game) shape.Shape {
	if game.Requires != nil || game.Width > game.Heaps {
		return nil
	}
	r.machine = game.ShapeMachine()
	r.machine.Begin(nil)
	var opening, later []*ir.Move
	for _, move := range r.Moves {
		if move.Line.First {
			opening = append(opening, move)
		} else {
			later = append(later, move)
		}
	}
	switch {
	case r.HasLast:
		return r.lastTake(opening, later)
	case r.Stops == nil && all(later, r.isInvariant):
		return r.subtraction(later)
	case r.Heaps > 1:
		return nil
	}
	code, ok := r.takeAndBreak(later)
	if ok && r.Stops == nil {
		return code
	}
	if len(later) == 1 && r.spansHeaps(later[0]) {
		return r.heapRange(later[0])
	}
	return nil
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

func isUnit(k int64) bool { return k == 1 || k == -1 }

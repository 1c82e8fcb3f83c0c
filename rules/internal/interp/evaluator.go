package interp

import (
	"errors"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
)

// evaluatorBytes is the most memory that an Evaluator takes for one list.
const evaluatorBytes = 4 << 20

// An Evaluator works out single expressions of a rule, apart from any game and
// any computation. Each has its own limit, and a fault in one does not touch the next.
type Evaluator struct {
	walker *walker
}

// NewEvaluator makes an evaluator with these values of the parameters.
func NewEvaluator(rule *ir.Rule, binding ir.Binding) *Evaluator {
	tooLarge := errors.New("a list is too large")
	spend := func(_, bytes int64) error {
		if bytes > evaluatorBytes {
			return tooLarge
		}
		return nil
	}
	return &Evaluator{walker: newWalker(rule, binding, &effort.Account{Spend: spend})}
}

// Place sets the coordinates.
func (e *Evaluator) Place(p []int64) {
	copy(e.walker.vars, p)
	clear(e.walker.here)
}

// Assign sets the variable in a slot.
func (e *Evaluator) Assign(slot int, x int64) { e.walker.vars[slot] = x }

// Value works out a number or a set, unless that has a fault or takes much more
// than limit steps. Either way it gives the steps that were counted.
func (e *Evaluator) Value(n *ir.Node, limit int64) (value ir.Value, steps int64, ok bool) {
	w := e.walker
	w.Reset()
	ok = w.Probe(limit, func() { value = w.value(n) })
	return value, w.Steps, ok
}

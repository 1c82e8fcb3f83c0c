// Package threshold finds what a rule holds in store beyond the positions that
// have been tested: a constant, a guard or a move that they never met.
//
// Each move line, stop and require is read in two ways. First its constants are
// worked out, and one counts as met if the tested heaps reach twice its size.
// Small constants can hide a large one, as in bitlen(n) > 40. So a statement
// whose constants are all met is then tried on a sample of the tested positions,
// and on a ladder of far ones. What it does only far out is reported.
//
// The second way is a search with a fixed seed and a fixed effort. It can miss a
// guard that holds at a few scattered positions.
package threshold

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/interp"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A finder examines one game for one size of table.
type finder struct {
	*ir.Instance
	evaluator *interp.Evaluator
	tested    int64
	// constantSteps is what is left for working out constants.
	constantSteps int64
}

// Find is [grundy.Game.Thresholds] for the game that a binding made.
func Find(game *ir.Instance, binding ir.Binding, tested int64) []grundy.Threshold {
	if tested == math.MaxInt64 {
		return nil
	}
	f := &finder{
		Instance:      game,
		evaluator:     interp.NewEvaluator(game.Rule, withValues(game, binding)),
		tested:        max(tested, 0),
		constantSteps: allConstantSteps,
	}
	var found []grundy.Threshold
	var subjects []subject
	for _, line := range f.Lines {
		if line.Verb == syntax.Octal {
			found = append(found, f.longCode(line)...)
			continue
		}
		constants := f.constantsOf(line.Written)
		found = append(found, constants.unmet...)
		for _, move := range line.Moves {
			if constants.unmet == nil && !isFixed(move) {
				subjects = append(subjects, subject{move: move, constants: constants.met})
			}
		}
	}
	for _, n := range slices.Concat(f.Stops, f.Requires, f.States) {
		constants := f.constantsOf(n)
		found = append(found, constants.unmet...)
		if constants.unmet == nil && n.ReadsPosition {
			subjects = append(subjects, subject{condition: n, constants: constants.met})
		}
	}
	found = append(found, f.tryAll(subjects)...)
	return inOrder(found)
}

// withValues adds to a binding the parameters that the game has worked out already.
func withValues(game *ir.Instance, binding ir.Binding) ir.Binding {
	params := make([]*ir.Value, len(game.Values))
	for _, f := range game.BindOrder {
		_, replaced := binding.Replaces(f)
		if replaced || f.IsBound() {
			params[f.Index] = &game.Values[f.Index]
		}
	}
	return ir.Binding{Params: params}
}

// isFixed reports whether a move is made of constants alone, so that trying it would show nothing more.
func isFixed(move *ir.Move) bool {
	hasVariable := slices.ContainsFunc(move.Clauses, func(c ir.Clause) bool { return c.Name != nil })
	return move.Verb != syntax.Split && !move.ReadsPosition() && !hasVariable
}

// inOrder sorts thresholds, and keeps the first of those with one name.
func inOrder(found []grundy.Threshold) []grundy.Threshold {
	slices.SortStableFunc(found, func(a, b grundy.Threshold) int { return cmp.Compare(a.From, b.From) })
	var distinct []grundy.Threshold
	named := map[string]bool{}
	for _, t := range found {
		if !named[t.What] {
			distinct = append(distinct, t)
		}
		named[t.What] = true
	}
	return distinct
}

// threshold makes one that lies beyond the tested heaps.
func (f *finder) threshold(from int64, what string) grundy.Threshold {
	return grundy.Threshold{From: max(from, f.tested+1), What: what}
}

// placed adds to a phrase the place of an expression.
func (f *finder) placed(phrase string, n *ir.Node) string {
	return fmt.Sprintf("%s (%s)", phrase, f.Source.Place(n.Start()))
}

// maxQuoted is the most characters of an expression that a name quotes.
const maxQuoted = 48

func shortened(text string) string {
	characters := []rune(text)
	if len(characters) <= maxQuoted {
		return text
	}
	return string(characters[:maxQuoted]) + "…"
}

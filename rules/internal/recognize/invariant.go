package recognize

import (
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// isInvariant reports whether a move takes the same vectors from every
// position, as far as they can be taken. Its bounds may mention the position
// only to say what is true anyway: that no coordinate goes below 0.
func (r *recognizer) isInvariant(move *ir.Move) bool {
	if move.Verb != syntax.Take && move.Verb != syntax.Move {
		return false
	}
	if move.Verb == syntax.Take && !move.ReadsPosition() {
		return true
	}
	a := r.newAlgebra()
	a.speller = r.NewSpeller()
	a.countWhatIsTaken(move)
	taken := a.taken(move)
	for _, clause := range move.Clauses {
		demands, _ := a.constraints(clause)
		for _, demand := range demands {
			a.require(!a.readsPosition(demand.form) || a.followsFromTaking(move, demand, taken))
		}
	}
	for _, except := range move.Except {
		a.require(move.Verb == syntax.Take && a.isFree(except))
	}
	return !a.failed && !slices.ContainsFunc(taken, a.readsPosition)
}

// countWhatIsTaken changes each variable that counts what is left of a heap, as
// in move k for k in 0..n-1, to one that counts what is taken.
func (a *algebra) countWhatIsTaken(move *ir.Move) {
	for c := range move.Entries {
		amount := a.taken(move)[c]
		for _, clause := range move.Clauses {
			sign := amount.terms[clause.Slot]
			_, changed := a.vars[clause.Slot]
			if clause.IsFor() && amount.terms[c] != 0 && isUnit(sign) && !changed {
				a.vars[clause.Slot] = a.plus(unit(clause.Slot), -sign*amount.terms[c], unit(c))
				break
			}
		}
	}
}

// followsFromTaking reports whether a constraint holds wherever some coordinate has so much to take.
func (a *algebra) followsFromTaking(move *ir.Move, demand constraint, taken []form) bool {
	for c, amount := range taken {
		rest := a.minus(unit(c), amount)
		slack := a.minus(demand.form, rest)
		// A term may give way to a bound below it: k·k ≤ n implies k ≤ n.
		for i, term := range a.named {
			slot := firstNamedSlot + i
			for _, clause := range move.Clauses {
				b, ok := a.lowerBound(term, clause)
				if ok && slack.terms[slot] > 0 {
					needed := min(b.times, max(-slack.terms[clause.Slot], 0))
					slack = a.plus(a.minus(slack, unit(slot)), needed, unit(clause.Slot))
				}
			}
		}
		if slack.isFixed() && slack.constant >= 0 && !demand.nonZero {
			return true
		}
	}
	return false
}

// shrinksHeap reports whether a move of one heap surely makes it smaller.
func (r *recognizer) shrinksHeap(move *ir.Move) bool {
	if move.Demand == ir.Positive {
		return true
	}
	item := move.Entries[0].Plain()
	if !item.Is(op.Subtract) || item.Args[0].Form != ir.Coordinate {
		return false
	}
	a := r.newAlgebra()
	return slices.ContainsFunc(move.Clauses, func(clause ir.Clause) bool {
		b, ok := a.lowerBound(item.Args[1], clause)
		return ok && b.least > 0
	})
}

package grundy

import (
	"context"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/plan"
	"github.com/sprague/sprague/grundy/internal/quotient"
)

// mostSearchedSum is beyond any wild sum whose value a search finds.
const mostSearchedSum = 1 << 13

// suitsQuotient reports whether the sum is of the heaps of one misère game, and its options are sums too.
func (s *sum) suitsQuotient() bool {
	first := s.terms[0]
	isOther := func(t term) bool { return t.computation != first.computation }
	return first.planner.SuitsQuotient() && !slices.ContainsFunc(s.terms, isOther) &&
		(len(s.terms) > 1 || first.planner.SplitsEarly())
}

func (s *sum) solveWithQuotient(ctx context.Context) error {
	var size int64
	for _, t := range s.terms {
		size += min(t.position[0], math.MaxInt64-size)
	}
	isBrief := true
	search := func() error {
		if !isBrief {
			return s.solveByParts(ctx)
		}
		err := s.solveMisere()
		if err == nil && s.solution.Question.MaxMoves > 0 && !s.solution.Complete {
			return &LimitError{Reason: "the moves were not all listed"}
		}
		return err
	}
	return s.terms[0].planner.BeforeSearch(size, search, func() (bool, error) {
		isBrief = false
		*s.solution = Solution{Question: s.solution.Question, Remoteness: Unknown, Parts: s.solution.Parts}
		return s.solveByQuotient(size)
	})
}

// solveByQuotient reports false if no quotient reaches the heaps.
func (s *sum) solveByQuotient(size int64) (bool, error) {
	planner := s.terms[0].planner
	var largest int64
	for _, t := range s.terms {
		largest = max(largest, t.position[0])
	}
	q, err := planner.QuotientFor(largest, 0, s.solver.fullEffort())
	if q == nil {
		return false, err
	}
	// A quotient gives outcomes. Values take a larger one, or else the search.
	valued, err := planner.QuotientWithValues(largest, s.solver.fullEffort()/plan.ValuesShare, s.takeValues)
	if err != nil {
		return false, err
	}
	if valued == nil {
		s.takeValues(planner.RichestQuotient(largest))
	}
	if s.solution.Grundy == Unknown && size < s.solver.leastUnsearched && planner.MaySearch(largest) {
		question := s.solution.Question
		s.solution.Question.MaxMoves = 0 // as the quotient lists them sooner
		err := s.solver.meter.Within(s.solver.fullEffort()/3*2, s.solveMisere)
		s.solution.Question = question
		if meter.IsLimit(err) {
			s.solver.leastUnsearched = size
			s.takeValues(planner.RichestQuotient(largest))
		} else if err != nil {
			return false, err
		}
	}
	return true, s.listMovesIn(q)
}

// takeValues puts in the solution what a quotient tells, and reports whether that is all the values.
func (s *sum) takeValues(q *quotient.Heaps) (isComplete bool) {
	isComplete = true
	valueOf := func(class quotient.Class, heap int64) Value {
		value, isKnown := q.Value(class)
		if !isKnown {
			value = Unknown
			isComplete = false
		}
		basis, method := plan.QuotientMethod(q, heap)
		return valueOf(value, Basis(basis), method)
	}
	total := quotient.Identity
	for i, t := range s.terms {
		class, _ := q.ClassOf(t.position[0])
		total = q.Times(total, class)
		s.solution.Parts[i] = valueOf(class, t.position[0])
	}
	s.solution.Value = valueOf(total, 0)
	if len(s.terms) == 1 {
		s.solution.Value = s.solution.Parts[0]
	}
	return isComplete
}

func (s *sum) listMovesIn(q *quotient.Heaps) error {
	// A monoid has no division, so the rest of the sum is the parts before one, times those after it.
	rests := make([]quotient.Class, len(s.terms))
	before, after := quotient.Identity, quotient.Identity
	for i, t := range s.terms {
		rests[i] = before
		class, _ := q.ClassOf(t.position[0])
		before = q.Times(before, class)
	}
	for i, t := range slices.Backward(s.terms) {
		rests[i] = q.Times(rests[i], after)
		class, _ := q.ClassOf(t.position[0])
		after = q.Times(after, class)
	}
	return s.listMoves(func(i int, finder *moves.Finder, picker *moves.Picker) error {
		wins := func(parts []game.Position) (bool, error) {
			total := rests[i]
			for _, p := range parts {
				if !q.Reaches(p[0]) { // so it is above the heap, and not in the game
					return false, nil
				}
				class, inside := q.ClassOf(p[0])
				if !inside {
					return false, nil
				}
				total = q.Times(total, class)
			}
			return q.Loses(total), nil
		}
		return finder.Find(s.terms[i].position, moves.Judge{Wins: wins, Period: q.Period}, picker)
	})
}

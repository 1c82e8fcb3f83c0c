package grundy

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// mostFormulaOptions is how many options of a sum a claim or a guess may be asked
// about, which takes a second or so.
const mostFormulaOptions = 2_000_000

// A moveFinder gives a picker the winning moves of one part.
type moveFinder func(part int, finder *moves.Finder, picker *moves.Picker) error

// listMoves gathers the winning moves of all the parts. Where that is too much
// work, it leaves the list incomplete.
func (s *sum) listMoves(find moveFinder) error {
	solution := s.solution
	if solution.Question.MaxMoves <= 0 {
		return nil
	}
	solution.Moves = []Move{}
	solution.Complete = true
	if solution.Losing {
		return nil
	}
	m := s.solver.meter
	finder := &moves.Finder{Meter: m, Allowance: mostFormulaOptions}
	deadline := m.Steps() + plan.FullEffort(m)
	for i, t := range s.terms {
		picker := moves.NewPicker(t.rules, solution.Question.MaxMoves)
		err := m.Within(deadline-m.Steps(), func() error { return find(i, finder, picker) })
		if errors.Is(err, moves.ErrUnlisted) || meter.IsLimit(err) {
			solution.Complete = false
			continue
		}
		if err != nil {
			return err
		}
		found, all := picker.Moves()
		solution.Complete = solution.Complete && all
		for _, to := range found {
			from := Position(t.rules.Shown(t.position))
			solution.Moves = append(solution.Moves, Move{Part: i, From: from, To: exportAll(to)})
		}
	}
	if len(solution.Moves) == 0 && !solution.Complete {
		solution.Moves = nil
	}
	return nil
}

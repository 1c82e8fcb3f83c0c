package grundy

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// This file solves what does not add up by xor: misère sums, and remoteness.

// solveMisere uses genus theory if every part is tame, and else searches.
func (s *sum) solveMisere() error {
	err := s.solveTame()
	if errors.Is(err, misere.ErrWild) {
		return s.solveWild()
	}
	return err
}

func valueOf(value int64, basis Basis, method string) Value {
	return Value{Losing: value == 0, Grundy: value, Basis: basis, Method: method}
}

func (s *sum) solveTame() error {
	sources := make([]*plan.Genera, len(s.terms))
	genera := make([]misere.Genus, len(s.terms))
	var total misere.TameSum
	for i, t := range s.terms {
		source, err := t.planner.Genera(t.position)
		if err != nil {
			return err
		}
		genus, _, err := source.Of(t.position)
		if err != nil {
			return err
		}
		sources[i] = source
		genera[i] = genus
		total.Add(genus)
		s.solution.Parts[i] = valueOf(genus.Misere(), Basis(source.Basis), source.Method)
	}
	s.solution.Value = valueOf(total.Genus().Misere(), Computed, "genus theory, as every part is tame")
	return s.listMoves(func(i int, finder *moves.Finder, picker *moves.Picker) error {
		rest := total.Without(genera[i])
		if sources[i].MovesTo != nil { // the rest loses beside the Nim heap of its misère value
			return sources[i].MovesTo(s.terms[i].position, rest.Misere(), picker.Yield)
		}
		wins := func(parts []game.Position) (bool, error) { return losesBeside(rest, sources[i], parts) }
		return finder.Find(s.terms[i].position, moves.Judge{Wins: wins}, picker)
	})
}

// losesBeside reports whether an option is in the game, and loses beside the rest.
func losesBeside(rest misere.Genus, source *plan.Genera, parts []game.Position) (bool, error) {
	for _, p := range parts {
		genus, inside, err := source.Of(p)
		if err != nil || !inside {
			return false, err
		}
		rest = rest.Plus(genus)
	}
	return rest.Misere() == 0, nil
}

// forms numbers the terms in the solver's one table of forms.
func (s *sum) forms() ([]int64, error) {
	if s.solver.forms == nil {
		s.solver.forms = misere.NewForms(s.solver.meter)
	}
	numbers := make([]int64, len(s.terms))
	for i, t := range s.terms {
		search := t.planner.Search()
		search.UseForms(s.solver.forms)
		form, err := search.Form(t.position)
		if err != nil {
			return nil, err
		}
		numbers[i] = form
	}
	return numbers, nil
}

func (s *sum) solveWild() error {
	var forms []int64
	err := s.solver.meter.Within(s.solver.meter.Limit(), func() (err error) {
		if forms, err = s.forms(); err != nil {
			return err
		}
		return s.searchValues(forms)
	})
	if err != nil {
		return plan.Explain(err, "a misère sum that is not tame must be searched whole")
	}
	return s.listMoves(func(i int, finder *moves.Finder, picker *moves.Picker) error {
		wins := func(parts []game.Position) (bool, error) {
			after := slices.Concat(forms[:i], forms[i+1:])
			for _, p := range parts {
				form, err := s.terms[i].planner.Search().Form(p)
				if err != nil || form == Outside {
					return false, err
				}
				after = append(after, form)
			}
			value, err := s.solver.forms.Value(after...)
			return value == 0, err
		}
		return finder.Find(s.terms[i].position, moves.Judge{Wins: wins}, picker)
	})
}

// searchValues finds the misère value of each part, and of their sum.
func (s *sum) searchValues(forms []int64) error {
	for i, form := range forms {
		value, err := s.solver.forms.Value(form)
		if err != nil {
			return err
		}
		s.solution.Parts[i] = valueOf(value, Computed, exhaustive.PlainMethod)
	}
	value, err := s.solver.forms.Value(forms...)
	s.solution.Value = valueOf(value, Computed, "a search of the whole sum")
	return err
}

func (s *sum) remoteness() (remoteness int64, err error) {
	m := s.solver.meter
	if len(s.terms) == 1 {
		remoteness, err = s.terms[0].remoteness()
	} else {
		err = m.Within(m.Limit(), func() error {
			forms, err := s.forms()
			if err != nil {
				return err
			}
			remoteness, err = s.solver.forms.Remoteness(s.terms[0].game.Misere, forms...)
			return err
		})
	}
	return remoteness, plan.Explain(err, "remoteness needs a search of the whole game")
}

func (t term) remoteness() (int64, error) {
	source, err := t.planner.Certain(t.position, game.Remoteness, plan.FullEffort(t.meter))
	if err != nil {
		return 0, err
	}
	return source.At(t.position)
}

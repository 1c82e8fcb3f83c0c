package logic

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Automaton has a track for each parameter. It means nothing if the algebra has failed.
func (p *Predicate) Automaton(a *automaton.Algebra) *automaton.DFA {
	if p.dfa != nil {
		return p.dfa
	}
	d := Evaluate(a, *p.Body)
	if !slices.Equal(d.Tracks, p.Parameters) {
		d = a.And(d, a.All(p.Parameters))
	}
	if a.Err == nil {
		p.dfa = d
	}
	return d
}

// Evaluate gives the automaton of the tuples at which a formula holds. It may lack
// the track of a free variable that makes no difference.
func Evaluate(a *automaton.Algebra, f Formula) *automaton.DFA {
	if a.Err != nil {
		return automaton.Truth(false)
	}
	switch f.Kind {
	case IsAtLeastZero, IsZero:
		return linear(a, f.Form, f.Kind == IsZero)
	case Calls:
		return a.Rename(f.Predicate.Automaton(a), f.Variables)
	case AllOf:
		return conjoin(a, factors(a, f))
	case AnyOf:
		d := automaton.Truth(false)
		for _, part := range f.Parts {
			d = a.Or(d, Evaluate(a, part))
		}
		return d
	case Negates:
		return a.Not(Evaluate(a, f.Parts[0]))
	}
	return eliminate(a, f.Variables, factors(a, f.Parts[0]))
}

func linear(a *automaton.Algebra, f relation.Form, isEquation bool) *automaton.DFA {
	var tracks []int
	var multiples []int64
	for u, multiple := range f.Unknowns() {
		tracks = append(tracks, u)
		multiples = append(multiples, multiple)
	}
	if !f.IsModest() {
		a.Err = &meter.LimitError{Reason: "a number in the rule is too large for an automaton"}
	}
	return a.Linear(tracks, multiples, f.Constant, isEquation)
}

func factors(a *automaton.Algebra, f Formula) []*automaton.DFA {
	if f.Kind != AllOf {
		return []*automaton.DFA{Evaluate(a, f)}
	}
	var all []*automaton.DFA
	for _, part := range f.Parts {
		d := Evaluate(a, part)
		if d.IsEmpty() {
			return []*automaton.DFA{automaton.Truth(false)}
		}
		all = append(all, d)
	}
	return all
}

// conjoin starts with the factors that have the most tracks, which the others then only narrow.
func conjoin(a *automaton.Algebra, all []*automaton.DFA) *automaton.DFA {
	if len(all) == 0 {
		return automaton.Truth(true)
	}
	slices.SortStableFunc(all, func(d, e *automaton.DFA) int { return len(e.Tracks) - len(d.Tracks) })
	d := all[0]
	for _, factor := range all[1:] {
		d = a.And(d, factor)
	}
	return d
}

func eliminate(a *automaton.Algebra, variables []int, all []*automaton.DFA) *automaton.DFA {
	variables = slices.Clone(variables)
	for len(variables) > 0 {
		variable := slices.MinFunc(variables, func(u, v int) int {
			return cmp.Compare(len(neighbours(all, u)), len(neighbours(all, v)))
		})
		variables = slices.DeleteFunc(variables, func(u int) bool { return u == variable })
		var with, without []*automaton.DFA
		for _, d := range all {
			if slices.Contains(d.Tracks, variable) {
				with = append(with, d)
			} else {
				without = append(without, d)
			}
		}
		all = append(without, a.Exists(conjoin(a, with), variable))
	}
	return conjoin(a, all)
}

// neighbours is the tracks of the factors that have a variable.
func neighbours(all []*automaton.DFA, variable int) (tracks []int) {
	for _, d := range all {
		if slices.Contains(d.Tracks, variable) {
			tracks = automaton.Union(tracks, d.Tracks)
		}
	}
	return tracks
}

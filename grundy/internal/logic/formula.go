// Package logic states and decides formulas of the first-order logic of addition, with some
// sets that are given by automata. Every variable stands for a natural number.
//
// A formula becomes an automaton from the inside out. Under a quantifier it is kept as
// a list of factors, and the variable with the fewest neighbours is projected away first.
package logic

import (
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Kind is what a formula is.
type Kind int

// The kinds, with the fields that each uses.
const (
	IsAtLeastZero Kind = iota // Form
	IsZero                    // Form
	Calls                     // Predicate, Variables
	AllOf                     // Parts; true if there are none
	AnyOf                     // Parts; false if there are none
	Negates                   // one of Parts
	Quantifies                // Variables, one of Parts: there are such numbers
)

// A Formula has the unknowns of its forms as variables.
type Formula struct {
	Kind      Kind
	Form      relation.Form
	Predicate *Predicate
	Variables []int
	Parts     []Formula
}

// A Predicate is a set of tuples, in one numeration.
type Predicate struct {
	// Name has only small letters and digits, and is no other predicate's.
	Name string
	// Parameters ascend. They are the variables that Body may have free.
	Parameters []int
	// Body is nil for one that its automaton defines.
	Body *Formula

	dfa *automaton.DFA // whose tracks are the parameters; nil until it is needed
}

// Given is the predicate of an automaton.
func Given(name string, d *automaton.DFA) *Predicate {
	return &Predicate{Name: name, Parameters: d.Tracks, dfa: d}
}

// Define is the predicate of a formula.
func Define(name string, parameters []int, body Formula) *Predicate {
	return &Predicate{Name: name, Parameters: parameters, Body: &body}
}

// Of says that the predicate holds of some variables.
func (p *Predicate) Of(variables ...int) Formula {
	return Formula{Kind: Calls, Predicate: p, Variables: variables}
}

// AtLeastZero says that of a form, which must not have overflowed.
func AtLeastZero(f relation.Form) Formula { return Formula{Kind: IsAtLeastZero, Form: f} }

// Zero says that of such a form.
func Zero(f relation.Form) Formula { return Formula{Kind: IsZero, Form: f} }

// And says that all hold.
func And(parts ...Formula) Formula { return join(AllOf, parts) }

// Or says that one holds.
func Or(parts ...Formula) Formula { return join(AnyOf, parts) }

func join(kind Kind, parts []Formula) Formula {
	joined := Formula{Kind: kind}
	for _, part := range parts {
		if part.Kind == kind {
			joined.Parts = append(joined.Parts, part.Parts...)
		} else {
			joined.Parts = append(joined.Parts, part)
		}
	}
	if len(joined.Parts) == 1 {
		return joined.Parts[0]
	}
	return joined
}

// Not says that a formula does not hold.
func Not(f Formula) Formula {
	switch {
	case f.Kind == AllOf && len(f.Parts) == 0:
		return Or()
	case f.Kind == AnyOf && len(f.Parts) == 0:
		return And()
	}
	return Formula{Kind: Negates, Parts: []Formula{f}}
}

// Exists says that all of some formulas hold, for some values of the variables.
func Exists(variables []int, parts ...Formula) Formula {
	if len(variables) == 0 {
		return And(parts...)
	}
	return Formula{Kind: Quantifies, Variables: variables, Parts: []Formula{And(parts...)}}
}

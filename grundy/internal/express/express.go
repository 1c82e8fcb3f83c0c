// Package express says in the logic of addition what a law of package law says, so that it can be
// compared with a proved automaton. A proof of such a law trusts this package.
//
// An expression becomes a linear form. Each part of it that is not linear is one more variable, with a
// formula that gives it at most one value. Where an operand is negative or an index lies outside its
// table it gets none, so the law has no entry there, and is equal to nothing. The numbers have no bound.
package express

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// ErrUnsaid is wrapped by the error for a law that cannot be said in a numeration.
var ErrUnsaid = errors.New("the law cannot be said in this numeration")

// A translator is for one function. Its first variables are the arguments, and then the entry.
type translator struct {
	*automaton.Algebra
	arguments []int
	// truth is nil, or the graph that stands for the function where it calls itself.
	truth *logic.Predicate
	// counts is the period of the function in a count of digits, if it has one.
	counts law.Repeat
	// isBounded says that the graph need only be right for numbers within 64 bits.
	isBounded bool

	variables   int
	definitions map[int]logic.Formula
	terms       map[*formula.Expr]term
	above       *logic.Predicate // nil until it is needed
	refusal     error
}

// A term is the value of an expression.
type term struct {
	form relation.Form
	// needs has the variables that must be defined for it to have one.
	needs []int
}

// Graph holds of so many arguments and the entry that a law gives them.
//
// A law that calls itself needs the graph of the true entries, which then stands for each call whose
// arguments have a smaller sum. If the result is that graph again, so is the law's, by induction.
func Graph(a *automaton.Algebra, l law.Law, arguments int, truth *logic.Predicate) (*logic.Predicate, error) {
	t := newTranslator(a, arguments)
	t.truth = truth
	if feature, ok := l.(law.PeriodicInFeature); ok && feature.Entries.Saltus == 0 {
		t.counts = law.Repeat{Period: feature.Entries.Period, Preperiod: feature.Entries.Preperiod}
	}
	f := l.Func()
	if _, err := f.Compile(); err != nil {
		return nil, err
	}
	body := t.cases(f)
	if gaps := gapsOf(l); gaps != nil {
		entry := relation.Unknown(arguments)
		body = logic.And(body, logic.Exists([]int{arguments}, t.cases(gaps.Func()), logic.Zero(entry)))
	}
	return logic.Define("law", variablesBelow(arguments+1), body), cmp.Or(a.Err, t.refusal)
}

// gapsOf is nil, or is not 0 where a law reads an entry that stands for many positions, and says that they are not
// in the game. Its formula gives those 0, but its words do not, so it has no entry for one that is in the game.
func gapsOf(l law.Law) law.Law {
	marks := func(entries []int64) []int64 {
		marks := make([]int64, len(entries))
		for i, entry := range entries {
			if entry == law.Outside {
				marks[i] = 1
			}
		}
		return marks
	}
	switch l := l.(type) {
	case law.DoublyPeriodic:
		if slices.Contains(l.Table, law.Outside) {
			l.Table = marks(l.Table)
			return l
		}
	case law.PeriodicInFeature:
		if slices.Contains(l.Entries.Terms, law.Outside) {
			l.Entries.Terms = marks(l.Entries.Terms)
			l.Entries.Saltus = 0
			l.Origin.Entries = marks(l.Origin.Entries)
			return l
		}
	}
	return nil
}

func newTranslator(a *automaton.Algebra, arguments int) *translator {
	return &translator{
		Algebra:     a,
		arguments:   variablesBelow(arguments),
		variables:   arguments + 1,
		definitions: map[int]logic.Formula{},
		terms:       map[*formula.Expr]term{},
	}
}

func variablesBelow(count int) []int {
	variables := make([]int, count)
	for i := range variables {
		variables[i] = i
	}
	return variables
}

// refuse gives a formula that never holds.
func (t *translator) refuse(reason string) logic.Formula {
	if t.refusal == nil {
		t.refusal = fmt.Errorf("%w: %s", ErrUnsaid, reason)
	}
	return logic.Or()
}

func (t *translator) fresh() int {
	t.variables++
	return t.variables - 1
}

func equal(f, g relation.Form) logic.Formula { return logic.Zero(f.Minus(g)) }

func less(f, g relation.Form) logic.Formula { return logic.AtLeastZero(f.Minus(g).Not()) }

// cases says that the entry is that of the first case that holds.
func (t *translator) cases(f formula.Func) logic.Formula {
	result := t.term(f[0].Then)
	isEntry := t.say(equal(result.form, relation.Unknown(len(t.arguments))), result.needs)
	if f[0].If == nil {
		return isEntry
	}
	holds, fails := t.test(f[0].If)
	return logic.Or(logic.And(holds, isEntry), logic.And(fails, t.cases(f[1:])))
}

// say says that some variables are defined, and that a formula then holds.
func (t *translator) say(f logic.Formula, needs []int) logic.Formula {
	parts := []logic.Formula{f}
	for _, variable := range needs {
		parts = append(parts, t.definitions[variable])
	}
	return logic.Exists(needs, parts...)
}

// test gives where a condition holds and where it fails. It does neither where an operand has no value.
func (t *translator) test(e *formula.Expr) (holds, fails logic.Formula) {
	if !slices.Contains([]string{"and", "==", "!=", "<", "<="}, e.Op) {
		return t.refuse(e.Op + " is not a condition"), logic.Or()
	}
	if e.Op == "and" {
		first, notFirst := t.test(e.Args[0])
		second, notSecond := t.test(e.Args[1])
		first = logic.Define("", t.arguments, first).Of(t.arguments...) // to be decided once
		return logic.And(first, second), logic.Or(notFirst, logic.And(first, notSecond))
	}
	x, needs := t.operands(e)
	comparison := equal(x[0], x[1])
	switch e.Op {
	case "!=":
		comparison = logic.Not(comparison)
	case "<":
		comparison = less(x[0], x[1])
	case "<=":
		comparison = less(x[0], x[1].Shift(1))
	}
	return t.say(comparison, needs), t.say(logic.Not(comparison), needs)
}

func (t *translator) operands(e *formula.Expr) (forms []relation.Form, needs []int) {
	for _, arg := range e.Args {
		operand := t.term(arg)
		forms = append(forms, operand.form)
		needs = automaton.Union(needs, operand.needs)
	}
	return forms, needs
}

func (t *translator) term(e *formula.Expr) term {
	if known, ok := t.terms[e]; ok {
		return known
	}
	x, needs := t.operands(e)
	form, isLinear := t.linear(e, x)
	if !isLinear {
		own := t.fresh()
		definition, least := t.definition(e, x, relation.Unknown(own))
		parameters := []int{own}
		for _, operand := range x {
			for variable := range operand.Unknowns() {
				parameters = append(parameters, variable)
			}
		}
		if e.Op == "self" {
			parameters = append(parameters, t.arguments...)
		}
		parameters = automaton.Union(parameters, nil)
		t.definitions[own] = logic.Define("", parameters, definition).Of(parameters...)
		form = relation.Unknown(own).Shift(least)
		needs = append(needs, own)
	}
	t.terms[e] = term{form: form, needs: needs}
	return t.terms[e]
}

// linear is the form of an expression whose operands have some forms, if it has one.
func (t *translator) linear(e *formula.Expr, x []relation.Form) (relation.Form, bool) {
	switch {
	case e.Op == "number":
		return relation.Constant(e.Value), true
	case e.Op == "argument" && e.Value < int64(len(t.arguments)):
		return relation.Unknown(int(e.Value)), true
	case e.Op == "+":
		return x[0].Plus(1, x[1]), true
	case e.Op == "-":
		return x[0].Minus(x[1]), true
	case e.Op == "*" && x[0].IsConstant():
		return x[1].Times(x[0].Constant), true
	case e.Op == "*" && x[1].IsConstant():
		return x[0].Times(x[1].Constant), true
	}
	return relation.Form{}, false
}

// call says that some forms are natural numbers, of which a predicate holds.
func (t *translator) call(p *logic.Predicate, forms ...relation.Form) logic.Formula {
	var variables, bound []int
	var parts []logic.Formula
	for _, f := range forms {
		variable, isPlain := variableOf(f)
		if !isPlain {
			variable = t.fresh()
			bound = append(bound, variable)
			parts = append(parts, equal(relation.Unknown(variable), f))
		}
		variables = append(variables, variable)
	}
	return logic.Exists(bound, append(parts, p.Of(variables...))...)
}

func variableOf(f relation.Form) (int, bool) {
	for variable := range f.Unknowns() {
		if f.Equal(relation.Unknown(variable)) {
			return variable, true
		}
	}
	return 0, false
}

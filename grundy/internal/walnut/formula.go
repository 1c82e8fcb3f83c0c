package walnut

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// unused is a name that is none of some others: the one that is wanted, or else that with a number.
func unused[Key comparable](wanted string, names map[Key]string) string {
	taken := slices.Collect(maps.Values(names))
	name := wanted
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprint(wanted, number)
	}
	return name
}

// nameVariables keeps the rule's names where Walnut can read them. Some capitals are its quantifiers.
func (e *export) nameVariables() {
	readable := regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	e.variables = map[int]string{}
	for i, variable := range e.Main.Parameters {
		if readable.MatchString(e.Tracks[i]) {
			e.variables[variable] = unused(e.Tracks[i], e.variables)
		}
	}
	for _, variable := range e.Law.Position {
		if e.variables[variable] == "" {
			e.variables[variable] = unused("x", e.variables)
		}
	}
	if e.variables[prove.Value] == "" {
		e.variables[prove.Value] = unused("g", e.variables)
	}
}

// define writes a predicate, after those that it calls, unless that has been done. It returns its name.
func (e *export) define(p *logic.Predicate) string {
	if name, done := e.predicates[p]; done {
		return name
	}
	name := unused(prefix+p.Name, e.predicates)
	e.predicates[p] = name
	if p.Body == nil {
		e.addAutomaton(libraryDir+name, e.system, p.Automaton(e.Law.Algebra))
		return name
	}
	// A def has just the variables that are free in it.
	free := freeVariables(*p.Body)
	parts := []logic.Formula{*p.Body}
	for _, parameter := range p.Parameters {
		if !slices.Contains(free, parameter) {
			parts = append(parts, isNatural(parameter))
		}
	}
	e.command("def", name, e.newScope(p.Parameters).formula(logic.And(parts...)))
	return name
}

// isNatural is always true.
func isNatural(variable int) logic.Formula { return logic.AtLeastZero(relation.Unknown(variable)) }

func freeVariables(f logic.Formula) (free []int) {
	for u := range f.Form.Unknowns() {
		free = append(free, u)
	}
	for _, part := range f.Parts {
		free = append(free, freeVariables(part)...)
	}
	if f.Kind == logic.Quantifies {
		return slices.DeleteFunc(free, func(u int) bool { return slices.Contains(f.Variables, u) })
	}
	return append(free, f.Variables...)
}

// A scope prints the formula of one command.
type scope struct {
	*export
	names map[int]string
	// anchor is a parameter. A formula without a free variable gets that one, for Walnut
	// would fold it into a constant, and drop the variables of what stands beside it.
	anchor int
}

func (e *export) newScope(parameters []int) *scope {
	s := &scope{export: e, names: maps.Clone(e.variables), anchor: parameters[0]}
	s.list(parameters) // so that their names do not depend on the formula
	return s
}

func (s *scope) name(variable int) string {
	if s.names[variable] == "" {
		s.names[variable] = unused("k", s.names)
	}
	return s.names[variable]
}

func (s *scope) list(variables []int) string {
	names := make([]string, len(variables))
	for i, variable := range variables {
		names[i] = s.name(variable)
	}
	return strings.Join(names, ",")
}

func (s *scope) formula(f logic.Formula) string {
	switch f.Kind {
	case logic.IsAtLeastZero:
		return s.comparison(f.Form, ">=", f.Form.Constant >= 0)
	case logic.IsZero:
		return s.comparison(f.Form, "=", f.Form.Constant == 0)
	case logic.Calls:
		return s.call(f.Predicate, f.Variables)
	case logic.AllOf:
		return s.join(f.Parts, " & ", true)
	case logic.AnyOf:
		return s.join(f.Parts, " | ", false)
	case logic.Negates:
		return "~(" + s.formula(f.Parts[0]) + ")"
	}
	body := f.Parts[0]
	// Walnut refuses to bind a variable that does not occur.
	inBody := freeVariables(body)
	bound := slices.DeleteFunc(slices.Clone(f.Variables), func(u int) bool { return !slices.Contains(inBody, u) })
	if len(freeVariables(f)) == 0 {
		body = logic.And(body, isNatural(s.anchor))
	}
	return s.quantify(bound, s.formula(body))
}

func (s *scope) quantify(variables []int, body string) string {
	if len(variables) == 0 {
		return body
	}
	return "E " + s.list(variables) + " " + body
}

func (s *scope) truth(holds bool) string {
	if holds {
		return s.name(s.anchor) + ">=0"
	}
	return s.name(s.anchor) + "<0"
}

// join brackets all that is not atomic, as & and | bind alike in Walnut.
func (s *scope) join(parts []logic.Formula, operator string, ifNone bool) string {
	if len(parts) == 0 {
		return s.truth(ifNone)
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = s.formula(part)
		if len(part.Parts) > 0 && part.Kind != logic.Negates {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return strings.Join(texts, operator)
}

// call gives a def its arguments in the alphabetical order of its parameters.
func (s *scope) call(p *logic.Predicate, arguments []int) string {
	name := s.define(p)
	if p.Body != nil {
		own := s.newScope(p.Parameters)
		byName := map[string]int{}
		for i, parameter := range p.Parameters {
			byName[own.name(parameter)] = arguments[i]
		}
		arguments = nil
		for _, parameter := range slices.Sorted(maps.Keys(byName)) {
			arguments = append(arguments, byName[parameter])
		}
	}
	return "$" + name + "(" + s.list(arguments) + ")"
}

// comparison has the negative terms on the right, as Walnut has only natural numbers.
func (s *scope) comparison(f relation.Form, operator string, ifConstant bool) string {
	if f.IsConstant() {
		return s.truth(ifConstant)
	}
	return s.positiveTerms(f) + operator + s.positiveTerms(f.Times(-1))
}

func (s *scope) positiveTerms(f relation.Form) string {
	var terms []string
	for u, multiple := range f.Unknowns() {
		switch {
		case multiple == 1:
			terms = append(terms, s.name(u))
		case multiple > 1:
			terms = append(terms, s.number(multiple)+"*"+s.name(u))
		}
	}
	if f.Constant > 0 || terms == nil {
		terms = append(terms, s.number(max(f.Constant, 0)))
	}
	return strings.Join(terms, "+")
}

func (s *scope) number(x int64) string {
	if x > math.MaxInt32 {
		reason := fmt.Sprintf("the proof has the number %d, and Walnut reads none above %d", x, math.MaxInt32)
		s.err = &meter.LimitError{Reason: reason + ": write it as text, or make the rule's constants smaller"}
	}
	return fmt.Sprint(x)
}

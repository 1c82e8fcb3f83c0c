package rules

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/recognize"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func (r *Rule) params() []ir.Param {
	if r.script != nil {
		return r.script.Params()
	}
	return r.program.Params()
}

// Numbers gives the values that some settings give to the parameters that are no sets. It may leave out a
// Starlark parameter that keeps its default, which may follow another.
func (r *Rule) Numbers(s Settings) (map[string]int64, error) {
	rule, replaced, err := r.assign(s.Params)
	if err != nil {
		return nil, err
	}
	var defaults []ir.Value
	switch {
	case rule.script == nil:
		g, err := rule.newGame(replaced, "", s)
		if err != nil {
			return nil, err
		}
		defaults = g.bound.fast.Values
	case len(s.Params) == 0:
		defaults = rule.script.Defaults()
	}
	numbers := map[string]int64{}
	for i, param := range rule.params() {
		switch {
		case param.IsSet:
		case replaced[i] != nil:
			numbers[param.Name] = replaced[i].Number
		case defaults != nil:
			numbers[param.Name] = defaults[i].Number
		}
	}
	return numbers, nil
}

// gameParams says how the parameters of a game got their values.
type gameParams struct {
	rule           *Rule
	replaced       []*ir.Value
	scriptDefaults map[string]string
}

// Defaults lists the parameters that have kept their defaults, but for the sets with no end.
func (g *Game) Defaults() []Choice {
	if g.params == nil {
		return nil
	}
	var kept []Choice
	for i, param := range g.params.rule.params() {
		text := g.params.scriptDefaults[param.Name]
		isReplaced := i < len(g.params.replaced) && g.params.replaced[i] != nil
		if g.bound != nil && !isReplaced && !param.Endless {
			text = g.bound.fast.Values[i].String()
		}
		if text != "" {
			kept = append(kept, Choice{Name: param.Name, Values: text})
		}
	}
	return kept
}

// Parameters names them, in the rule's order.
func (r *Rule) Parameters() []string {
	var names []string
	for _, p := range r.params() {
		names = append(names, p.Name)
	}
	return names
}

// param finds the index of a parameter by its name.
func (r *Rule) param(name string) (int, error) {
	names := r.Parameters()
	if len(names) == 0 && r.script != nil {
		return 0, fmt.Errorf(`%s has no parameter %q, nor any other; declare one at the top, as m = param("m", 3)`,
			r.src.Name, name)
	}
	if len(names) == 0 {
		return 0, fmt.Errorf("%s has no parameter %q, nor any other; declare one as in param m = 3", r.src.Name, name)
	}
	index := slices.Index(names, name)
	if index < 0 {
		return 0, fmt.Errorf("%s has no parameter %q; it has %s", r.src.Name, name, strings.Join(names, ", "))
	}
	return index, nil
}

// assign reads the texts of parameters. It returns their values in the rule's
// order, and the rule to bind them to. That is r, unless a set with no end is
// given or replaced: this changes what the rule may do with the parameter, so
// the rule is compiled again with the text in place of the default.
func (r *Rule) assign(texts map[string]string) (*Rule, []*ir.Value, error) {
	rule := r
	values := make([]*ir.Value, len(rule.params()))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		index, err := rule.param(name)
		if err != nil {
			return nil, nil, err
		}
		param := rule.params()[index]
		text := texts[name]
		value, endless, err := evaluate(name, text, param.IsSet)
		if err != nil {
			return nil, nil, err
		}
		if value.IsSet && !param.IsSet {
			return nil, nil, fmt.Errorf(
				"the parameter %s is one number, and %q is several; sweep tries them in turn", name, text)
		}
		if !endless && !param.Endless {
			values[index] = &value
			continue
		}
		if rule.script != nil {
			return nil, nil, fmt.Errorf("the parameter %s of a Starlark rule needs an end: bound it with upto", name)
		}
		rule, err = rule.redefine(index, text)
		if err != nil {
			return nil, nil, err
		}
	}
	return rule, values, nil
}

// redefine makes a copy of the rule in which a parameter has another default.
func (r *Rule) redefine(index int, text string) (*Rule, error) {
	name := r.file.Params[index].Name
	src, list, err := ir.ParseList(r.src, name.Text, text)
	if err != nil {
		return nil, err
	}
	file := *r.file
	file.Params = slices.Clone(file.Params)
	file.Params[index] = &syntax.Definition{Name: name, Value: list}
	program, err := compile(src, &file, nil)
	if err != nil {
		return nil, err
	}
	return &Rule{src: src, file: &file, program: program}, nil
}

// parseList reads a list that belongs to no rule. The name stands in its error messages.
func parseList(name, text string) (*syntax.Source, *syntax.List, error) {
	empty := &syntax.Source{}
	src, list, err := ir.ParseList(empty, name, text)
	return src, list, limited(err)
}

// lone is the list's item if it has one item and nothing more, or else the list.
func lone(list *syntax.List) syntax.Expr {
	if len(list.Items) == 1 && list.Except == nil && list.Clauses == nil {
		return list.Items[0]
	}
	return list
}

// evaluate reads a number or a set. With asSet, a number is a set of one.
func evaluate(name, text string, asSet bool) (value ir.Value, endless bool, err error) {
	// Most texts are plain numbers, which need no compiling.
	number, err := strconv.ParseInt(text, 10, 64)
	if err == nil && !asSet && (text == "0" || number > 0 && text[0] != '0') {
		return ir.Value{Number: number}, false, nil
	}
	src, list, err := parseList(name, text)
	if err != nil {
		return ir.Value{}, false, err
	}
	if asSet {
		return eval.Evaluate(src, list)
	}
	return eval.Evaluate(src, lone(list))
}

// ParseNumber reads a number as a rule would: 1_000, 1e6, 2**20 or ２５. The
// name stands in its error messages.
func ParseNumber(name, text string) (int64, error) {
	value, _, err := evaluate(name, text, false)
	if err != nil {
		return 0, err
	}
	if value.IsSet {
		return 0, fmt.Errorf("%s: expected one number, found %q; write a thousand as 1000, 1_000 or 1e3", name, text)
	}
	return value.Number, nil
}

// Fold respells full-width characters, unusual spaces and pasted operators as
// they are typed on a plain keyboard.
func Fold(text string) string { return syntax.Fold(text) }

// query compiles an expression beside the rule. For Starlark, a rule with the
// same parameters and coordinates stands in.
func (r *Rule) query(name, text string, coordinates []grundy.Coordinate) (*program, error) {
	if r.script != nil {
		standIn, err := Parse(name, []byte(r.script.StandIn(coordinates)))
		if err != nil {
			return nil, err
		}
		return standIn.query(name, text, coordinates)
	}
	src, list, err := ir.ParseList(r.src, name, text)
	if err != nil {
		return nil, limited(err)
	}
	return compile(src, r.file, lone(list))
}

// Expression compiles an expression that sees the coordinates, parameters and
// lets of a game of the rule. It is exact at any size. The name stands in its
// error messages.
func (r *Rule) Expression(name, text string, s Settings) (func(grundy.Position) (*big.Int, error), error) {
	bound, err := r.bindQuery(name, text, s)
	if err != nil {
		return nil, err
	}
	return bound.Answer, nil
}

// LinearExpression is Expression for grundy.Sums. It is nil if the expression is not linear.
func (r *Rule) LinearExpression(name, text string, s Settings) (*relation.Function, error) {
	bound, err := r.bindQuery(name, text, s)
	if err != nil {
		return nil, err
	}
	f, _ := recognize.Query(bound) // whose error only says why
	return f, nil
}

func (r *Rule) bindQuery(name, text string, s Settings) (*eval.Game, error) {
	rule, values, err := r.assign(s.Params)
	if err != nil {
		return nil, err
	}
	g, err := rule.bind(values, "", s)
	if err != nil {
		return nil, err
	}
	program, err := rule.query(name, text, g.Coordinates)
	if err != nil {
		return nil, err
	}
	return program.compiled.Bind(ir.Binding{Params: values}, &effort.Account{})
}

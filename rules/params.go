package rules

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func (r *Rule) params() []compile.Param {
	if r.script != nil {
		return r.script.Params()
	}
	return r.program.Params()
}

// param finds a parameter by its name.
func (r *Rule) param(name string) (int, error) {
	var names []string
	for _, p := range r.params() {
		names = append(names, p.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	} else if names == nil {
		return 0, fmt.Errorf("%s has no parameter %q, and none at all; a rule declares one as param m = 3", r.src.Name, name)
	}
	return 0, fmt.Errorf("%s has no parameter %q; it has %s", r.src.Name, name, strings.Join(names, ", "))
}

// assign reads the texts of parameters. Giving or taking a set with no end
// changes what the rule may do with it, so then the rule is compiled anew.
func (r *Rule) assign(texts map[string]string) (*Rule, []*compile.Value, error) {
	values := make([]*compile.Value, len(r.params()))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		i, err := r.param(name)
		if err != nil {
			return nil, nil, err
		}
		p := r.params()[i]
		value, endless, err := evaluate(name, texts[name], p.IsSet)
		switch {
		case err != nil:
			return nil, nil, err
		case value.IsSet && !p.IsSet:
			return nil, nil, fmt.Errorf("the parameter %s is one number, and %q is several; sweep tries them in turn", name, texts[name])
		case endless && r.script != nil:
			return nil, nil, fmt.Errorf("the parameter %s of a Starlark rule needs an end: bound it with upto", name)
		case endless || p.Endless:
			if r, err = r.redefine(i, texts[name]); err != nil {
				return nil, nil, err
			}
		default:
			values[i] = &value
		}
	}
	return r, values, nil
}

func (r *Rule) redefine(i int, text string) (*Rule, error) {
	file, old := *r.file, r.file.Params[i]
	src, list, err := r.src.With(old.Name.Text, text)
	if err != nil {
		return nil, err
	}
	file.Params = slices.Clone(file.Params)
	file.Params[i] = &syntax.Definition{Name: old.Name, Value: list}
	program, err := compile.Compile(src, &file, nil)
	return &Rule{src: src, file: &file, program: program}, err
}

// lone is the item of a list that has no more than that, or else the list.
func lone(list *syntax.List) syntax.Expr {
	if len(list.Items) == 1 && list.Except == nil && list.Clauses == nil {
		return list.Items[0]
	}
	return list
}

// evaluate reads a number or a set. With asSet, a number is a set of one.
func evaluate(name, text string, asSet bool) (value compile.Value, endless bool, err error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n > 0 && text[0] != '0' && !asSet {
		return compile.Value{Number: n}, false, nil
	}
	src, list, err := (&syntax.Source{}).With(name, text)
	if err != nil {
		return value, false, limited(err)
	} else if asSet {
		return compile.Evaluate(src, list)
	}
	return compile.Evaluate(src, lone(list))
}

// ParseNumber reads a number as a rule would: 1_000, 1e6, 2**20 or ２５. The
// name stands in its error messages.
func ParseNumber(name, text string) (int64, error) {
	value, _, err := evaluate(name, text, false)
	if err == nil && value.IsSet {
		err = fmt.Errorf("%s: expected one number, found %q; write a thousand as 1000, 1_000 or 1e3", name, text)
	}
	return value.Number, err
}

// Fold respells full-width characters, unusual spaces and pasted operators as
// they are typed on a plain keyboard.
func Fold(text string) string { return syntax.Fold(text) }

// query compiles an expression beside the rule. For Starlark, a rule with the
// same parameters and coordinates stands in.
func (r *Rule) query(name, text string, coordinates []grundy.Coordinate) (*compile.Program, error) {
	if r.script != nil {
		var err error
		if r, err = Parse(name, []byte(r.script.StandIn(coordinates))); err != nil {
			return nil, err
		}
	}
	src, list, err := r.src.With(name, text)
	if err != nil {
		return nil, limited(err)
	}
	return compile.Compile(src, r.file, lone(list))
}

// Expression compiles an expression that sees the coordinates, parameters and
// lets of a game of the rule. It is exact at any size. The name stands in its
// error messages.
func (r *Rule) Expression(name, text string, s Settings) (func(grundy.Position) (*big.Int, error), error) {
	r, values, err := r.assign(s.Params)
	if err != nil {
		return nil, err
	}
	g, err := r.bind(values, "", s)
	if err != nil {
		return nil, err
	}
	program, err := r.query(name, text, g.Coordinates)
	if err != nil {
		return nil, err
	}
	bound, err := program.Bind(compile.Binding{Params: values, Reference: true})
	if err != nil {
		return nil, err
	}
	return bound.Query, nil
}

package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/rules/internal/ir"
)

// builtins are the functions that a rule has beside Starlark's own.
func (r *runner) builtins() starlark.StringDict {
	return starlark.StringDict{
		"param": starlark.NewBuiltin("param", r.param),
		"split": starlark.NewBuiltin("split", split),
	}
}

// A sum is an option of several parts, as split returns it.
type sum struct{ starlark.Tuple }

func (sum) Type() string { return "split" }

// split is the built-in split(p1, p2, …).
func split(
	_ *starlark.Thread, _ *starlark.Builtin, parts starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	if len(named) > 0 {
		return nil, errors.New("split takes positions, without names")
	}
	return &sum{Tuple: slices.Clone(parts)}, nil
}

// param is the built-in param(name, default).
func (r *runner) param(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs("param", args, named, "name", &name, "default", &fallback); err != nil {
		return nil, err
	}
	index := slices.IndexFunc(r.params, func(p ir.Param) bool { return p.Name == name })
	if index < 0 && r.learning {
		if err := r.declare(name, fallback); err != nil {
			return nil, err
		}
	}
	value := r.replacement(index)
	if value == nil {
		return fallback, nil
	}
	if !value.IsSet {
		return starlark.MakeInt64(value.Number), nil
	}
	if value.Size() > maxLength {
		return nil, fmt.Errorf("param %s has more than %d members", name, maxLength)
	}
	members := make(starlark.Tuple, int(value.Size()))
	for i := range members {
		members[i] = starlark.MakeInt64(value.Member(int64(i)))
	}
	return members, nil
}

// replacement is the value that this game gives to a parameter, or nil if the default holds.
func (r *runner) replacement(index int) *ir.Value {
	if index < 0 || index >= len(r.values) {
		return nil
	}
	return r.values[index]
}

// declare adds a parameter. It is a number if its default is one, and else a set.
func (s *Script) declare(name string, fallback starlark.Value) error {
	members, err := appendNumbers(nil, fallback)
	if err != nil {
		return fmt.Errorf("param %s: %w", name, err)
	}
	var value ir.Value
	if _, ok := fallback.(starlark.Int); ok {
		value = ir.Value{Number: members[0]}
	} else {
		slices.Sort(members)
		value = ir.SetOf(slices.Compact(members))
	}
	s.params = append(s.params, ir.Param{Name: name, IsSet: value.IsSet})
	s.defaults = append(s.defaults, value)
	return nil
}

package star

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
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

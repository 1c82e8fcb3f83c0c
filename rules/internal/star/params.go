package star

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/rules/internal/ir"
)

// param is the built-in param(name, default).
func (r *runner) param(
	_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs("param", args, named, "name", &name, "default", &fallback); err != nil {
		return nil, err
	}
	index := r.paramIndex(name)
	if index < 0 && r.learning {
		if err := r.declare(name, fallback); err != nil {
			return nil, err
		}
	}
	value := r.replacement(index)
	if value == nil {
		if r.globals == nil && r.kept != nil {
			r.kept[name] = fallback.String()
		}
		return fallback, nil
	}
	given, err := like(fallback, *value)
	if err != nil {
		return nil, fmt.Errorf("param %s: %w", name, err)
	}
	if r.globals == nil { // the file itself is running
		r.noteReplaced(index, fallback, given)
	}
	return given, nil
}

func (s *Script) paramIndex(name string) int {
	return slices.IndexFunc(s.params, func(p ir.Param) bool { return p.Name == name })
}

// replacement is the value that this game gives to a parameter, or nil if the default holds.
func (r *runner) replacement(index int) *ir.Value {
	if index < 0 || index >= len(r.values) {
		return nil
	}
	return r.values[index]
}

// like gives a set, in ascending order, the type of the default: a list, a set, or else a tuple.
func like(fallback starlark.Value, value ir.Value) (starlark.Value, error) {
	if !value.IsSet {
		return starlark.MakeInt64(value.Number), nil
	}
	if value.Size() > maxLength {
		return nil, fmt.Errorf("it has more than %d members", maxLength)
	}
	members := make(starlark.Tuple, int(value.Size()))
	for i := range members {
		members[i] = starlark.MakeInt64(value.Member(int64(i)))
	}
	switch fallback.(type) {
	case *starlark.List:
		return starlark.NewList(members), nil
	case *starlark.Set:
		set := starlark.NewSet(len(members))
		for _, member := range members {
			if err := set.Insert(member); err != nil {
				return nil, err
			}
		}
		return set, nil
	}
	return members, nil
}

// declare adds a parameter. It is a number if its default is one, and else a set.
func (s *Script) declare(name string, fallback starlark.Value) error {
	members, err := appendNumbers(nil, fallback)
	if err != nil {
		return fmt.Errorf("param %s: %w; a default is an integer, or a list of integers", name, err)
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
	s.typeMatters = append(s.typeMatters, value.IsSet && s.tree.mayTellType(name))
	return nil
}

// noteReplaced marks a replaced parameter whose numbers alone would give this game the ID of another.
func (r *runner) noteReplaced(index int, fallback, given starlark.Value) {
	var ambiguous bool
	if r.values[index].String() == r.defaults[index].String() {
		// The other game keeps the default, which may have another order or repeats, or follow another parameter.
		ambiguous = !sameNumbers(fallback, given) || r.typeMatters[index] && fallback.Type() != given.Type()
	} else {
		// The other game is the one in checkpoints of release 1.0.0, which gave every set as a tuple.
		_, isTuple := given.(starlark.Tuple)
		ambiguous = r.typeMatters[index] && !isTuple
	}
	if ambiguous && !slices.Contains(r.marked, index) {
		r.marked = append(r.marked, index)
	}
}

// sameNumbers reports whether two values have the same numbers in the same order.
func sameNumbers(a, b starlark.Value) bool {
	left, leftErr := appendNumbers(nil, a)
	right, rightErr := appendNumbers(nil, b)
	return leftErr == nil && rightErr == nil && slices.Equal(left, right)
}

// id is the file's text and the values of its parameters. Checkpoints store its
// hash, so it must stay the same from one release to the next.
func (r *runner) id() string {
	id := strings.TrimSpace(r.text())
	for i, value := range r.defaults {
		replacement := r.replacement(i)
		if replacement != nil {
			value = *replacement
		}
		id += fmt.Sprintf("\n%s=%v", r.params[i].Name, value)
		if slices.Contains(r.marked, i) {
			id += " as set"
		}
	}
	return id
}

package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
)

// optionSteps is the engine's steps for reading an option, beside one for each
// coordinate. They are counted because a vast range costs the interpreter nothing.
const optionSteps = 4

// listOptions calls the file's moves(p), and passes on each option that it returns.
func (r *runner) listOptions(g *grundy.Game, moves starlark.Callable, p grundy.Position, to grundy.Moves) error {
	result, err := r.call(moves, p)
	if err != nil {
		return err
	}
	options, iterable := result.(starlark.Iterable)
	_, isSum := result.(*sum)
	if !iterable || isSum {
		return r.badResult(moves, p, fmt.Errorf("expected a list of positions, found %s", result.Type()))
	}
	iterator := options.Iterate()
	defer iterator.Done()

	var option starlark.Value
	var parts []grundy.Position
	for iterator.Next(&option) {
		parts, err = readOption(g, p, option, parts)
		if err != nil {
			return r.badResult(moves, p, err)
		}
		if len(parts) == 1 {
			to.To(parts[0])
		} else {
			to.Split(parts...)
		}
		if r.spend == nil {
			continue
		}
		if err := r.spend(int64(optionSteps+len(p)), 0); err != nil {
			return err
		}
	}
	return nil
}

// readOption gives the parts of an option of p. It reuses the memory of parts.
func readOption(
	g *grundy.Game, p grundy.Position, option starlark.Value, parts []grundy.Position,
) ([]grundy.Position, error) {
	items := starlark.Tuple{option}
	switch option := option.(type) {
	case *sum:
		items = option.Tuple
	case starlark.Int:
		if len(p) > 1 {
			return nil, errors.New("a number could be an option or a part of one: return a list of tuples")
		}
	}
	parts = slices.Grow(parts[:0], len(items))
	parts = parts[:len(items)]
	for i, item := range items {
		part, err := appendNumbers(parts[i][:0], item)
		if err != nil {
			return nil, err
		}
		parts[i] = part
		if !g.AnyLength && len(part) != len(g.Coordinates) {
			return nil, fmt.Errorf("the option %v does not have %d numbers", parts[i], len(g.Coordinates))
		}
	}
	return parts, nil
}

// predicate wraps legal(p) or losing(p). It is nil if the file has no such function.
func (r *runner) predicate(fn starlark.Callable) func(grundy.Position) (bool, error) {
	if fn == nil {
		return nil
	}
	return func(p grundy.Position) (bool, error) {
		result, err := r.call(fn, p)
		if err != nil {
			return false, err
		}
		if result == starlark.None {
			return false, r.badResult(fn, p, errors.New("expected True or False, found None; is a return missing?"))
		}
		return bool(result.Truth()), nil
	}
}

// integerFunction wraps grundy(p). It is nil if the file has no such function.
func (r *runner) integerFunction(fn starlark.Callable) func(grundy.Position) (int64, error) {
	if fn == nil {
		return nil
	}
	return func(p grundy.Position) (int64, error) {
		result, err := r.call(fn, p)
		if err != nil {
			return 0, err
		}
		var value int64
		if err := starlark.AsInt(result, &value); err != nil {
			return 0, r.badResult(fn, p, err)
		}
		return value, nil
	}
}

package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/star/subset"
)

// optionSteps is the engine's steps for reading an option, beside one for each
// coordinate. They are counted because a vast range costs the interpreter nothing.
const optionSteps = 4

// moves wraps moves(p).
func (r *runner) moves(g *grundy.Game, fn starlark.Callable) func(grundy.Position, grundy.Moves) error {
	quick := r.compile(fn)
	var options subset.Options
	return func(p grundy.Position, to grundy.Moves) error {
		if !quick.isWorthTrying() {
			return r.listOptions(g, fn, p, to)
		}
		width := len(g.Coordinates)
		if g.AnyLength {
			width = subset.AnyWidth
		}
		ok := quick.Options(p, width, &options)
		if err := quick.charge(ok); err != nil {
			return err
		}
		if !ok {
			return r.listOptions(g, fn, p, to)
		}
		options.Give(to)
		return nil
	}
}

// listOptions calls the file's moves(p), and passes on each option that it returns.
func (r *runner) listOptions(g *grundy.Game, moves starlark.Callable, p grundy.Position, to grundy.Moves) error {
	result, err := r.call(moves, p)
	if err != nil {
		return err
	}
	options, iterable := result.(starlark.Iterable)
	_, isSum := result.(*sum)
	if !iterable || isSum {
		return r.badResult(moves, p, notOptions(result))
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

// notOptions explains a result of moves that is no list.
func notOptions(result starlark.Value) error {
	mend := "put even a single option in a list, as in return [(p[0] - 1,)]"
	if result == starlark.None {
		mend = "is a return missing? Where there is no move, return []"
	}
	return fmt.Errorf("expected a list of positions, found %s; %s", result.Type(), mend)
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
			return nil, fmt.Errorf("%w%s", err, optionMend(item))
		}
		parts[i] = part
		if !g.AnyLength && len(part) != len(g.Coordinates) {
			return nil, fmt.Errorf("the option %.80v does not have %d numbers; "+
				"give one for each name in position, and write a sum as split(p1, p2)", parts[i], len(g.Coordinates))
		}
	}
	return parts, nil
}

// optionMend says what to write in place of an option that is not made of integers, if that is known.
func optionMend(option starlark.Value) string {
	items := []starlark.Value{option}
	switch option := option.(type) {
	case starlark.Tuple:
		items = option
	case *starlark.List:
		items = slices.Collect(option.Elements())
	}
	for _, item := range items {
		switch item.(type) {
		case starlark.Float:
			return "; " + floatMend
		case starlark.Bool:
			return "; write int(…) for 1 or 0"
		case starlark.NoneType:
			return "; leave out a move that cannot be made, or is a return missing?"
		case starlark.Tuple, *starlark.List, *sum:
			return "; return one flat list of options, and write a sum as split(p1, p2)"
		}
	}
	return ""
}

// predicate wraps legal(p) or losing(p). It is nil if the file has no such function.
func (r *runner) predicate(fn starlark.Callable) func(grundy.Position) (bool, error) {
	if fn == nil {
		return nil
	}
	quick := r.compile(fn)
	return func(p grundy.Position) (bool, error) {
		if quick.isWorthTrying() {
			holds, ok := quick.Truth(p)
			if err := quick.charge(ok); ok || err != nil {
				return holds, err
			}
		}
		result, err := r.call(fn, p)
		if err != nil {
			return false, err
		}
		if result == starlark.None {
			return false, r.badResult(fn, p, errors.New("expected True or False, found None; is a return missing?"))
		}
		if text, ok := result.(starlark.String); ok { // "N" and "no" would count as true
			const problem = "expected True or False, found the text %.40s; return a condition, as p[0] == 0"
			return false, r.badResult(fn, p, fmt.Errorf(problem, text))
		}
		return bool(result.Truth()), nil
	}
}

// integerFunction wraps grundy(p). It is nil if the file has no such function.
func (r *runner) integerFunction(fn starlark.Callable) func(grundy.Position) (int64, error) {
	if fn == nil {
		return nil
	}
	quick := r.compile(fn)
	return func(p grundy.Position) (int64, error) {
		if quick.isWorthTrying() {
			value, ok := quick.Integer(p)
			if err := quick.charge(ok); ok || err != nil {
				return value, err
			}
		}
		result, err := r.call(fn, p)
		if err != nil {
			return 0, err
		}
		var value int64
		if err := starlark.AsInt(result, &value); err != nil {
			return 0, r.badResult(fn, p, notValue(result))
		}
		return value, nil
	}
}

// notValue explains a result of grundy that is no Grundy value.
func notValue(result starlark.Value) error {
	mend := "return the value as a number; to say only who wins, define losing(p), which returns True or False"
	switch result.(type) {
	case starlark.Int:
		return errors.New("overflow: the value is too large for 64 bits")
	case starlark.NoneType:
		mend = "is a return missing?"
	case starlark.Float:
		mend = floatMend
	}
	return fmt.Errorf("expected an integer, found %s %.40s; %s", result.Type(), result.String(), mend)
}

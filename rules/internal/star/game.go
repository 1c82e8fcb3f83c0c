package star

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// maxHeaps is the most columns that a table may be given.
const maxHeaps = 64

// game runs the file, and makes a game of what it defines.
func (r *runner) game(heaps int) (*grundy.Game, error) {
	globals, err := r.program.Init(r.thread, r.builtins())
	if err != nil {
		return nil, r.explain(err)
	}
	if globals.Freeze(); globals.Has("misère") && !globals.Has("misere") {
		globals["misere"] = globals["misère"]
	}
	g := &grundy.Game{Meter: func(spend func(steps, bytes int64) error) { r.spend = spend }, ID: r.id}
	var names, ranges starlark.Value
	var moves, legal, value, losing starlark.Callable
	// A setting is read as a named argument would be, which checks its type.
	var named []starlark.Tuple
	for _, name := range strings.Fields("name about unordered misere position ranges moves legal grundy losing") {
		if globals.Has(name) {
			named = append(named, starlark.Tuple{starlark.String(name), globals[name]})
		}
	}
	err = starlark.UnpackArgs("the file's settings", nil, named, "name?", &g.Name, "about?", &g.About, "unordered?", &g.Unordered,
		"misere?", &g.Misere, "position?", &names, "ranges?", &ranges, "moves?", &moves, "legal?", &legal, "grundy?", &value, "losing?", &losing)
	if err == nil && moves == nil {
		err = errors.New("the rule has no move: define moves(p), which returns a list of positions")
	}
	if err == nil {
		err = setCoordinates(g, names, ranges, heaps)
	}
	if err != nil {
		return nil, r.place(err)
	}
	g.Name = syntax.Printable(g.Name)
	about := strings.Split(strings.TrimSpace(g.About), "\n")
	for i := range about {
		about[i] = syntax.Printable(about[i])
	}
	g.About = strings.Join(about, "\n")
	g.Moves, g.Legal, g.Claim.Losing = r.moves(g, moves), r.predicate(legal), r.predicate(losing)
	if value != nil {
		g.Claim.Grundy = r.value(value)
	}
	return g, nil
}

func (r *runner) id() string {
	id := strings.TrimSpace(strings.Join(r.src.Lines, "\n"))
	for i, value := range r.defaults {
		if i < len(r.values) && r.values[i] != nil {
			value = *r.values[i]
		}
		id += fmt.Sprintf("\n%s=%v", r.params[i].Name, value)
	}
	return id
}

func setCoordinates(g *grundy.Game, names, ranges starlark.Value, heaps int) error {
	if g.AnyLength = names == nil; g.AnyLength {
		if heaps < 0 || heaps > maxHeaps {
			return fmt.Errorf("a table has from 1 to %d heaps", maxHeaps)
		}
		for i := range heaps {
			g.Coordinates = append(g.Coordinates, grundy.Coordinate{Name: fmt.Sprint("x", i+1)})
		}
	} else if list, ok := names.(starlark.Iterable); ok && starlark.Len(list) <= maxHeaps {
		for item := range starlark.Elements(list) {
			name, _ := starlark.AsString(item)
			if name == "" || name != syntax.Printable(name) || slices.Contains(g.Coordinates, grundy.Coordinate{Name: name}) {
				return fmt.Errorf("position: %.40s is no new name for a coordinate", item)
			}
			g.Coordinates = append(g.Coordinates, grundy.Coordinate{Name: name})
		}
	}
	if !g.AnyLength && g.Coordinates == nil {
		return fmt.Errorf(`position must list from 1 to %d names, such as ["a", "b"]`, maxHeaps)
	} else if ranges == nil {
		return nil
	}
	dict, ok := ranges.(*starlark.Dict)
	if !ok {
		return errors.New(`ranges must be a dict, such as {"m": (1, 12)}`)
	}
	for key, value := range dict.Entries() {
		name, _ := starlark.AsString(key)
		c := slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == name })
		ends, err := numbers(value, nil)
		switch {
		case c < 0 && !g.AnyLength:
			return fmt.Errorf("ranges: %.40s is no coordinate", key)
		case err != nil || len(ends) != 2 || ends[0] < 0 || ends[1] < ends[0]:
			return fmt.Errorf("ranges: %.40s needs its least and its largest value, such as (1, 12)", key)
		case c >= 0:
			g.Coordinates[c].Range = &grundy.Range{Name: name, Min: ends[0], Max: ends[1]}
		}
	}
	return nil
}

func (r *runner) moves(g *grundy.Game, fn starlark.Callable) func(grundy.Position, grundy.Moves) error {
	return func(p grundy.Position, to grundy.Moves) error {
		result, err := r.call(fn, p)
		if err != nil {
			return err
		}
		options, ok := result.(starlark.Iterable)
		if _, lone := result.(*sum); !ok || lone {
			return r.blame(fn, p, fmt.Errorf("expected a list of positions, found %s", result.Type()))
		}
		iterator, parts := options.Iterate(), []grundy.Position{nil}
		defer iterator.Done()
		for option := starlark.Value(nil); iterator.Next(&option); {
			items := starlark.Tuple{option}
			if split, ok := option.(*sum); ok {
				items = split.Tuple
			} else if _, bare := option.(starlark.Int); bare && len(p) > 1 {
				return r.blame(fn, p, errors.New("a number could be an option or a part of one: return a list of tuples"))
			}
			parts = slices.Grow(parts[:0], len(items))[:len(items)]
			for i, item := range items {
				if parts[i], err = numbers(item, parts[i][:0]); err != nil {
					return r.blame(fn, p, err)
				} else if !g.AnyLength && len(parts[i]) != len(g.Coordinates) {
					return r.blame(fn, p, fmt.Errorf("the option %v does not have %d numbers", parts[i], len(g.Coordinates)))
				}
			}
			if len(parts) == 1 {
				to.To(parts[0])
			} else {
				to.Split(parts...)
			}
			if r.spend != nil {
				if err := r.spend(int64(4+len(p)), 0); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func (r *runner) predicate(fn starlark.Callable) func(grundy.Position) (bool, error) {
	if fn == nil {
		return nil
	}
	return func(p grundy.Position) (bool, error) {
		result, err := r.call(fn, p)
		if err == nil && result == starlark.None {
			err = r.blame(fn, p, errors.New("expected True or False, found None; is a return missing?"))
		}
		return err == nil && bool(result.Truth()), err
	}
}

func (r *runner) value(fn starlark.Callable) func(grundy.Position) (int64, error) {
	return func(p grundy.Position) (value int64, err error) {
		result, err := r.call(fn, p)
		if err != nil {
			return 0, err
		} else if err := starlark.AsInt(result, &value); err != nil {
			return 0, r.blame(fn, p, err)
		}
		return value, nil
	}
}

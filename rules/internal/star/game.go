package star

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// settings are the globals that describe a game. One that the file lacks is zero.
type settings struct {
	name, about                  string
	unordered, misere            bool
	position, ranges             starlark.Value
	moves, legal, grundy, losing starlark.Callable
}

// game runs the file, and makes a game of what it defines.
func (r *runner) game(heaps int) (*grundy.Game, error) {
	globals, err := r.program.Init(r.thread, r.builtins())
	if err != nil {
		return nil, r.cause(err)
	}
	globals.Freeze() // so that no call can change what a later one returns
	r.globals = globals

	s, err := readSettings(globals)
	if err != nil {
		return nil, r.locate(err)
	}
	coordinates, err := s.coordinates(heaps)
	if err != nil {
		return nil, r.locate(err)
	}
	g := &grundy.Game{
		Name:        syntax.Printable(s.name),
		About:       printableLines(strings.TrimSpace(s.about)),
		Coordinates: coordinates,
		AnyLength:   s.anyLength(),
		Unordered:   s.unordered,
		Misere:      s.misere,
		Loopy:       globals["loopy"] == starlark.True, // a file may use the name for anything else
		Legal:       r.predicate(s.legal),
		Claim:       grundy.Claim{Grundy: r.integerFunction(s.grundy), Losing: r.predicate(s.losing)},
		Meter:       r.setMeter,
		ID:          r.id,
	}
	g.Moves = r.moves(g, s.moves)
	g.Thresholds = func(tested int64) []grundy.Threshold { return r.thresholds(g, s, tested) }
	return g, nil
}

// readSettings reads the globals as if they were named arguments, which checks their types.
func readSettings(globals starlark.StringDict) (*settings, error) {
	if globals.Has("misère") && !globals.Has("misere") {
		globals["misere"] = globals["misère"]
	}
	s := &settings{}
	fields := []struct {
		name   string
		target any // a pointer, as UnpackArgs wants it
	}{
		{name: "name", target: &s.name},
		{name: "about", target: &s.about},
		{name: "unordered", target: &s.unordered},
		{name: "misere", target: &s.misere},
		{name: "position", target: &s.position},
		{name: "ranges", target: &s.ranges},
		{name: "moves", target: &s.moves},
		{name: "legal", target: &s.legal},
		{name: "grundy", target: &s.grundy},
		{name: "losing", target: &s.losing},
	}
	for _, field := range fields {
		if !globals.Has(field.name) {
			continue
		}
		argument := []starlark.Tuple{{starlark.String(field.name), globals[field.name]}}
		if err := starlark.UnpackArgs("the file's settings", nil, argument, field.name, field.target); err != nil {
			return nil, err
		}
	}
	if s.moves == nil {
		return nil, errors.New("the rule has no move: define moves(p), which returns a list of positions")
	}
	return s, nil
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = syntax.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Package star makes games of rules written in Starlark.
//
// A file is compiled once, and run once to learn which parameters it asks for.
// For each game it is run again on a thread of its own, with that game's
// parameters. Its globals then give the game's settings, and its functions give
// the moves and the claims. The interpreter's steps count against the limits of
// the computation, so a function that never returns is stopped. A call is first
// offered to package subset, which is faster where it can answer.
//
// Two questions are put to the syntax tree: which constants the moves can reach,
// and whether the type of a parameter can change the game.
package star

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Script is a compiled Starlark file. It never changes, and may be shared.
type Script struct {
	src         *syntax.Source
	program     *starlark.Program
	tree        *tree
	params      []ir.Param
	defaults    []ir.Value // in the order of params
	typeMatters []bool     // likewise: whether the file may tell a list from a tuple
	interpreted bool       // whether no function is left to package subset
}

// Interpreted is the script with every call left to Starlark's own interpreter.
func (s *Script) Interpreted() *Script {
	plain := *s
	plain.interpreted = true
	return &plain
}

// Parse compiles a file, and runs it once to learn its parameters.
func Parse(src *syntax.Source) (*Script, error) {
	s := &Script{src: src}
	// Each game runs the file again, and prints then. Only a run that fails leaves no game.
	var lastPrinted string
	r := s.newRunner(nil, func(line string) { lastPrinted = line })
	r.learning = true

	options := &starsyntax.FileOptions{
		Set:             true,
		While:           true,
		TopLevelControl: true,
		GlobalReassign:  true,
		Recursion:       true,
	}
	// Pasted code is often indented with no-break or full-width spaces.
	plainSpaces := strings.NewReplacer("\u00a0", " ", "\u3000", "  ")
	text := plainSpaces.Replace(s.text())
	file, program, err := starlark.SourceProgramOptions(options, src.Name, text, r.builtins().Has)
	if err != nil {
		return nil, s.locate(err)
	}
	s.program = program
	s.tree = newTree(file)

	if _, err := r.game(0); err != nil {
		if fault, ok := errors.AsType[*syntax.Error](err); ok && lastPrinted != "" {
			fault.Message += fmt.Sprintf(" (after printing %.200s)", syntax.Printable(lastPrinted))
		}
		return nil, err
	}
	return s, nil
}

func (s *Script) text() string { return strings.Join(s.src.Lines, "\n") }

// Params lists the parameters as the file first asks for them.
func (s *Script) Params() []ir.Param { return s.params }

// Defaults has their values where none is replaced.
func (s *Script) Defaults() []ir.Value { return s.defaults }

// A Bound is a game, with the text of each default that it kept. One may follow another parameter.
type Bound struct {
	*grundy.Game
	Defaults map[string]string
}

// Bind makes a game. Values replaces parameters, in the order of Params; one
// that is nil or missing keeps its default. Heaps is the length of a table's
// positions, if the file does not fix it. Show, if set, gets what the file prints.
func (s *Script) Bind(values []*ir.Value, heaps int, show func(line string)) (Bound, error) {
	r := s.newRunner(values, show)
	r.kept = map[string]string{}
	game, err := r.game(heaps)
	return Bound{Game: game, Defaults: r.kept}, err
}

// StandIn is a text in the rule language that has the same parameters, the
// given coordinates and a trivial move. Expressions are compiled beside it.
func (s *Script) StandIn(coordinates []grundy.Coordinate) string {
	text := "split {}\n"
	var names []string
	for _, c := range coordinates {
		names = append(names, c.Name)
	}
	if len(names) > 0 {
		text += "position " + strings.Join(names, ", ") + "\n"
	}
	for i, p := range s.params {
		text += fmt.Sprintf("param %s = %v\n", p.Name, s.defaults[i])
	}
	return text
}

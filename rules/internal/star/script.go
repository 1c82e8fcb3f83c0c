// Package star makes games of rules written in Starlark.
package star

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A Script is a compiled Starlark file. It never changes, and may be shared.
type Script struct {
	src      *syntax.Source
	program  *starlark.Program
	params   []compile.Param
	defaults []compile.Value
}

// Parse compiles a file, and runs it once to learn its parameters.
func Parse(src *syntax.Source) (*Script, error) {
	s := &Script{src: src}
	options := &starsyntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	text := strings.NewReplacer("\u00a0", " ", "\u3000", "  ").Replace(strings.Join(src.Lines, "\n"))
	var err error
	if _, s.program, err = starlark.SourceProgramOptions(options, src.Name, text, s.newRunner(nil).builtins().Has); err != nil {
		return nil, s.place(err)
	}
	r := s.newRunner(nil)
	r.learning = true
	if _, err = r.game(0); err != nil {
		return nil, err
	}
	return s, nil
}

// Params lists the parameters as the file first asks for them.
func (s *Script) Params() []compile.Param { return s.params }

// Bind makes a game. Values replaces parameters, in the order of Params.
func (s *Script) Bind(values []*compile.Value, heaps int) (*grundy.Game, error) {
	return s.newRunner(values).game(heaps)
}

// StandIn is a rule with the same parameters and the given coordinates.
func (s *Script) StandIn(coordinates []grundy.Coordinate) string {
	names := []string{}
	for _, c := range coordinates {
		names = append(names, c.Name)
	}
	text := "split {}\n"
	if len(names) > 0 {
		text += "position " + strings.Join(names, ", ") + "\n"
	}
	for i, p := range s.params {
		text += fmt.Sprintf("param %s = %v\n", p.Name, s.defaults[i])
	}
	return text
}

// place turns an error of the interpreter into one that shows its line.
func (s *Script) place(err error) error {
	at := func(p starsyntax.Position, message string) error {
		return s.src.Errorf(syntax.Pos{Line: int(p.Line), Column: int(p.Col)}, "%s", syntax.Printable(message))
	}
	if e, ok := errors.AsType[starsyntax.Error](err); ok {
		return at(e.Pos, e.Msg)
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return at(list[0].Pos, list[0].Msg)
	} else if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(e.CallStack) {
			if frame.Pos.Line > 0 {
				return at(frame.Pos, e.Msg)
			}
		}
	}
	return s.src.Errorf(syntax.Pos{}, "%s", syntax.Printable(err.Error()))
}

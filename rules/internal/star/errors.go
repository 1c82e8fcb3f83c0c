package star

import (
	"errors"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// locate turns an error of the interpreter into one that shows its line, and the mend if that is known.
func (s *Script) locate(err error) error {
	if e, ok := errors.AsType[starsyntax.Error](err); ok {
		return s.slipAt(e.Pos, e.Msg, syntaxSlips())
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return s.slipAt(list[0].Pos, list[0].Msg, nameSlips())
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(e.CallStack) {
			if frame.Pos.Line > 0 { // a built-in function has no line
				return s.slipAt(frame.Pos, e.Msg, runSlips())
			}
		}
	}
	return s.src.Errorf(syntax.Pos{}, "%s", syntax.Printable(err.Error()))
}

// slipAt is an error at a place, with the mend if it is one of the slips.
func (s *Script) slipAt(at starsyntax.Position, message string, slips []slip) error {
	fault := s.src.Errorf(sourcePos(at), "%s", syntax.Printable(message))
	fault.Message = withMend(slips, fault.Message, fault.Text)
	return fault
}

// badResult is an error about what fn returned for p. It points at fn's definition.
func (s *Script) badResult(fn starlark.Callable, p grundy.Position, problem error) error {
	var at syntax.Pos
	if defined, ok := fn.(*starlark.Function); ok {
		at = sourcePos(defined.Position())
	}
	return s.src.Errorf(at, "%s(%.80v): %s", fn.Name(), p, syntax.Printable(problem.Error()))
}

func sourcePos(at starsyntax.Position) syntax.Pos {
	return syntax.Pos{Line: int(at.Line), Column: int(at.Col)}
}

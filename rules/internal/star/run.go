package star

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	stepWeight = 5           // engine steps to one of Starlark's
	pollEvery  = 2000        // of Starlark's steps
	looseSteps = 100_000_000 // of them, in a call that nothing is metering
	maxCalls   = 20_000      // under way at once
)

// A runner runs the script for one game.
type runner struct {
	*Script
	values   []*compile.Value
	learning bool // whether this is the run that finds the parameters
	thread   *starlark.Thread
	spend    func(steps, bytes int64) error
	charged  uint64 // the steps already reported
	began    uint64 // the steps before the current call
	stopped  error  // why the thread was cancelled
}

func (s *Script) newRunner(values []*compile.Value) *runner {
	r := &runner{Script: s, values: values}
	r.thread = &starlark.Thread{
		Print:      func(*starlark.Thread, string) {},
		OnMaxSteps: func(*starlark.Thread) { r.poll() },
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("a rule cannot load other files")
		},
	}
	r.thread.SetMaxExecutionSteps(pollEvery)
	return r
}

func (r *runner) poll() {
	t := r.thread
	var err error
	switch {
	case t.CallStackDepth() > maxCalls:
		err = &grundy.LimitError{Reason: fmt.Sprintf("%s: more than %d calls are under way; does its recursion end?", r.src.Name, maxCalls)}
	case r.spend != nil:
		err = r.spend(int64(t.Steps-r.charged)*stepWeight, 0)
	case t.Steps-r.began > looseSteps:
		err = &grundy.LimitError{Reason: fmt.Sprintf("%s: one call takes more than %d steps of Starlark", r.src.Name, looseSteps)}
	}
	if r.charged = t.Steps; err != nil {
		r.stopped = err
		t.Cancel("stopped")
	}
	t.SetMaxExecutionSteps(t.Steps + pollEvery)
}

// explain gives the real cause of a failed call.
func (r *runner) explain(err error) error {
	if stopped := r.stopped; stopped != nil {
		r.stopped = nil
		r.thread.Uncancel()
		return stopped
	}
	return r.place(err)
}

// call applies one of the file's functions to a position.
func (r *runner) call(fn starlark.Callable, p grundy.Position) (starlark.Value, error) {
	tuple := make(starlark.Tuple, len(p))
	for i, x := range p {
		tuple[i] = starlark.MakeInt64(x)
	}
	r.began = r.thread.Steps
	r.thread.Steps += uint64(8 + len(p)/2)
	result, err := starlark.Call(r.thread, fn, starlark.Tuple{tuple}, nil)
	if err != nil {
		err = r.explain(err)
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			e.Message += fmt.Sprintf(" (at %.80v)", p)
		}
	}
	return result, err
}

// blame is an error about what a function returned.
func (r *runner) blame(fn starlark.Callable, p grundy.Position, problem error) error {
	var at syntax.Pos
	if f, ok := fn.(*starlark.Function); ok {
		at = syntax.Pos{Line: int(f.Position().Line), Column: int(f.Position().Col)}
	}
	return r.src.Errorf(at, "%s(%.80v): %s", fn.Name(), p, syntax.Printable(problem.Error()))
}

// A sum is what split returns.
type sum struct{ starlark.Tuple }

func (sum) Type() string { return "split" }

func (r *runner) builtins() starlark.StringDict {
	split := func(_ *starlark.Thread, _ *starlark.Builtin, parts starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(named) > 0 {
			return nil, errors.New("split takes positions, without names")
		}
		return &sum{slices.Clone(parts)}, nil
	}
	return starlark.StringDict{"param": starlark.NewBuiltin("param", r.param), "split": starlark.NewBuiltin("split", split)}
}

func (r *runner) param(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var name string
	var fallback starlark.Value
	if err := starlark.UnpackArgs("param", args, named, "name", &name, "default", &fallback); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(r.params, func(p compile.Param) bool { return p.Name == name })
	if i < 0 && r.learning {
		members, err := numbers(fallback, nil)
		if err != nil {
			return nil, fmt.Errorf("param %s: %w", name, err)
		}
		slices.Sort(members)
		value := compile.SetOf(slices.Compact(members))
		if _, single := fallback.(starlark.Int); single {
			value = compile.Value{Number: members[0]}
		}
		r.params, r.defaults = append(r.params, compile.Param{Name: name, IsSet: value.IsSet}), append(r.defaults, value)
	}
	if i < 0 || i >= len(r.values) || r.values[i] == nil {
		return fallback, nil
	}
	value := r.values[i]
	if !value.IsSet {
		return starlark.MakeInt64(value.Number), nil
	} else if value.Size() > maxLength {
		return nil, fmt.Errorf("param %s has more than %d members", name, maxLength)
	}
	members := make(starlark.Tuple, int(value.Size()))
	for i := range members {
		members[i] = starlark.MakeInt64(value.Member(int64(i)))
	}
	return members, nil
}

// maxLength is the most numbers in a position or a parameter.
const maxLength = 1 << 20

// numbers appends an integer, or the integers of a tuple or list, to p.
func numbers(v starlark.Value, p []int64) ([]int64, error) {
	if _, single := v.(starlark.Int); single {
		v = starlark.Tuple{v}
	}
	items, ok := v.(starlark.Tuple)
	if iterable, other := v.(starlark.Iterable); !ok && other && starlark.Len(v) <= maxLength {
		items = slices.Collect(starlark.Elements(iterable))
	} else if !ok {
		return nil, fmt.Errorf("expected a tuple of integers, found %s %.40s", v.Type(), v)
	}
	for _, item := range items {
		n, isInt := item.(starlark.Int)
		if !isInt {
			return nil, fmt.Errorf("expected an integer, found %s %.40s", item.Type(), item)
		}
		x, fits := n.Int64()
		if !fits {
			return nil, errors.New("overflow: a number is too large for 64 bits")
		}
		p = append(p, x)
	}
	return p, nil
}

package star

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
)

// These count the interpreter's steps, which are slower than the engine's.
const (
	// engineStepsPerStep converts them, so that a limit means about the same time in both languages.
	engineStepsPerStep = 5
	// pollEvery is rare enough to cost little, and frequent enough to stop at once.
	pollEvery = 2000
	// callSteps stands for entering the interpreter, which it does not count itself.
	callSteps = 8
	// printSteps stands for writing a line, so that an endless loop of prints ends as soon as any other.
	printSteps = 100
	// maxUnmeteredSteps ends a call that no computation is metering, such as the run of the file itself.
	maxUnmeteredSteps = 100_000_000
)

// maxCallDepth ends a recursion before it overflows Go's stack.
const maxCallDepth = 20_000

// A runner runs the script for one game, within the limits.
type runner struct {
	*Script
	values   []*ir.Value // the replaced parameters
	learning bool        // whether this is the run that finds the parameters
	thread   *starlark.Thread
	show     func(line string)   // gets what the file prints, or is nil
	globals  starlark.StringDict // nil until the file has run
	marked   []int               // the parameters that the ID marks as set

	spend     func(steps, bytes int64) error // the meter of the current computation, or nil
	reported  uint64                         // the thread's steps at the last poll
	callStart uint64                         // the thread's steps before the current call
	stopped   error                          // why the thread was cancelled
	// kept, if set, gets the defaults that the top level keeps.
	kept map[string]string
}

func (s *Script) newRunner(values []*ir.Value, show func(line string)) *runner {
	r := &runner{Script: s, values: values, show: show}
	r.thread = &starlark.Thread{
		Print:      r.print,
		OnMaxSteps: func(*starlark.Thread) { r.poll() },
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("a rule cannot load other files")
		},
	}
	r.thread.SetMaxExecutionSteps(pollEvery)
	return r
}

// print passes on what the built-in print was given, after the place of the call.
func (r *runner) print(thread *starlark.Thread, text string) {
	if r.show == nil {
		return
	}
	thread.Steps += printSteps
	caller := thread.CallFrame(1) // frame 0 is print itself
	r.show(fmt.Sprintf("%s:%d: %s", r.src.Name, caller.Pos.Line, text))
}

// setMeter is the game's Meter.
func (r *runner) setMeter(spend func(steps, bytes int64) error) { r.spend = spend }

// poll cancels the thread if it is beyond a limit, and asks to be called again.
func (r *runner) poll() {
	if err := r.checkLimits(); err != nil {
		r.stopped = err
		r.thread.Cancel("stopped")
	}
	r.reported = r.thread.Steps
	r.thread.SetMaxExecutionSteps(r.thread.Steps + pollEvery)
}

func (r *runner) checkLimits() error {
	if r.thread.CallStackDepth() > maxCallDepth {
		reason := fmt.Sprintf("%s: more than %d calls are under way; does its recursion end?", r.src.Name, maxCallDepth)
		return &grundy.LimitError{Reason: reason}
	}
	if r.spend != nil {
		return r.spend(int64(r.thread.Steps-r.reported)*engineStepsPerStep, 0)
	}
	if r.thread.Steps-r.callStart > maxUnmeteredSteps {
		reason := fmt.Sprintf("%s: one call takes more than %d steps of Starlark", r.src.Name, maxUnmeteredSteps)
		return &grundy.LimitError{Reason: reason}
	}
	return nil
}

// cause says why the interpreter failed. If poll cancelled the thread, that is
// poll's reason, and the thread is made ready for the next call.
func (r *runner) cause(err error) error {
	stopped := r.stopped
	if stopped == nil {
		return r.locate(err)
	}
	r.stopped = nil
	r.thread.Uncancel()
	return stopped
}

// call applies one of the file's functions to a position.
func (r *runner) call(fn starlark.Callable, p grundy.Position) (starlark.Value, error) {
	tuple := make(starlark.Tuple, len(p))
	for i, x := range p {
		tuple[i] = starlark.MakeInt64(x)
	}
	r.callStart = r.thread.Steps
	r.thread.Steps += uint64(callSteps + len(p)/2) // copying two numbers is about one step
	result, err := starlark.Call(r.thread, fn, starlark.Tuple{tuple}, nil)
	if err == nil {
		return result, nil
	}
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		failure.Msg += fmt.Sprintf(" (at %.80v)", p)
	}
	return nil, r.cause(err)
}

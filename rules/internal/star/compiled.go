package star

import (
	"go.starlark.net/starlark"

	"github.com/sprague/sprague/rules/internal/star/subset"
)

// freeDeclines is how many more calls may be declined than are answered, before a
// function is left to the interpreter for good.
const freeDeclines = 16

// A compiled function is one of the file's, as package subset runs it.
type compiled struct {
	*subset.Function // nil until it is needed
	runner           *runner
	source           *starlark.Function
	credit           int // how many more calls may be declined
}

func (r *runner) compile(fn starlark.Callable) *compiled {
	source, isDefined := fn.(*starlark.Function)
	if !isDefined || r.interpreted {
		return &compiled{}
	}
	return &compiled{runner: r, source: source, credit: freeDeclines}
}

// isWorthTrying readies the function for a call, unless it has declined too many.
func (c *compiled) isWorthTrying() bool {
	if c.credit > 0 && c.Function == nil {
		c.Function = subset.Compile(c.source, c.runner.tree.functions)
	}
	return c.credit > 0
}

// charge accounts for the latest call. One that was declined is charged by the
// interpreter, which does at least as much.
func (c *compiled) charge(answered bool) error {
	if !answered {
		c.credit--
		return nil
	}
	c.credit++
	if c.runner.spend == nil {
		return nil
	}
	return c.runner.spend(c.Steps(), 0)
}

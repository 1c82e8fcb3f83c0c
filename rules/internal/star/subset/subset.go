// Package subset runs the part of Starlark that most rules keep to, several times as
// fast as the interpreter: integers of 64 bits, booleans, tuples, lists and ranges,
// and the functions that a file defines at its top level.
//
// A function is compiled to closures. Its values hold no pointers: their contents lie
// in a few arrays that the next call writes over, so a call allocates nothing.
//
// There are no errors. A call that meets anything else, be it a string, an overflow, a
// mistake or a long loop, declines, and is left to the interpreter. As the globals are
// frozen, it has changed nothing by then.
package subset

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Function is a compiled function of a position. It serves one call at a time.
type Function struct {
	machine   machine
	entry     *function
	constants extent // of the machine's arrays, which calls leave alone
}

// Compile prepares fn, whose globals must be frozen. Definitions has the resolved
// syntax of the functions of its file, by their positions.
func Compile(fn *starlark.Function, definitions map[syntax.Position]*resolve.Function) *Function {
	f := &Function{}
	c := &compiler{
		machine:     &f.machine,
		definitions: definitions,
		globals:     fn.Globals(),
		constants:   map[string]value{},
		functions:   map[*starlark.Function]*function{},
	}
	f.entry = c.function(fn)
	f.constants = f.machine.extent()
	return f
}

// Steps is the work of the latest call, in steps of the engine.
func (f *Function) Steps() int64 { return f.machine.steps }

func (f *Function) call(p []int64) value {
	m := &f.machine
	m.restart(f.constants)
	m.push(m.row(p))
	return m.call(f.entry, 0)
}

// Integer is the result for p, if that is an integer.
func (f *Function) Integer(p []int64) (result int64, ok bool) {
	result = f.machine.integerOf(f.call(p))
	return result, !f.machine.declined
}

// Truth is whether the result for p counts as true, unless it is None.
func (f *Function) Truth(p []int64) (result, ok bool) {
	v := f.call(p)
	return f.machine.truth(v), !f.machine.declined && v.kind != none
}

package subset

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// mostNesting is how deep sequences may lie within each other where they are copied or
// compared. It is below the interpreter's limit, and ends a list that holds itself.
const mostNesting = 8

// A compiler makes the closures of one function and of those that it calls. What it
// does not know becomes a closure that declines, as it may never be reached.
type compiler struct {
	machine     *machine // which keeps the constants
	definitions map[syntax.Position]*resolve.Function
	globals     starlark.StringDict
	constants   map[string]value // the globals that have been copied
	functions   map[*starlark.Function]*function

	nodes int // how many expressions have been compiled that no step is charged for yet
}

// A function is a compiled def or lambda.
type function struct {
	params    int
	defaults  []value // of the last parameters
	variables int     // with the parameters, which come first
	body      statement
}

func (c *compiler) function(fn *starlark.Function) *function {
	if f, ok := c.functions[fn]; ok {
		return f
	}
	f := &function{body: declineStatement}
	c.functions[fn] = f
	definition := c.definitions[fn.Position()]
	if definition == nil || fn.HasVarargs() || fn.HasKwargs() || fn.NumKwonlyParams() > 0 {
		return f
	}
	f.params = fn.NumParams()
	f.variables = len(definition.Locals)
	for i := range f.params {
		if fallback := fn.ParamDefault(i); fallback != nil {
			f.defaults = append(f.defaults, c.constant(fallback))
		}
	}
	f.body = c.block(definition.Body)
	return f
}

// cost runs compile, and returns the steps of the expressions that it has compiled.
func (c *compiler) cost(compile func()) int {
	outer := c.nodes
	c.nodes = 0
	compile()
	steps := 1 + c.nodes
	c.nodes = outer
	return steps
}

// global is the value of a global, or invalid.
func (c *compiler) global(name string) value {
	if _, ok := c.constants[name]; !ok {
		c.constants[name] = c.constant(c.globals[name])
	}
	return c.constants[name]
}

// constant copies a frozen value into the machine. It is invalid if any part of it does not fit.
func (c *compiler) constant(v starlark.Value) value {
	m := c.machine
	before := m.extent()
	m.declined = false
	copied := m.copyOf(v, mostNesting)
	if m.declined {
		m.restart(before)
		return value{}
	}
	return copied
}

func (m *machine) copyOf(v starlark.Value, depth int) value {
	switch v := v.(type) {
	case starlark.NoneType:
		return value{kind: none}
	case starlark.Bool:
		return booleanValue(bool(v))
	case starlark.Int:
		if x, ok := v.Int64(); ok {
			return integerValue(x)
		}
	case starlark.Tuple:
		return m.tuple(m.copyItems(v, depth))
	case *starlark.List:
		frozen := m.list(m.copyItems(v, depth))
		m.lock(frozen, 1)
		return frozen
	}
	return m.decline()
}

func (m *machine) copyItems(sequence starlark.Indexable, depth int) []value {
	if depth == 0 {
		m.decline()
	}
	base := len(m.stack)
	for i := 0; i < sequence.Len() && m.step(1); i++ {
		m.push(m.copyOf(sequence.Index(i), depth-1))
	}
	return m.pop(base)
}

// bindingOf is what a name stands for. It is zero for any other expression.
func bindingOf(e syntax.Expr) (name string, binding resolve.Binding) {
	if ident, ok := e.(*syntax.Ident); ok {
		if bound, ok := ident.Binding.(*resolve.Binding); ok {
			return ident.Name, *bound
		}
	}
	return "", resolve.Binding{}
}

package subset

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An expression leaves the stack as it finds it.
type expression func(m *machine) value

func (c *compiler) expression(e syntax.Expr) expression {
	c.nodes++
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return c.expression(e.X)
	case *syntax.Literal:
		if x, ok := e.Value.(int64); ok {
			return fixed(integerValue(x))
		}
	case *syntax.Ident:
		return c.name(e)
	case *syntax.TupleExpr:
		items := c.expressions(e.List)
		return func(m *machine) value { return m.tuple(m.pop(m.pushEach(items))) }
	case *syntax.ListExpr:
		items := c.expressions(e.List)
		return func(m *machine) value { return m.list(m.pop(m.pushEach(items))) }
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.CondExpr:
		return c.choice(e)
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.binary(e)
	case *syntax.IndexExpr:
		sequence := c.expression(e.X)
		index := c.expression(e.Y)
		return func(m *machine) value { return itemOf(m, sequence(m), index(m)) }
	case *syntax.SliceExpr:
		return c.slice(e)
	case *syntax.CallExpr:
		return c.call(e)
	}
	return (*machine).decline
}

func (c *compiler) expressions(written []syntax.Expr) []expression {
	all := make([]expression, len(written))
	for i, e := range written {
		all[i] = c.expression(e)
	}
	return all
}

// optional compiles an expression that is None if it is left out.
func (c *compiler) optional(e syntax.Expr) expression {
	if e == nil {
		return fixed(value{kind: none})
	}
	return c.expression(e)
}

func fixed(v value) expression {
	if v.kind == invalid {
		return (*machine).decline
	}
	return func(*machine) value { return v }
}

func (c *compiler) name(e *syntax.Ident) expression {
	name, binding := bindingOf(e)
	switch binding.Scope {
	case resolve.Global:
		return fixed(c.global(name))
	case resolve.Universal:
		return fixed(c.constant(starlark.Universe[name]))
	case resolve.Local:
		index := binding.Index
		return func(m *machine) value {
			v := m.stack[m.frame+index]
			if v.kind == invalid {
				m.decline()
			}
			return v
		}
	}
	return (*machine).decline
}

func (c *compiler) comprehension(e *syntax.Comprehension) expression {
	if e.Curly {
		return (*machine).decline
	}
	pushAll := c.clauses(e.Clauses, e.Body)
	return func(m *machine) value {
		base := len(m.stack)
		pushAll(m)
		return m.list(m.pop(base))
	}
}

// clauses compiles the rest of a comprehension, which leaves its items on the stack.
func (c *compiler) clauses(clauses []syntax.Node, body syntax.Expr) statement {
	if len(clauses) == 0 {
		item := c.expression(body)
		return func(m *machine) flow {
			m.push(item(m))
			return proceeds
		}
	}
	rest := func() statement { return c.clauses(clauses[1:], body) }
	switch clause := clauses[0].(type) {
	case *syntax.ForClause:
		return c.loop(clause.Vars, clause.X, rest)
	case *syntax.IfClause:
		return branch(c.expression(clause.Cond), rest(), proceed)
	}
	return declineStatement
}

func (c *compiler) choice(e *syntax.CondExpr) expression {
	condition := c.expression(e.Cond)
	then := c.expression(e.True)
	otherwise := c.expression(e.False)
	return func(m *machine) value {
		if m.truth(condition(m)) {
			return then(m)
		}
		return otherwise(m)
	}
}

func (c *compiler) unary(e *syntax.UnaryExpr) expression {
	operand := c.expression(e.X)
	switch e.Op {
	case syntax.NOT:
		return func(m *machine) value { return booleanValue(!m.truth(operand(m))) }
	case syntax.MINUS:
		return func(m *machine) value { return subtract(m, integerValue(0), operand(m)) }
	case syntax.TILDE:
		return func(m *machine) value { return integerValue(^m.integerOf(operand(m))) }
	}
	return (*machine).decline
}

func (c *compiler) binary(e *syntax.BinaryExpr) expression {
	left := c.expression(e.X)
	right := c.expression(e.Y)
	if e.Op != syntax.AND && e.Op != syntax.OR {
		apply := binaryOperator(e.Op)
		return func(m *machine) value { return apply(m, left(m), right(m)) }
	}
	decisive := e.Op == syntax.OR
	return func(m *machine) value {
		x := left(m)
		if m.truth(x) == decisive {
			return x
		}
		return right(m)
	}
}

func (c *compiler) slice(e *syntax.SliceExpr) expression {
	sequence := c.expression(e.X)
	from := c.optional(e.Lo)
	to := c.optional(e.Hi)
	step := c.optional(e.Step)
	return func(m *machine) value { return m.slice(sequence(m), from(m), to(m), step(m)) }
}

// call compiles a call. An argument with a name or a star is an operator that declines.
func (c *compiler) call(e *syntax.CallExpr) expression {
	args := c.expressions(e.Args)
	if method, ok := e.Fn.(*syntax.DotExpr); ok && len(args) == 1 {
		receiver := c.expression(method.X)
		apply := listMethod(method.Name.Name)
		return func(m *machine) value { return apply(m, receiver(m), args[0](m)) }
	}
	name, binding := bindingOf(e.Fn)
	if binding.Scope == resolve.Universal || binding.Scope == resolve.Predeclared {
		apply := builtinNamed(name, len(args))
		return func(m *machine) value {
			base := m.pushEach(args)
			result := apply(m, m.stack[base:])
			m.pop(base)
			return result
		}
	}
	fn, isFunction := c.globals[name].(*starlark.Function)
	if binding.Scope != resolve.Global || !isFunction {
		return (*machine).decline
	}
	f := c.function(fn)
	return func(m *machine) value { return m.call(f, m.pushEach(args)) }
}

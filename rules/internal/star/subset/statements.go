package subset

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A statement is run for its effect, and says where to go on.
type statement func(m *machine) flow

type flow uint8

const (
	proceeds flow = iota
	continues
	breaks
	returns // also after declining
)

// A target is the left side of an assignment.
type target func(m *machine, v value)

func declineStatement(m *machine) flow {
	m.decline()
	return returns
}

func (c *compiler) block(written []syntax.Stmt) statement {
	statements := make([]statement, len(written))
	steps := make([]int, len(written))
	for i, s := range written {
		steps[i] = c.cost(func() { statements[i] = c.statement(s) })
	}
	return func(m *machine) flow {
		for i, run := range statements {
			if !m.step(steps[i]) {
				return returns
			}
			if next := run(m); next != proceeds {
				return next
			}
		}
		return proceeds
	}
}

func (c *compiler) statement(s syntax.Stmt) statement {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		return c.effect(s.X)
	case *syntax.AssignStmt:
		return c.assignment(s)
	case *syntax.IfStmt:
		return branch(c.expression(s.Cond), c.block(s.True), c.block(s.False))
	case *syntax.ForStmt:
		return c.loop(s.Vars, s.X, func() statement { return c.block(s.Body) })
	case *syntax.WhileStmt:
		return c.while(s)
	case *syntax.BranchStmt:
		next := map[syntax.Token]flow{syntax.PASS: proceeds, syntax.CONTINUE: continues, syntax.BREAK: breaks}[s.Token]
		return func(*machine) flow { return next }
	case *syntax.ReturnStmt:
		result := c.optional(s.Result)
		return func(m *machine) flow {
			m.result = result(m)
			return returns
		}
	}
	return declineStatement
}

func proceed(*machine) flow { return proceeds }

func (c *compiler) effect(e syntax.Expr) statement {
	if _, ok := e.(*syntax.Literal); ok { // a doc string
		return proceed
	}
	evaluate := c.expression(e)
	return func(m *machine) flow {
		evaluate(m)
		return proceeds
	}
}

func branch(condition expression, then, otherwise statement) statement {
	return func(m *machine) flow {
		if m.truth(condition(m)) {
			return then(m)
		}
		return otherwise(m)
	}
}

// loop compiles a for, of a statement or of a comprehension.
func (c *compiler) loop(variables, over syntax.Expr, compileBody func() statement) statement {
	evaluate := c.expression(over)
	var assign target
	var body statement
	steps := c.cost(func() {
		assign = c.target(variables)
		body = compileBody()
	})
	return func(m *machine) flow {
		sequence := evaluate(m)
		length := m.length(sequence)
		m.lock(sequence, 1)
		next := proceeds
		for i := 0; i < length && next < breaks && m.step(steps); i++ {
			assign(m, m.at(sequence, i))
			next = body(m)
		}
		m.lock(sequence, -1)
		return afterLoop(next)
	}
}

func (c *compiler) while(s *syntax.WhileStmt) statement {
	var condition expression
	steps := c.cost(func() { condition = c.expression(s.Cond) })
	body := c.block(s.Body)
	return func(m *machine) flow {
		next := proceeds
		for next < breaks && m.step(steps) && m.truth(condition(m)) {
			next = body(m)
		}
		return afterLoop(next)
	}
}

func afterLoop(last flow) flow {
	if last == returns {
		return returns
	}
	return proceeds
}

func (c *compiler) assignment(s *syntax.AssignStmt) statement {
	right := c.expression(s.RHS)
	if s.Op != syntax.EQ {
		return c.update(s.LHS, s.Op-syntax.PLUS_EQ+syntax.PLUS, right) // the two kinds of token are in one order
	}
	assign := c.target(s.LHS)
	return func(m *machine) flow {
		assign(m, right(m))
		return proceeds
	}
}

// update compiles x += y and its like.
func (c *compiler) update(left syntax.Expr, token syntax.Token, right expression) statement {
	apply := binaryOperator(token)
	if token == syntax.PLUS {
		apply = addInPlace
	}
	if item, ok := left.(*syntax.IndexExpr); ok { // its list and its index are evaluated once
		evaluateList := c.expression(item.X)
		evaluateIndex := c.expression(item.Y)
		return func(m *machine) flow {
			sequence := evaluateList(m)
			index := evaluateIndex(m)
			m.setItem(sequence, index, apply(m, itemOf(m, sequence, index), right(m)))
			return proceeds
		}
	}
	current := c.expression(left)
	assign := c.target(left)
	return func(m *machine) flow {
		assign(m, apply(m, current(m), right(m)))
		return proceeds
	}
}

func (c *compiler) target(e syntax.Expr) target {
	c.nodes++
	if _, binding := bindingOf(e); binding.Scope == resolve.Local {
		index := binding.Index
		return func(m *machine, v value) { m.stack[m.frame+index] = v }
	}
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return c.target(e.X)
	case *syntax.TupleExpr:
		return c.unpack(e.List)
	case *syntax.ListExpr:
		return c.unpack(e.List)
	case *syntax.IndexExpr:
		sequence := c.expression(e.X)
		index := c.expression(e.Y)
		return func(m *machine, v value) { m.setItem(sequence(m), index(m), v) }
	}
	return func(m *machine, _ value) { m.decline() }
}

func (c *compiler) unpack(written []syntax.Expr) target {
	var targets []target
	for _, e := range written {
		targets = append(targets, c.target(e))
	}
	return func(m *machine, v value) {
		base := m.pushItems(v) // a target may change the list that is being unpacked
		if len(m.stack)-base == len(targets) {
			for i, assign := range targets {
				assign(m, m.stack[base+i])
			}
		} else {
			m.decline()
		}
		m.pop(base)
	}
}

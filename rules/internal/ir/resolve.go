package ir

import (
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// A scope is one local name, and the scope around it.
type scope struct {
	name    string
	meaning *Node
	outer   *scope
}

func (r *resolver) expr(x syntax.Expr, s *scope) *Node {
	n := &Node{At: x.Start()}
	switch x := x.(type) {
	case *syntax.Number:
		if x.Value.IsInt64() {
			return r.constant(n.At, x.Value.Int64())
		}
		n.Form = Big
		n.Big = x.Value
	case *syntax.Name:
		return r.name(x, nil, s)
	case *syntax.Call:
		return r.name(x.Name, r.exprs(x.Args, s), s)
	case *syntax.List:
		n.Form = List
		n.List = r.list(x, s)
	case *syntax.Unary:
		n.Form = Apply
		n.Op = r.Ops.Operator(x.Op, 1)
		n.Args = []*Node{r.expr(x.X, s)}
	case *syntax.Binary:
		n.Form = Apply
		n.Op = r.Ops.Operator(x.Op, 2)
		n.Args = []*Node{r.expr(x.X, s), r.expr(x.Y, s)}
	case *syntax.Chain:
		n.Form = Chain
		n.Args = r.exprs(x.Terms, s)
		for i, spelling := range x.Ops {
			n.Links = append(n.Links, Link{Op: r.Ops.Operator(spelling, 2), Left: n.Args[i], Right: n.Args[i+1]})
		}
	case *syntax.Choice:
		n.Form = Choice
		n.Args = r.exprs([]syntax.Expr{x.If, x.Then, x.Else}, s)
	case *syntax.Tuple:
		n.Form = Tuple
		n.Args = r.exprs(x.Entries, s)
	case *syntax.Span:
		n.Form = Span
		n.Args = []*Node{r.expr(x.Lo, s)}
		if x.Hi != nil {
			n.Args = append(n.Args, r.expr(x.Hi, s))
		}
	}
	return r.add(n)
}

func (r *resolver) exprs(xs []syntax.Expr, s *scope) []*Node {
	var nodes []*Node
	for _, x := range xs {
		nodes = append(nodes, r.expr(x, s))
	}
	return nodes
}

func (r *resolver) list(x *syntax.List, s *scope) *WrittenList {
	list := &WrittenList{}
	for _, written := range x.Clauses {
		n := r.expr(written.Expr, s)
		if written.Var == nil {
			list.Clauses = append(list.Clauses, Clause{Condition: n, Clip: NoSlot})
			continue
		}
		slot := r.newSlots(1)
		list.Clauses = append(list.Clauses, Clause{Set: n, Slot: slot, Name: written.Var, Clip: NoSlot})
		s = &scope{name: written.Var.Text, meaning: &Node{Form: Variable, Slot: slot}, outer: s}
	}
	list.Items = r.exprs(x.Items, s)
	if x.Except != nil {
		except := &WrittenList{Items: r.exprs(x.Except, s)}
		list.Except = r.add(&Node{At: x.Except[0].Start(), Form: List, List: except})
	}
	return list
}

// name resolves a name, or a call if it has arguments.
func (r *resolver) name(x *syntax.Name, args []*Node, s *scope) *Node {
	meaning := r.lookup(x, s)
	if meaning == nil {
		r.unknown(x, s)
		return r.constant(x.Pos, 0)
	}
	arity := 0
	switch meaning.Form {
	case Apply:
		arity = meaning.Op.Arity
	case Call:
		arity = len(r.definitions[meaning.Func.Index].Args)
	}
	switch {
	case arity == 0 && args != nil:
		r.fail(x.Pos, "%s is not a function; for a product write %[1]s*(…)", x.Text)
	case arity != 0 && args == nil:
		r.fail(x.Pos, "%s is a function: write %[1]s(…) with its arguments", x.Text)
	case arity != op.Variadic && arity != len(args):
		r.fail(x.Pos, "%s takes %d argument(s), not %d", x.Text, arity, len(args))
	}
	if r.inside != nil && meaning.Form == Call {
		r.calls[r.inside.Index] = append(r.calls[r.inside.Index], meaning.Func)
	}
	if r.inside != nil && meaning.Form == Coordinate {
		r.inside.ReadsPosition = true
	}
	n := *meaning
	n.At = x.Pos
	n.Name = x.Text
	n.Args = args
	return r.add(&n)
}

// lookup is a pattern for the node that a name stands for, or nil. The rule's
// own names hide the built-in ones.
func (r *resolver) lookup(x *syntax.Name, s *scope) *Node {
	for ; s != nil; s = s.outer {
		if s.name == x.Text {
			return s.meaning
		}
	}
	if global, ok := r.globals[x.Text]; ok {
		return global
	}
	lower := strings.ToLower(x.Text)
	switch {
	case r.claims[lower] != nil && r.inside != nil && r.inside.Role == Claim:
		return &Node{Form: Call, Func: r.claims[lower]}
	case lower == "n" && r.File.Position == nil && r.Heaps == 1:
		return &Node{Form: Coordinate}
	case lower == "last" && r.Heaps > 0:
		if r.usesLast == nil {
			r.usesLast = &x.Pos
		}
		if r.inside != nil {
			r.inside.readsLast = true
		}
		return &Node{Form: Coordinate, Slot: r.Width}
	case lower == "true":
		return r.constant(x.Pos, 1)
	case lower == "false":
		return r.constant(x.Pos, 0)
	}
	builtin := r.Ops.Builtin(lower)
	if builtin == nil {
		return nil
	}
	return &Node{Form: Apply, Op: builtin}
}

func (r *resolver) unknown(x *syntax.Name, s *scope) {
	var names []string
	for ; s != nil; s = s.outer {
		names = append(names, s.name)
	}
	names = append(names, slices.Sorted(maps.Keys(r.globals))...)
	names = append(names, "last")
	names = append(names, slices.Sorted(slices.Values(r.Ops.Builtins()))...)
	hint := syntax.Suggest(x.Text, names)
	switch {
	case x.Text == "sqrt":
		hint = "; did you mean isqrt?"
	case x.Text == "range":
		hint = "; a range includes both ends, so Python's range(1, 4) is 1..3"
	case x.Text == "floor" || x.Text == "ceil":
		hint = "; / already rounds down, and ceildiv(a, b) rounds up"
	case hint == "" && r.Heaps > 0:
		hint = "; define it with position, param or let, or give it values with for " + x.Text + " in …"
	}
	r.fail(x.Pos, "unknown name %s%s", x.Text, hint)
}

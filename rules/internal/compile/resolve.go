package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// builtins gives the number of arguments of each built-in name; -1 is any.
func builtins() map[string]int {
	return map[string]int{
		"primes": 0, "squares": 0, "cubes": 0, "triangular": 0, "fibonacci": 0, "factorials": 0,
		"powers": 1, "divisors": 1, "digits": 1,
		"min": -1, "max": -1, "gcd": -1, "pick": -1,
		"abs": 1, "isqrt": 1, "popcount": 1, "bitlen": 1, "digitsum": 1, "size": 1, "sum": 1, "nimsum": 1,
		"valuation": 2, "ceildiv": 2,
	}
}

// A scope is one local name, and the scope around it.
type scope struct {
	name  string
	node  *node
	outer *scope
}

// A compiler builds a Program. Like the parser, it keeps its first error.
type compiler struct {
	*Program
	builtins  map[string]int
	globals   map[string]*node
	claims    map[string]*function
	constants map[int64]int
	inside    *function
	usesLast  *syntax.Pos
	governed  int // pairs of an item and a clause
	err       error
}

func (c *compiler) fail(at syntax.Pos, format string, args ...any) {
	if c.err == nil {
		c.err = c.src.Errorf(at, format, args...)
	}
}

func (c *compiler) newSlots(count int) int {
	c.slots = append(c.slots, make([]int64, count)...)
	return len(c.slots) - count
}

func (c *compiler) constant(at syntax.Pos, value int64) *node {
	slot, ok := c.constants[value]
	if !ok {
		slot = c.newSlots(1)
		c.slots[slot], c.constants[value] = value, slot
	}
	return &node{at: at, op: "const", slot: slot}
}

func (c *compiler) declare(name *syntax.Name, n *node) {
	if c.globals[name.Text] != nil {
		c.fail(name.Pos, "%s is defined twice", name.Text)
	}
	c.globals[name.Text] = n
}

func (c *compiler) resolve(x syntax.Expr, s *scope) *node {
	n := &node{at: x.Start()}
	switch x := x.(type) {
	case *syntax.Number:
		if x.Value.IsInt64() {
			return c.constant(n.at, x.Value.Int64())
		}
		n.op, n.big = "big", x.Value
	case *syntax.Name:
		return c.name(x, nil, s)
	case *syntax.Call:
		return c.name(x.Name, c.resolveAll(x.Args, s), s)
	case *syntax.List:
		n.op, n.list = "list", c.resolveList(x, s)
		return n
	case *syntax.Unary:
		n.op = strings.Replace(x.Op, "-", "neg", 1)
	case *syntax.Binary:
		n.op = x.Op
	case *syntax.Chain:
		n.op, n.ops = "chain", x.Ops
	case *syntax.Choice:
		n.op = "?"
	case *syntax.Tuple:
		n.op = "tuple"
	case *syntax.Span:
		n.op = ".."
	}
	n.args = c.resolveAll(syntax.Children(x), s)
	return n
}

func (c *compiler) resolveAll(xs []syntax.Expr, s *scope) (nodes []*node) {
	for _, x := range xs {
		nodes = append(nodes, c.resolve(x, s))
	}
	return nodes
}

func (c *compiler) resolveList(x *syntax.List, s *scope) *list {
	l := &list{}
	for _, written := range x.Clauses {
		n := c.resolve(written.Expr, s)
		if written.Var == nil {
			l.clauses = append(l.clauses, clause{cond: n})
			continue
		}
		slot := c.newSlots(1)
		l.clauses = append(l.clauses, clause{set: n, slot: slot, name: written.Var, clip: -1})
		s = &scope{written.Var.Text, &node{op: "var", slot: slot}, s}
	}
	l.items = c.resolveAll(x.Items, s)
	if x.Except != nil {
		l.except = &node{at: x.Except[0].Start(), op: "list", list: &list{items: c.resolveAll(x.Except, s)}}
	}
	return l
}

// name resolves a name, or a call if it has arguments.
func (c *compiler) name(x *syntax.Name, args []*node, s *scope) *node {
	found, lower, want := c.lookup(x, s), strings.ToLower(x.Text), 0
	if found == nil {
		var ok bool
		if want, ok = c.builtins[lower]; !ok {
			c.unknown(x, s)
			return c.constant(x.Pos, 0)
		}
		found = &node{op: lower}
	}
	if found.fn != nil {
		want = len(found.fn.def.Args)
	}
	switch {
	case want == 0 && args != nil:
		c.fail(x.Pos, "%s is not a function; for a product write %[1]s*(…)", x.Text)
	case want != 0 && args == nil:
		c.fail(x.Pos, "%s is a function: write %[1]s(…) with its arguments", x.Text)
	case want > 0 && want != len(args):
		c.fail(x.Pos, "%s takes %d argument(s), not %d", x.Text, want, len(args))
	}
	if f := c.inside; f != nil && found.fn != nil {
		f.calls = append(f.calls, found.fn)
	} else if f != nil && found.op == "coordinate" {
		f.coordinates = true
	}
	return &node{at: x.Pos, op: found.op, slot: found.slot, fn: found.fn, args: args}
}

func (c *compiler) lookup(x *syntax.Name, s *scope) *node {
	for ; s != nil; s = s.outer {
		if s.name == x.Text {
			return s.node
		}
	}
	switch lower := strings.ToLower(x.Text); {
	case c.globals[x.Text] != nil:
		return c.globals[x.Text]
	case c.claims[lower] != nil && c.inside != nil && c.inside.role == "claim":
		return &node{op: "call", fn: c.claims[lower]}
	case lower == "n" && c.file.Position == nil && c.heaps == 1:
		return &node{op: "coordinate"}
	case lower == "last" && c.heaps > 0:
		if c.usesLast == nil {
			c.usesLast = &x.Pos
		}
		return &node{op: "coordinate", slot: c.width}
	case lower == "true":
		return c.constant(x.Pos, 1)
	case lower == "false":
		return c.constant(x.Pos, 0)
	}
	return nil
}

func (c *compiler) unknown(x *syntax.Name, s *scope) {
	var names []string
	for ; s != nil; s = s.outer {
		names = append(names, s.name)
	}
	names = append(names, slices.Sorted(maps.Keys(c.globals))...)
	names = append(append(names, "last"), slices.Sorted(maps.Keys(c.builtins))...)
	hint := syntax.Suggest(x.Text, names)
	switch {
	case x.Text == "sqrt":
		hint = "; did you mean isqrt?"
	case x.Text == "range":
		hint = "; a range includes both ends, so Python's range(1, 4) is 1..3"
	case x.Text == "floor" || x.Text == "ceil":
		hint = "; / already rounds down, and ceildiv(a, b) rounds up"
	case hint == "" && c.heaps > 0:
		hint = "; define it with position, param or let, or give it values with for " + x.Text + " in …"
	}
	c.fail(x.Pos, "unknown name %s%s", x.Text, hint)
}

func (c *compiler) resolveFunction(f *function) {
	c.inside, f.from = f, len(c.slots)
	var s *scope
	for i, arg := range f.def.Args {
		if slices.ContainsFunc(f.def.Args[:i], func(a *syntax.Name) bool { return a.Text == arg.Text }) {
			c.fail(arg.Pos, "two arguments are called %s", arg.Text)
		}
		n := &node{op: "coordinate", slot: i} // a claim's arguments are the position
		if f.role != "claim" {
			n = &node{op: "var", slot: c.newSlots(1)}
		}
		f.args, s = append(f.args, n.slot), &scope{arg.Text, n, s}
	}
	f.body = c.resolve(f.def.Value, s)
	c.inside, f.to, f.height = nil, len(c.slots), f.body.height()
}

// link finds what each function reaches.
func (c *compiler) link() {
	for _, f := range c.functions {
		seen := make([]bool, len(c.functions))
		for queue := slices.Clone(f.calls); len(queue) > 0; queue = queue[1:] {
			if g := queue[0]; !seen[g.index] {
				seen[g.index], f.reach = true, f.reach+1
				f.coordinates = f.coordinates || g.coordinates
				queue = append(queue, g.calls...)
			}
		}
		f.recursive = seen[f.index]
		if name := f.def.Name; f.recursive && f.def.Args == nil {
			c.fail(name.Pos, "%s is defined by itself; only a function may call itself", name.Text)
		} else if f.role == "param" && f.coordinates {
			c.fail(name.Pos, "the parameter %s depends on the position: define it with let", name.Text)
		}
	}
}

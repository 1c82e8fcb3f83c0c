package compile

import "slices"

// An operand is a number: the result of fn, or if that is nil, a slot.
type operand struct {
	fn   func(m *machine) int64
	slot int
}

func (o operand) get(m *machine) int64 {
	if o.fn == nil {
		return m.vars[o.slot]
	}
	return o.fn(m)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// number compiles a node that must be one number.
func (c *compiler) number(n *node) operand {
	if n.number != nil {
		return *n.number
	}
	o := operand{slot: n.slot}
	switch k := n.kind(); {
	case k.set:
		c.fail(n.at, "a set stands where a number is needed; size, sum, min and max make one from a set")
	case k.width > 1:
		c.fail(n.at, "a tuple stands where a number is needed")
	case n.op == "call" && n.fn.role == "param":
		o.slot = n.fn.slot
	case n.op != "const" && n.op != "coordinate" && n.op != "var":
		o.fn = c.operation(n)
		// What does not change in a loop is worked out once, if that is dear.
		if dear := n.op == "call" || len(n.args) == 1 && n.args[0].kind().set; n.constant() || dear && len(n.depends().vars) == 0 {
			o.fn = c.cacheNumber(n, o.fn)
		}
	}
	n.number = &o
	return o
}

func (c *compiler) numbers(nodes []*node) []operand {
	all := make([]operand, len(nodes))
	for i, n := range nodes {
		all[i] = c.number(n)
	}
	return all
}

// condition compiles a node whose value is taken as true or false.
func (c *compiler) condition(n *node) operand {
	if n.op == "|" {
		c.fail(n.at, "| is bitwise or, which as a condition could be meant as \"divides\": write n %% d == 0 for that, or (a | b) != 0")
	}
	return c.number(n)
}

func (c *compiler) cacheNumber(n *node, fn func(*machine) int64) func(*machine) int64 {
	index, constant := c.newCache(), n.constant()
	return func(m *machine) int64 {
		entry := &m.caches[index]
		if entry.epoch != 1 && entry.epoch != m.epoch {
			entry.number = fn(m)
			entry.epoch = m.stamp(constant)
		}
		return entry.number
	}
}

func (c *compiler) newCache() int {
	c.caches++
	return c.caches - 1
}

// stamp is the epoch for a value that was just worked out.
func (m *machine) stamp(constant bool) uint64 {
	switch {
	case m.err != nil:
		return 0
	case constant:
		return 1
	}
	return m.epoch
}

func (c *compiler) operation(n *node) func(*machine) int64 {
	switch n.op {
	case "big":
		return func(m *machine) int64 { return m.box(n.at, n.big) }
	case "call":
		call := c.call(n)
		return func(m *machine) int64 { return call(m).number }
	case "chain":
		return c.chain(n)
	case "not":
		x := c.condition(n.args[0])
		return func(m *machine) int64 { return truth(x.get(m) == 0) }
	case "and":
		x, y := c.condition(n.args[0]), c.condition(n.args[1])
		return func(m *machine) int64 { return truth(x.get(m) != 0 && y.get(m) != 0) }
	case "or":
		x, y := c.condition(n.args[0]), c.condition(n.args[1])
		return func(m *machine) int64 { return truth(x.get(m) != 0 || y.get(m) != 0) }
	case "?":
		test, x, y := c.condition(n.args[0]), c.number(n.args[1]), c.number(n.args[2])
		return func(m *machine) int64 {
			if test.get(m) != 0 {
				return x.get(m)
			}
			return y.get(m)
		}
	case "pick":
		index, choices := c.number(n.args[0]), c.numbers(n.args[1:])
		return func(m *machine) int64 {
			i := index.get(m)
			if i < 0 || i >= int64(len(choices)) {
				return m.fail(n.at, "pick has no choice number %v; it counts from 0", m.unbox(i))
			}
			return choices[i].get(m)
		}
	case "size", "sum", "nimsum", "min", "max", "gcd":
		return c.aggregate(n)
	}
	return binary(n, c.number(n.args[0]), c.number(n.args[len(n.args)-1]))
}

// binary compiles an operation on two numbers, or on one that is given twice.
func binary(n *node, x, y operand) func(*machine) int64 {
	at, op := n.at, n.op
	switch op {
	case "+":
		return func(m *machine) int64 {
			a, b := x.get(m), y.get(m)
			if sum, ok := add(a, b); ok {
				return sum
			}
			return m.apply(at, op, a, b)
		}
	case "-":
		return func(m *machine) int64 {
			a, b := x.get(m), y.get(m)
			if difference, ok := subtract(a, b); ok {
				return difference
			}
			return m.apply(at, op, a, b)
		}
	case "*":
		return func(m *machine) int64 {
			a, b := x.get(m), y.get(m)
			if product, ok := multiply(a, b); ok {
				return product
			}
			return m.apply(at, op, a, b)
		}
	case "/", "%":
		remainder := op == "%"
		return func(m *machine) int64 {
			a, b := x.get(m), y.get(m)
			switch {
			case a < boxed || b <= 0:
				return m.apply(at, op, a, b)
			case remainder:
				r := a % b
				return r + b&(r>>63)
			}
			return floorDiv(a, b)
		}
	}
	if len(n.args) == 1 {
		y = operand{slot: x.slot} // any slot: the value is not used
	}
	fast := quick(op)
	return func(m *machine) int64 {
		a, b := x.get(m), y.get(m)
		if result, ok := fast(a, b); ok {
			m.steps += 2
			return result
		}
		return m.apply(at, op, a, b)
	}
}

// combine folds one more number into an aggregate.
func (m *machine) combine(n *node, x, y int64) int64 {
	switch {
	case n.op == "min" || n.op == "max":
		if (m.compare(x, y) < 0) == (n.op == "min") {
			return x
		}
		return y
	case n.op == "gcd" && min(x, y) >= boxed:
		m.steps += 6
		return gcd(x, y)
	case n.op == "gcd":
		return m.apply(n.at, "gcd", x, y)
	case n.op == "nimsum" && x|y >= 0:
		return x ^ y
	case n.op == "nimsum":
		return m.apply(n.at, "xor", x, y)
	}
	if sum, ok := add(x, y); ok {
		return sum
	}
	return m.apply(n.at, "+", x, y)
}

func (c *compiler) aggregate(n *node) func(*machine) int64 {
	extreme := n.op == "min" || n.op == "max"
	if len(n.args) > 1 {
		all := c.numbers(n.args)
		return func(m *machine) int64 {
			result := all[0].get(m)
			for _, next := range all[1:] {
				result = m.combine(n, result, next.get(m))
			}
			return result
		}
	}
	contents, width := c.finiteSet(n.args[0]), max(n.args[0].kind().width, 1)
	if width > 1 && n.op != "size" {
		c.fail(n.at, "%s needs a set of numbers, not of tuples", n.op)
	}
	return func(m *machine) (result int64) {
		s := contents(m)
		switch {
		case s.empty() && extreme:
			return m.fail(n.at, "%s of an empty set", n.op)
		case s.empty():
			return 0
		case n.op == "size" && s.list == nil:
			return m.apply(n.at, "+", m.apply(n.at, "-", s.hi, s.lo), 1)
		case n.op == "size":
			return int64(len(s.list) / width)
		case extreme && s.list == nil:
			return m.combine(n, s.lo, s.hi)
		case extreme:
			return m.combine(n, s.list[0], s.list[len(s.list)-1])
		}
		m.each(n.at, s, func(x int64) bool {
			result = m.combine(n, result, x)
			return true
		})
		return result
	}
}

func (c *compiler) chain(n *node) func(*machine) int64 {
	if len(n.ops) == 1 {
		return c.relation(n.ops[0], n.args[0], n.args[1])
	}
	links := make([]func(*machine) int64, len(n.ops))
	for i, op := range n.ops {
		links[i] = c.relation(op, n.args[i], n.args[i+1])
	}
	return func(m *machine) int64 {
		return truth(m.step(int64(len(links))) && !slices.ContainsFunc(links, func(link func(*machine) int64) bool { return link(m) == 0 }))
	}
}

func (c *compiler) relation(op string, left, right *node) func(*machine) int64 {
	if op == "in" || op == "not in" || left.op == "tuple" && (op == "==" || op == "!=") {
		if left.op == "tuple" && right.op == "tuple" && !right.kind().set {
			right = &node{at: right.at, op: "list", list: &list{items: []*node{right}}}
		}
		entries := []*node{left}
		if left.op == "tuple" {
			entries = left.args
		}
		has, want := c.member(entries, right), op == "in" || op == "=="
		return func(m *machine) int64 { return truth(has(m) == want) }
	}
	x, y := c.number(left), c.number(right)
	switch op {
	case "==":
		return func(m *machine) int64 { return truth(x.get(m) == y.get(m)) }
	case "!=":
		return func(m *machine) int64 { return truth(x.get(m) != y.get(m)) }
	case ">", ">=":
		x, y = y, x
	}
	orEqual := len(op) == 2
	return func(m *machine) int64 {
		m.steps++
		a, b := x.get(m), y.get(m)
		if min(a, b) < boxed {
			a, b = int64(m.compare(a, b)), 0
		}
		return truth(a < b || orEqual && a == b)
	}
}

// member compiles the test that a number or a tuple is in a set.
func (c *compiler) member(entries []*node, of *node) func(*machine) bool {
	values, contents := c.numbers(entries), c.set(of)
	if width := of.kind().width; width != 0 && width != len(entries) {
		c.fail(of.at, "these members have %d number(s) each, and are compared with %d", width, len(entries))
	}
	return func(m *machine) bool {
		base := len(m.stack)
		for _, value := range values {
			x := value.get(m)
			m.stack = append(m.stack, x)
		}
		s := contents(m)
		found := m.has(of.at, s, m.stack[base:])
		m.stack = m.stack[:base]
		return found
	}
}

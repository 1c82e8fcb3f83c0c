package compile

import (
	"maps"
	"slices"
)

// A form is constant + Σ terms[slot]·slot, plus, if it is opaque, something
// that is not linear but does not depend on the position.
type form struct {
	constant int64
	terms    map[int]int64
	opaque   bool
}

func unit(slot int) form { return form{terms: map[int]int64{slot: 1}} }

// fixed reports whether the form is a known number.
func (f form) fixed() bool { return len(f.terms) == 0 && !f.opaque }

// An algebra reads the expressions of a move as linear forms, with the
// parameters' values filled in. What it cannot read sets failed.
type algebra struct {
	m      *machine
	vars   map[int]form // variables that stand for something else
	failed bool
	visits int

	// With a namer, what is not linear is a term like any other, so that k·k
	// cancels k·k. Term i is named[i], and has the slot namedSlots+i.
	namer *idWriter
	names []string
	named []*node
}

const namedSlots = 1 << 30

// term is the form of a node that is not linear.
func (a *algebra) term(n *node) form {
	if a.failed = a.failed || !a.free(n); a.namer == nil || a.failed || len(a.named) > 16 {
		return form{opaque: true}
	}
	if n.op == "**" && n.args[1].op == "const" && a.m.slots[n.args[1].slot] == 2 {
		n = square(n.args[0])
	}
	a.namer.Reset()
	a.namer.node(n)
	i := number(&a.names, a.namer.String())
	if i == len(a.named) {
		a.named = append(a.named, n)
	}
	return unit(namedSlots + i)
}

func square(n *node) *node { return &node{at: n.at, op: "*", args: []*node{n, n}} }

// spent bounds the work, as looking through names can double it at each one.
func (a *algebra) spent() bool {
	a.visits++
	a.failed = a.failed || a.visits > 200_000
	return a.failed
}

// plus is f + k·g.
func (a *algebra) plus(f form, k int64, g form) form {
	mulAdd := func(x, y int64) int64 {
		product, fits := multiply(k, y)
		sum, alsoFits := add(x, product)
		a.failed = a.failed || !fits || !alsoFits
		return sum
	}
	sum := form{mulAdd(f.constant, g.constant), map[int]int64{}, f.opaque || g.opaque}
	maps.Copy(sum.terms, f.terms)
	for slot, x := range g.terms {
		if sum.terms[slot] = mulAdd(sum.terms[slot], x); sum.terms[slot] == 0 {
			delete(sum.terms, slot)
		}
	}
	return sum
}

// placed reports whether the form depends on the position.
func (a *algebra) placed(f form) bool {
	for slot := range f.terms {
		if slot < len(a.m.start) {
			return true
		}
	}
	return false
}

// free reports whether a node does not depend on the position.
func (a *algebra) free(n *node) bool {
	d := n.depends()
	return !d.coordinates && !slices.ContainsFunc(d.vars, func(slot int) bool { return a.placed(a.vars[slot]) })
}

// known reports whether a node can be evaluated now.
func (a *algebra) known(n *node) bool {
	d := n.depends()
	return !d.coordinates && !slices.ContainsFunc(d.vars, func(slot int) bool {
		f, bound := a.vars[slot]
		return !bound || !f.fixed()
	})
}

func (a *algebra) form(n *node) form {
	switch n = n.plain(); {
	case a.spent():
		return form{}
	case n.op == "coordinate":
		return unit(n.slot)
	case n.op == "var":
		if f, bound := a.vars[n.slot]; bound {
			return f
		}
		return unit(n.slot)
	case a.known(n) && n.number != nil:
		var f form
		a.failed = !a.m.probe(100_000, func() { f.constant = n.number.get(a.m) }) || a.failed
		return f
	case n.op == "+":
		return a.plus(a.form(n.args[0]), 1, a.form(n.args[1]))
	case n.op == "-":
		return a.plus(a.form(n.args[0]), -1, a.form(n.args[1]))
	case n.op == "neg":
		return a.plus(form{}, -1, a.form(n.args[0]))
	case n.op == "*" && (a.known(n.args[0]) || a.known(n.args[1])):
		x, y := a.form(n.args[0]), a.form(n.args[1])
		if !x.fixed() {
			x, y = y, x
		}
		return a.plus(form{}, x.constant, y)
	}
	return a.term(n)
}

// A constraint says that a form is at least 0, or if apart, that it is not 0.
type constraint struct {
	form
	apart bool
}

// atMost states that x + slack ≤ y.
func (a *algebra) atMost(x *node, slack int64, y *node) (all []constraint) {
	x, y = x.plain(), y.plain()
	switch {
	case a.spent():
		return nil
	case x.op == "max" && len(x.args) > 1 && !a.known(x):
		for _, arg := range x.args {
			all = append(all, a.atMost(arg, slack, y)...)
		}
		return all
	case y.op == "min" && len(y.args) > 1 && !a.known(y):
		for _, arg := range y.args {
			all = append(all, a.atMost(x, slack, arg)...)
		}
		return all
	case y.op == "isqrt" && !a.known(y) && slack == 0 && a.namer != nil:
		// x ≤ ⌊√y⌋ follows from x·x ≤ y. As the root also demands y ≥ 0, y must be a heap.
		a.failed = a.failed || y.args[0].op != "coordinate"
		return a.atMost(square(x), 0, y.args[0])
	}
	left, scale := a.plus(a.form(x), 1, form{constant: slack}), int64(1)
	if y.op == "/" && !a.known(y) && a.known(y.args[1]) { // x ≤ ⌊y/q⌋ is q·x ≤ y
		scale, y = a.form(y.args[1]).constant, y.args[0]
		a.failed = a.failed || scale < 1
	}
	return []constraint{{form: a.plus(a.form(y), -scale, left)}}
}

// constraints states what a clause demands of the position and the variables.
// What it says of the variables alone may be left out, and is then reported.
func (a *algebra) constraints(cl clause) (all []constraint, whole bool) {
	n := cl.node().plain()
	member := &node{op: "var", slot: cl.slot}
	switch {
	case a.spent():
		return nil, false
	case cl.set != nil && n.op == "..":
		all = a.atMost(n.args[0], 0, member)
		if len(n.args) == 2 {
			all = append(all, a.atMost(member, 0, n.args[1])...)
		}
		return all, true
	case cl.set != nil && n.op == "upto":
		all, whole = a.constraints(clause{set: n.args[0], slot: cl.slot})
		return append(all, a.atMost(member, 0, n.args[1])...), whole
	case cl.set == nil && n.op == "and":
		left, leftWhole := a.constraints(clause{cond: n.args[0]})
		right, rightWhole := a.constraints(clause{cond: n.args[1]})
		return append(left, right...), leftWhole && rightWhole
	case cl.set == nil && n.op == "chain" && !slices.ContainsFunc(n.args, func(t *node) bool { return t.kind() != kind{width: 1} }):
		for i, op := range n.ops {
			all = append(all, a.relation(n.args[i], op, n.args[i+1])...)
		}
		return all, true
	}
	a.failed = a.failed || !a.free(n) || cl.set != nil && !a.free(member)
	return nil, false
}

func (a *algebra) relation(x *node, op string, y *node) []constraint {
	switch op {
	case "<":
		return a.atMost(x, 1, y)
	case "<=":
		return a.atMost(x, 0, y)
	case ">":
		return a.atMost(y, 1, x)
	case ">=":
		return a.atMost(y, 0, x)
	case "==":
		return append(a.atMost(x, 0, y), a.atMost(y, 0, x)...)
	}
	return []constraint{{a.plus(a.form(x), -1, a.form(y)), true}}
}

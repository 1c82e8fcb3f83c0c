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
}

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
	a.failed = a.failed || !a.free(n)
	return form{opaque: true}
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

// invariant reports whether a move takes the same vectors from every
// position, as far as they can be taken. Its bounds may mention the position
// only to say what is true anyway: that no coordinate goes below 0.
func (m *machine) invariant(mv *move) bool {
	if len(mv.parts) != 1 || mv.verb == "split" {
		return false
	} else if mv.verb == "take" && !mv.placed {
		return true
	}
	a := &algebra{m: m, vars: map[int]form{}}
	takes := func() (all []form) {
		for c, entry := range mv.entries {
			if all = append(all, a.form(entry)); mv.verb == "move" {
				all[c] = a.plus(unit(c), -1, all[c])
			}
		}
		return all
	}
	// Where a variable counts what is left, make it count what is taken.
	for c := range mv.entries {
		take := takes()[c]
		for _, cl := range mv.clauses {
			if k := take.terms[cl.slot]; cl.set != nil && take.terms[c] != 0 && k*k == 1 && a.vars[cl.slot].terms == nil {
				a.vars[cl.slot] = a.plus(unit(cl.slot), -k*take.terms[c], unit(c))
				break
			}
		}
	}
	taken := takes()
	for _, cl := range mv.clauses {
		constraints, _ := a.constraints(cl)
		for _, g := range constraints {
			implied := !a.placed(g.form)
			for c, take := range taken {
				slack := a.plus(g.form, -1, a.plus(unit(c), -1, take))
				implied = implied || slack.fixed() && slack.constant >= 0 && !g.apart
			}
			a.failed = a.failed || !implied
		}
	}
	for _, except := range mv.except {
		a.failed = a.failed || !a.free(except) || mv.verb == "move"
	}
	return !a.failed && !slices.ContainsFunc(taken, a.placed)
}

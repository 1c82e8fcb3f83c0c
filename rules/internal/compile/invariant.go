package compile

import "slices"

// invariant reports whether a move takes the same vectors from every
// position, as far as they can be taken. Its bounds may mention the position
// only to say what is true anyway: that no coordinate goes below 0.
func (m *machine) invariant(mv *move) bool {
	if len(mv.parts) != 1 || mv.verb == "split" {
		return false
	} else if mv.verb == "take" && !mv.placed {
		return true
	}
	a := &algebra{m: m, vars: map[int]form{}, namer: &idWriter{Game: m.Game}}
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
				implied = implied || a.implies(mv, g, c, take)
			}
			a.failed = a.failed || !implied
		}
	}
	for _, except := range mv.except {
		a.failed = a.failed || !a.free(except) || mv.verb == "move"
	}
	return !a.failed && !slices.ContainsFunc(taken, a.placed)
}

// implies reports whether a constraint holds wherever coordinate c has so much to take.
func (a *algebra) implies(mv *move, g constraint, c int, take form) bool {
	slack := a.plus(g.form, -1, a.plus(unit(c), -1, take))
	// A term may give way to a bound below it: k·k ≤ n implies k ≤ n.
	for i, term := range a.named {
		for _, cl := range mv.clauses {
			if b := a.bound(term, cl); b.ok && slack.terms[namedSlots+i] > 0 {
				needed := min(b.times, max(-slack.terms[cl.slot], 0))
				slack = a.plus(a.plus(slack, -1, unit(namedSlots+i)), needed, unit(cl.slot))
			}
		}
	}
	return slack.fixed() && slack.constant >= 0 && !g.apart
}

// shrinks reports whether a move of one heap surely makes it smaller.
func (m *machine) shrinks(mv *move) bool {
	item, a := mv.entries[0].plain(), &algebra{m: m}
	return mv.verb == "take" || item.op == "-" && item.args[0].op == "coordinate" &&
		slices.ContainsFunc(mv.clauses, func(cl clause) bool { return a.bound(item.args[1], cl).least > 0 })
}

// A bound says, if ok, that a number is at least times·k, and at least least.
// Neither is negative.
type bound struct {
	times, least int64
	ok           bool
}

// bound finds one for a node, with k the variable of a for.
func (a *algebra) bound(n *node, k clause) bound {
	const most = 1 << 20 // so that no product overflows
	switch n = n.plain(); {
	case a.spent() || k.set == nil || n.kind() != kind{width: 1}:
		return bound{}
	case a.known(n):
		if x := a.form(n); x.fixed() && x.constant >= 0 {
			return bound{0, min(x.constant, most), true}
		}
		return bound{}
	case n.op == "var" && n.slot == k.slot && a.vars[k.slot].terms == nil:
		return a.memberBound(k)
	case len(n.args) != 2:
		return bound{}
	}
	x, y := a.bound(n.args[0], k), a.bound(n.args[1], k)
	switch {
	case !x.ok || !y.ok:
	case n.op == "+":
		return bound{min(x.times+y.times, most), min(x.least+y.least, most), true}
	case n.op == "*":
		return bound{min(max(x.times*y.least, y.times*x.least), most), min(x.least*y.least, most), true}
	case n.op == "/" && a.known(n.args[1]) && y.least > 0 && y.least < most:
		return bound{x.times / y.least, x.least / y.least, true}
	case n.op == "**" && y.times == 0 && y.least >= 1:
		return x
	case n.op == "**" && x.least >= 2: // 2**y > y
		return bound{y.times, y.least + 1, true}
	}
	return bound{}
}

func (a *algebra) memberBound(k clause) bound {
	set := k.set.plain()
	if set.op == "upto" {
		set = set.args[0].plain()
	}
	switch set.op {
	case "..":
		if !a.known(set.args[0]) {
			return bound{}
		} else if start := a.bound(set.args[0], k); start.ok {
			return bound{1, start.least, true}
		}
	case "primes", "squares", "cubes", "triangular", "fibonacci", "factorials", "powers":
		return bound{1, 1, true}
	}
	return bound{}
}

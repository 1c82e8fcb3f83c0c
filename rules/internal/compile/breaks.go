package compile

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
)

// A coder gathers the take-and-break code that the lines of a rule spell out.
type coder struct {
	algebra
	codes          []shape.TakeAndBreak
	equal, unequal bool // whether some split allows, or forbids, equal heaps
	cases          int
}

// takeAndBreak recognises octal lines, and take, move and split lines that say
// the same.
func (g *Game) takeAndBreak() (shape.TakeAndBreak, bool) {
	c := &coder{algebra: algebra{m: g.shaper, vars: map[int]form{}}}
	for i, l := range g.lines {
		for _, mv := range l.moves {
			switch {
			case l.First:
			case l.Verb == "octal":
				c.codes, c.equal = append(c.codes, g.codes[i]), c.equal || slices.Max(g.codes[i].Digits) >= 4
			case c.m.invariant(mv):
				c.addAmounts(g, mv)
			case mv.parts == nil || len(mv.parts) > 2 || mv.except != nil:
				c.failed = true
			default:
				c.unroll(mv, 0, nil)
			}
		}
	}
	return c.unite()
}

func (c *coder) set(take int64, bits uint8) {
	if bits != 0 && (take < 0 || take > maxCodeDigits || take == 0 && bits&3 != 0) {
		c.failed = true
	} else if bits != 0 {
		digits := make([]uint8, take+1)
		digits[take] = bits
		c.codes = append(c.codes, shape.TakeAndBreak{Digits: digits})
	}
}

func (c *coder) addAmounts(g *Game, mv *move) {
	r, ok := g.record([]*move{mv})
	if c.failed = c.failed || !ok || len(r.singles) > maxCodeDigits; c.failed {
		return
	}
	for _, amount := range r.singles {
		c.set(amount, 3)
	}
	for _, run := range r.runs {
		first, step := run.first[0], run.step[0]
		if run.count > maxCodeDigits || max(first, step) > maxCodeDigits {
			c.failed = true
		} else if run.count == noEnd {
			digits := make([]uint8, first+step)
			digits[first] = 3
			c.codes = append(c.codes, shape.TakeAndBreak{Digits: digits, Repeat: int(step)})
		} else {
			for _, v := range run.expand(nil) {
				c.set(v[0], 3)
			}
		}
	}
}

// unroll goes through the values of each for that does not depend on the
// heap, and gathers what the other clauses demand.
func (c *coder) unroll(mv *move, index int, demands []constraint) {
	if c.cases++; c.failed || c.cases > 4*maxCodeDigits {
		c.failed = true
		return
	} else if index == len(mv.clauses) {
		c.digit(mv, demands)
		return
	}
	switch cl := mv.clauses[index]; {
	case cl.set == nil && c.known(cl.cond):
		if c.form(cl.cond).constant != 0 {
			c.unroll(mv, index+1, demands)
		}
	case cl.set != nil && c.known(cl.set) && !cl.set.kind().endless:
		finished := c.m.probe(1_000_000, func() {
			c.m.each(cl.set.at, cl.set.contents(c.m), func(x int64) bool {
				c.m.vars[cl.slot], c.vars[cl.slot] = x, form{constant: x}
				c.unroll(mv, index+1, demands)
				return !c.failed
			})
		})
		c.failed = c.failed || !finished
		delete(c.vars, cl.slot)
	default:
		more, whole := c.constraints(cl)
		c.failed = c.failed || !whole
		c.unroll(mv, index+1, slices.Concat(demands, more))
	}
}

// digit reads a move whose parts x and y add up to the heap less a constant.
func (c *coder) digit(mv *move, demands []constraint) {
	var parts []form
	for _, part := range mv.parts {
		if parts = append(parts, c.form(part[0])); mv.verb == "take" {
			parts[0] = c.plus(unit(0), -1, parts[0])
		}
	}
	taken := unit(0)
	for _, part := range parts {
		taken = c.plus(taken, -1, part)
	}
	switch {
	case !taken.fixed():
		c.failed = true
	case len(parts) == 1:
		c.leaveOne(taken.constant, demands)
	default:
		c.leaveTwo(taken.constant, parts[0], demands)
	}
}

func (c *coder) leaveOne(take int64, demands []constraint) {
	least, most := int64(0), int64(math.MaxInt64) // of the heap that is left
	for _, g := range demands {
		k := g.terms[0]
		switch rest := g.constant + k*take; { // g is k·left + rest
		case len(g.terms) != 1 || g.opaque || k*k != 1 || g.apart && rest != 0:
			c.failed = true
		case g.apart:
			least = max(least, 1)
		case k == 1:
			least = max(least, -rest)
		default:
			most = min(most, rest)
		}
	}
	c.failed = c.failed || least > 1 || most > 0 && most < math.MaxInt64
	c.set(take, uint8(truth(least == 0 && most >= 0)+2*truth(most > 0)))
}

func (c *coder) leaveTwo(take int64, x form, demands []constraint) {
	slot := -1 // of the one variable that is left
	for s := range x.terms {
		slot = max(slot, s)
	}
	sign := x.terms[slot]
	if slot < len(c.m.start) || sign*sign != 1 {
		c.failed = true
		return
	}
	y := c.plus(form{constant: -take, terms: map[int]int64{0: 1}}, -1, x)
	var least [2]int64 // of x and y
	var smaller [2]bool
	unequal, total := false, int64(0)
	for _, g := range demands {
		// Write g as a·x + b·y + rest.
		shifted := c.plus(g.form, -g.terms[slot]*sign, x)
		b := shifted.terms[0]
		a := g.terms[slot]*sign + b
		rest := c.plus(c.plus(g.form, -a, x), -b, y)
		switch k := rest.constant; {
		case !rest.fixed():
			c.failed = true
		case a*b == -1 && (k == 0 || k == -1 && !g.apart):
			unequal = unequal || g.apart || k == -1
			smaller[truth(b < 0)] = smaller[truth(b < 0)] || !g.apart
		case g.apart || min(a, b) < 0 || max(a, b) != 1:
			c.failed = true
		case a == b:
			total = max(total, -k)
		default:
			least[b] = max(least[b], -k)
		}
	}
	empty := min(least[0], least[1]) == 0 // whether a part may be heap 0
	if smaller[0] || smaller[1] {
		empty = least[truth(smaller[1])] == 0
	}
	both := least[0]+least[1] == 0 && !unequal && total <= 0
	c.failed = c.failed || smaller[0] && smaller[1] || max(least[0], least[1]) > 1 || total > 2-truth(empty)
	c.equal, c.unequal = c.equal || !unequal, c.unequal || unequal
	c.set(take, uint8(4+2*truth(empty)+truth(both)))
}

// unite joins the codes into one.
func (c *coder) unite() (code shape.TakeAndBreak, ok bool) {
	fixed, repeat := 1, int64(0)
	for _, part := range c.codes {
		if fixed = max(fixed, len(part.Digits)-part.Repeat); part.Repeat > 0 && repeat <= maxCodeDigits {
			repeat = max(repeat, 1) / gcd(max(repeat, 1), int64(part.Repeat)) * int64(part.Repeat)
		}
	}
	if c.failed || c.equal && c.unequal || repeat > maxCodeDigits {
		return code, false
	}
	code = shape.TakeAndBreak{Digits: make([]uint8, fixed+int(repeat)), Repeat: int(repeat), Unequal: c.unequal}
	for _, part := range c.codes {
		for t := range code.Digits {
			code.Digits[t] |= digit(part, int64(t))
		}
	}
	if slices.Max(code.Digits[fixed-1:]) == 0 || repeat > 0 && slices.Max(code.Digits[fixed:]) == 0 {
		code.Repeat = 0
	}
	for code.Repeat == 0 && len(code.Digits) > 1 && code.Digits[len(code.Digits)-1] == 0 {
		code.Digits = code.Digits[:len(code.Digits)-1]
	}
	return code, true
}

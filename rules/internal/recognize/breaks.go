package recognize

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/internal/integer"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// maxCases bounds the unrolling of fors, at a few cases for each digit of the longest code.
	maxCases    = 4 * ir.MaxCodeDigits
	unrollSteps = 1_000_000
	// takeOnly is the digit of a subtraction game.
	takeOnly = ir.LeavesNone | ir.LeavesOne
	// heap is the slot of the one heap.
	heap = 0
)

// A codeReader gathers the take-and-break code that the lines of a rule spell out.
type codeReader struct {
	*algebra
	codes          []shape.TakeAndBreak
	equal, unequal bool // whether some split allows, or forbids, equal heaps
	cases          int
}

// takeAndBreak recognises octal lines, and take, move and split lines that say the same.
func (r *recognizer) takeAndBreak(moves []*ir.Move) (shape.TakeAndBreak, bool) {
	c := &codeReader{algebra: r.newAlgebra()}
	for _, move := range moves {
		switch {
		case move.Verb == syntax.Octal:
			code := r.LineCodes[move.Line.Index]
			c.codes = append(c.codes, code)
			c.equal = c.equal || slices.Max(code.Digits) >= ir.LeavesTwo
		case r.isInvariant(move):
			rec, ok := r.recordAll(move)
			c.require(ok && len(rec.singles) <= ir.MaxCodeDigits)
			if !c.failed {
				c.addAmounts(rec)
			}
		case move.Parts == nil || len(move.Parts) > 2 || move.Except != nil:
			c.failed = true
		default:
			c.unroll(move, move.Clauses, nil)
		}
	}
	if c.failed || c.equal && c.unequal {
		return shape.TakeAndBreak{}, false
	}
	code, ok := unite(c.codes)
	code.Unequal = c.unequal
	return code, ok
}

// addDigit notes that taking an amount may leave what a digit says.
func (c *codeReader) addDigit(amount int64, digit uint8) {
	if digit == 0 {
		return
	}
	if amount < 0 || amount > ir.MaxCodeDigits || amount == 0 && digit&takeOnly != 0 {
		c.failed = true
		return
	}
	digits := make([]uint8, amount+1)
	digits[amount] = digit
	c.codes = append(c.codes, shape.TakeAndBreak{Digits: digits})
}

func (c *codeReader) addAmounts(rec *recorder) {
	for _, amount := range rec.singles {
		c.addDigit(amount, takeOnly)
	}
	for _, run := range rec.runs {
		first := run.first[0]
		step := run.step[0]
		switch {
		case max(run.count, first, step) > ir.MaxCodeDigits:
			c.failed = true
		case run.count == noEnd:
			digits := make([]uint8, first+step)
			digits[first] = takeOnly
			c.codes = append(c.codes, shape.TakeAndBreak{Digits: digits, Repeat: int(step)})
		default:
			for i := range run.count {
				c.addDigit(first+i*step, takeOnly)
			}
		}
	}
}

// unroll goes through the values of each for that does not depend on the
// heap, and gathers what the other clauses demand.
func (c *codeReader) unroll(move *ir.Move, clauses []ir.Clause, demands []constraint) {
	c.cases++
	c.require(c.cases <= maxCases)
	if c.failed {
		return
	}
	if len(clauses) == 0 {
		c.readDigit(move, demands)
		return
	}
	clause := clauses[0]
	switch {
	case !clause.IsFor() && c.isKnown(clause.Condition):
		if c.form(clause.Condition).constant != 0 {
			c.unroll(move, clauses[1:], demands)
		}
	case clause.IsFor() && c.isKnown(clause.Set) && !clause.Set.Type.Endless:
		c.eachMember(clause, func() { c.unroll(move, clauses[1:], demands) })
	default:
		more, complete := c.constraints(clause)
		c.require(complete)
		c.unroll(move, clauses[1:], slices.Concat(demands, more))
	}
}

// eachMember calls visit with the variable of a for standing for each member in turn.
func (c *codeReader) eachMember(clause ir.Clause, visit func()) {
	m := c.machine
	finished := m.Probe(unrollSteps, func() {
		m.Set(clause.Set).Each(&m.Arithmetic, clause.Set.At, func(member int64) bool {
			m.Assign(clause.Slot, member)
			c.vars[clause.Slot] = form{constant: member}
			visit()
			return !c.failed
		})
	})
	c.require(finished)
	delete(c.vars, clause.Slot)
}

// readDigit reads a move whose parts add up to the heap less a constant.
func (c *codeReader) readDigit(move *ir.Move, demands []constraint) {
	var parts []form
	taken := unit(heap)
	for _, entries := range move.Parts {
		part := c.form(entries[0])
		if move.Verb == syntax.Take {
			part = c.minus(unit(heap), part)
		}
		parts = append(parts, part)
		taken = c.minus(taken, part)
	}
	switch {
	case !taken.isFixed():
		c.failed = true
	case len(parts) == 1:
		c.leaveOne(taken.constant, demands)
	default:
		c.leaveTwo(taken.constant, parts[0], demands)
	}
}

// leaveOne reads a move to one heap. A digit can only say whether that may be 0,
// and whether it may be any other.
func (c *codeReader) leaveOne(amount int64, demands []constraint) {
	least := int64(0)
	most := int64(math.MaxInt64)
	for _, demand := range demands {
		// Write the demand as sign·left + rest, for the heap that is left.
		sign := demand.terms[heap]
		rest := demand.constant + sign*amount
		switch {
		case len(demand.terms) != 1 || demand.opaque || !isUnit(sign) || demand.nonZero && rest != 0:
			c.failed = true
		case demand.nonZero:
			least = max(least, 1)
		case sign == 1:
			least = max(least, -rest)
		default:
			most = min(most, rest)
		}
	}
	c.require(least <= 1 && (most <= 0 || most == math.MaxInt64))
	var digit uint8
	if least == 0 && most >= 0 {
		digit |= ir.LeavesNone
	}
	if most > 0 {
		digit |= ir.LeavesOne
	}
	c.addDigit(amount, digit)
}

// A pair is what is demanded of the parts x and y of a split.
type pair struct {
	leastX, leastY, leastSum int64
	xAtMostY, yAtMostX       bool
	unequal                  bool
}

// demand takes in that a·x + b·y + k is at least 0, or is not 0. It reports
// whether that is a demand that a code might make.
func (p *pair) demand(a, b, k int64, nonZero bool) bool {
	opposite := isUnit(a) && b == -a
	switch {
	case opposite && nonZero:
		p.unequal = true
		return k == 0
	case opposite:
		p.unequal = p.unequal || k == -1
		p.xAtMostY = p.xAtMostY || b > 0
		p.yAtMostX = p.yAtMostX || b < 0
		return k == 0 || k == -1
	case nonZero:
		return false
	case a == 1 && b == 1:
		p.leastSum = max(p.leastSum, -k)
	case a == 1 && b == 0:
		p.leastX = max(p.leastX, -k)
	case a == 0 && b == 1:
		p.leastY = max(p.leastY, -k)
	default:
		return false
	}
	return true
}

// digit is the digit that makes the same demands, if there is one.
func (p *pair) digit() (uint8, bool) {
	smallest := min(p.leastX, p.leastY) // the least that the smaller part can be
	if p.xAtMostY {
		smallest = p.leastX
	}
	if p.yAtMostX {
		smallest = p.leastY
	}
	digit := uint8(ir.LeavesTwo)
	leastSum := int64(2) // that the digit demands by itself, of parts that are not both empty
	if smallest == 0 {
		digit |= ir.LeavesOne
		leastSum = 1
	}
	if p.leastX == 0 && p.leastY == 0 && p.leastSum == 0 && !p.unequal {
		digit |= ir.LeavesNone
	}
	onlyEqual := p.xAtMostY && p.yAtMostX
	return digit, !onlyEqual && max(p.leastX, p.leastY) <= 1 && p.leastSum <= leastSum
}

// leaveTwo reads a split into x and the rest, where x goes through all values with one variable.
func (c *codeReader) leaveTwo(amount int64, x form, demands []constraint) {
	variable := ir.NoSlot
	for slot := range x.terms {
		variable = max(variable, slot)
	}
	sign := x.terms[variable]
	if variable < c.rule.Length || !isUnit(sign) {
		c.failed = true
		return
	}
	y := c.minus(form{constant: -amount, terms: map[int]int64{heap: 1}}, x)
	var parts pair
	for _, demand := range demands {
		// Write the demand as a·x + b·y + rest.
		ofX := demand.terms[variable] * sign
		b := c.plus(demand.form, -ofX, x).terms[heap]
		a := ofX + b
		rest := c.plus(c.plus(demand.form, -a, x), -b, y)
		c.require(rest.isFixed() && parts.demand(a, b, rest.constant, demand.nonZero))
	}
	digit, ok := parts.digit()
	c.require(ok)
	c.equal = c.equal || !parts.unequal
	c.unequal = c.unequal || parts.unequal
	c.addDigit(amount, digit)
}

// unite joins codes into one, unless its repeating part would be too long.
func unite(codes []shape.TakeAndBreak) (shape.TakeAndBreak, bool) {
	fixed := 1
	repeat := 0 // the least common multiple of those that repeat
	for _, code := range codes {
		fixed = max(fixed, len(code.Digits)-code.Repeat)
		if code.Repeat > 0 {
			repeat = max(repeat, 1)
			repeat *= code.Repeat / int(integer.GCD(int64(repeat), int64(code.Repeat)))
		}
		if repeat > ir.MaxCodeDigits {
			return shape.TakeAndBreak{}, false
		}
	}
	digits := make([]uint8, fixed+repeat)
	for _, code := range codes {
		for amount := range digits {
			digits[amount] |= ir.Digit(code, int64(amount))
		}
	}
	if repeat > 0 && slices.Max(digits[fixed:]) > 0 {
		return shape.TakeAndBreak{Digits: digits, Repeat: repeat}, true
	}
	for len(digits) > 1 && digits[len(digits)-1] == 0 {
		digits = digits[:len(digits)-1]
	}
	return shape.TakeAndBreak{Digits: digits}, true
}

package eval

import (
	"math"
	"slices"

	"github.com/sprague/sprague/rules/internal/endless"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// loopSteps is the cost of one turn of a loop.
const loopSteps = 2

// loops compiles an item's clauses and exceptions around a body.
func (c compiler) loops(item ir.Item, body action) action {
	for _, except := range item.Except {
		body = unless(c.member(item.Entries, except), body)
	}
	for _, clause := range slices.Backward(item.Clauses) {
		switch {
		case clause.IsEndless():
			body = c.untilStop(item.At, clause, body)
		case clause.IsFor():
			body = c.loop(clause, body)
		default:
			body = c.when(clause.Condition, body)
		}
	}
	return body
}

func unless(excluded func(*Machine) bool, body action) action {
	return func(m *Machine) {
		if !excluded(m) {
			body(m)
		}
	}
}

func (c compiler) when(condition *ir.Node, body action) action {
	test := c.number(condition)
	steps := stepsFor(condition)
	return func(m *Machine) {
		m.Steps += steps
		if test.Of(m) != 0 && m.Err == nil {
			body(m)
		}
	}
}

// members compiles the set of a for, cut off at its clip.
func (c compiler) members(clause ir.Clause) setFunc {
	whole := c.set(clause.Set)
	clip := clause.Clip
	if clip == ir.NoSlot {
		return whole
	}
	return func(m *Machine) set.Set { return whole(m).UpTo(&m.Arithmetic, m.vars[clip]) }
}

func (c compiler) loop(clause ir.Clause, body action) action {
	members := c.members(clause)
	slot := clause.Slot
	width := clause.Set.Type.MemberWidth()
	steps := loopSteps + stepsFor(clause.Set)
	return func(m *Machine) {
		m.Steps += steps
		s := members(m)
		if s.IsSpan() {
			for x := s.Lo; x <= s.Hi && m.Step(loopSteps); x++ {
				m.vars[slot] = x
				body(m)
				if x == math.MaxInt64 {
					break
				}
			}
			return
		}
		for rest := s.List; len(rest) >= width && m.Step(loopSteps); rest = rest[width:] {
			for i := range width {
				m.vars[slot+i] = rest[i]
			}
			body(m)
		}
	}
}

// An endlessLoop is a for that only its item can end.
type endlessLoop struct {
	endless.Loop[*Machine]
	uniform bool
	tested  int // the cache that says that a uniform loop has passed its test
}

func (c compiler) endlessLoop(at syntax.Pos, clause ir.Clause) *endlessLoop {
	l := &endlessLoop{
		Loop:    endless.Loop[*Machine]{At: at, Slot: clause.Slot, Most: clause.Stop.Most},
		uniform: clause.Stop.Uniform,
		tested:  c.newCache(),
	}
	for _, amount := range c.allNumbers(clause.Stop.Amounts) {
		evaluate := amount.closure
		if evaluate == nil {
			evaluate = amount.Of
		}
		l.Amounts = append(l.Amounts, evaluate)
	}
	return l
}

// test makes sure that what the item takes keeps growing.
func (l *endlessLoop) test(m *Machine, members set.Set) {
	if m.caches[l.tested].epoch == forever {
		return
	}
	l.LookAhead(m, &m.Arithmetic, m.vars, members, l.uniform)
	if l.uniform {
		m.caches[l.tested].epoch = m.lifetime(true)
	}
}

func (c compiler) untilStop(at syntax.Pos, clause ir.Clause, body action) action {
	l := c.endlessLoop(at, clause)
	members := c.set(clause.Set)
	return func(m *Machine) {
		s := members(m)
		l.test(m, s)
		l.Run(m, &m.Arithmetic, m.vars, s, body)
	}
}

package eval

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// A long split is checked against the limits after so many parts, each of
	// which takes up about so many numbers.
	checkPartsEvery = 1 << 12
	numbersPerPart  = 8
)

// An output is the part of a machine that hands options to the engine.
type output struct {
	to    grundy.Moves
	hasty hastyTaker // to, if one losing option will do for it; else nil
	// parts is the option that is being built; for a run it is the first, and
	// strides has the step of each part.
	parts, strides []grundy.Position
	heap           [1]int64 // in place of parts, for an option that is one number
	outside        bool     // a part of the option has a coordinate that no position has
	moved          bool     // the current line has given an option
}

// move compiles a move in the fastest way that fits it.
func (c compiler) move(move *ir.Move) action {
	if move.Verb == syntax.Octal {
		line := move.Line.Index
		return func(m *Machine) { m.octal(m.game.LineCodes[line]) }
	}
	option := c.option(move)
	if move.IsRun() {
		outer, inner := cutItem(move.Item, len(move.Clauses)-1)
		list := c.loops(inner, option)
		if mayBeSpan(inner.Clauses[0].Set) {
			list = c.run(move, list)
		}
		return c.loops(outer, list)
	}
	if batched, ok := c.batch(move, option); ok {
		return batched
	}
	return c.loops(move.Item, option)
}

// mayBeSpan is false for a set that is always a list or a stream, unless it is empty.
func mayBeSpan(set *ir.Node) bool {
	set = set.Plain()
	switch {
	case set.Is(op.UpTo):
		return mayBeSpan(set.Args[0])
	case set.Members != nil:
		return set.Members.Same != nil && mayBeSpan(set.Members.Same)
	}
	return set.Form != ir.Apply
}

// cutItem parts the clauses before an index from the rest of the item.
func cutItem(item ir.Item, index int) (outer, inner ir.Item) {
	inner = item
	inner.Clauses = item.Clauses[index:]
	return ir.Item{Clauses: item.Clauses[:index]}, inner
}

// option compiles the giving of one option, for the variables as they are.
func (c compiler) option(move *ir.Move) action {
	if move.Verb == syntax.Split {
		return c.split(move)
	}
	entries := c.allNumbers(move.Entries)
	steps := optionSteps + stepsFor(move.Entries...)
	if move.Verb == syntax.Take && c.rule.Length == 1 && move.Demand == ir.Positive {
		amount := entries[0]
		return func(m *Machine) {
			m.Steps += steps
			m.takeFromHeap(amount.Of(m), move.At)
		}
	}
	if move.Verb == syntax.Take {
		return func(m *Machine) {
			m.Steps += steps
			m.take(move, entries)
		}
	}
	return func(m *Machine) {
		m.Steps += steps
		m.moveTo(entries)
	}
}

// addPart adds a copy of the position, past its first move, to parts. It uses
// old parts again, so the caller must write every heap.
func (m *Machine) addPart(parts []grundy.Position) []grundy.Position {
	count := len(parts)
	if count < cap(parts) && parts[:count+1][count] != nil {
		parts = parts[:count+1]
	} else {
		parts = append(parts, make(grundy.Position, m.Length))
	}
	if m.Length > m.Heaps {
		copy(parts[count][:m.Width], m.vars)
	}
	return parts
}

// wrapped reports whether taking a negative amount from a coordinate passed 64 bits.
func wrapped(rest, amount int64) bool { return rest < 0 && amount < 0 }

func (m *Machine) take(move *ir.Move, amounts []Number) {
	m.out.parts = m.addPart(m.out.parts[:0])
	p := m.out.parts[0]
	takes := false
	var union int64
	for c, entry := range amounts {
		amount := entry.Of(m)
		takes = takes || move.Demand.MetBy(amount)
		if m.HasLast && c == 0 {
			p[m.Width] = amount
		}
		rest := m.vars[c] - amount
		if wrapped(rest, amount) {
			m.Overflow(move.At)
		}
		p[c] = rest
		union |= rest
	}
	if takes && ir.Inside(union) && m.Err == nil {
		m.out.to.To(p)
		m.gave()
	}
}

// takeFromHeap is take for a position that is one number.
func (m *Machine) takeFromHeap(amount int64, at syntax.Pos) {
	rest := m.vars[0] - amount
	if wrapped(rest, amount) {
		m.Overflow(at)
	}
	if ir.Positive.MetBy(amount) && ir.Inside(rest) && m.Err == nil {
		m.out.heap[0] = rest
		m.out.to.To(m.out.heap[:])
		m.gave()
	}
}

func (m *Machine) moveTo(entries []Number) {
	m.out.parts = m.addPart(m.out.parts[:0])
	p := m.out.parts[0]
	var union int64
	for c, entry := range entries {
		p[c] = entry.Of(m)
		union |= p[c]
	}
	if ir.Inside(union) && m.Err == nil {
		m.out.to.To(p)
		m.gave()
	}
}

func (c compiler) split(move *ir.Move) action {
	var summands []action
	for _, summand := range move.Summands {
		at := summand.At
		entries := c.allNumbers(summand.Entries)
		steps := optionSteps + stepsFor(summand.Entries...)
		summands = append(summands, c.loops(summand, func(m *Machine) {
			m.Steps += steps
			m.addSummand(at, entries)
		}))
	}
	return func(m *Machine) {
		m.out.parts = m.out.parts[:0]
		m.out.outside = false
		for _, summand := range summands {
			summand(m)
		}
		if !m.out.outside && m.Err == nil {
			m.out.to.Split(m.out.parts...)
			m.gave()
		}
	}
}

func (m *Machine) addSummand(at syntax.Pos, entries []Number) {
	m.out.parts = m.addPart(m.out.parts)
	count := len(m.out.parts)
	p := m.out.parts[count-1]
	for c, entry := range entries {
		p[c] = entry.Of(m)
		m.out.outside = m.out.outside || !ir.Inside(p[c])
	}
	if count%checkPartsEvery == 0 {
		m.Room(at, numbersPerPart*count)
	}
}

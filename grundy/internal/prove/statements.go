package prove

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// This file says in formulas what a claim or a period does, for the positions of the domain.

// withValue is the variables of a position and its value.
func (t *Theory) withValue() []int { return append(slices.Clip(t.Position), Value) }

// inCase says that the position lies in a case of a function, whose value then meets a demand.
func (t *Theory) inCase(f *relation.Function, demand func(c *clause, value relation.Form), free ...int) logic.Formula {
	var each []logic.Formula
	for _, part := range f.Cases {
		c := t.newClause(f.Terms, slices.Concat(t.Position, free)...)
		c.demand(part.Region...)
		demand(c, part.Value)
		each = append(each, c.formula())
	}
	return logic.Or(each...)
}

// equals says that a multiple of a function is Value, in one of its cases.
func (t *Theory) equals(f *relation.Function, multiple int64) logic.Formula {
	demand := func(c *clause, value relation.Form) { c.equate(value.Times(multiple), relation.Unknown(Value)) }
	return t.inCase(f, demand, Value)
}

// GraphOf holds of a position and the value of a function, where that is not negative.
func (t *Theory) GraphOf(f *relation.Function) *logic.Predicate {
	graph := logic.Or(t.equals(f, 1), logic.And(t.Undefined(f), logic.Zero(relation.Unknown(Value))))
	return logic.Define("claimed", t.withValue(), logic.And(t.Domain.Of(t.Position...), graph))
}

// SetOf holds where a function is not 0.
func (t *Theory) SetOf(f *relation.Function) *logic.Predicate {
	isPositive := t.inCase(f, func(c *clause, value relation.Form) { c.demand(value.Shift(-1)) })
	isNegative := t.inCase(f, func(c *clause, value relation.Form) { c.demand(value.Not()) })
	return logic.Define("claimedlosing", t.Position, logic.And(t.Domain.Of(t.Position...), logic.Or(isPositive, isNegative)))
}

// Covered holds of the positions whose coordinates after so many have their opening values.
func (t *Theory) Covered(named int) logic.Formula {
	parts := []logic.Formula{t.Domain.Of(t.Position...)}
	if t.game.HasLast && t.game.HasFirst && named == t.width-1 { // with the last take, it speaks of later moves too
		lastOrFirst := relation.Unknown(named-1).Plus(1, relation.Unknown(named))
		return logic.And(parts[0], logic.AtLeastZero(lastOrFirst.Shift(-1)))
	}
	for c := named; c < t.width; c++ {
		parts = append(parts, logic.Zero(relation.Unknown(c).Shift(-t.game.Start[c-t.game.Heaps])))
	}
	return logic.And(parts...)
}

// A Period gives the entries of one heap: first some terms, and then the last Length of them again
// and again, each time Saltus more. A heap outside the game has a negative term.
type Period struct {
	Terms          []int64
	Length, Saltus int64
}

// Periodic holds of a number and its entry.
func (t *Theory) Periodic(p Period) *logic.Predicate {
	parameters := []int{0, Value}
	start := int64(len(p.Terms)) - p.Length
	var head, cycle [][]int64
	for heap, term := range p.Terms {
		switch offset := int64(heap) - start; {
		case term < 0:
		case offset < 0:
			head = append(head, []int64{int64(heap), term})
		default:
			cycle = append(cycle, []int64{offset, term})
		}
	}
	c := t.newClause(nil, parameters...)
	turns, offset, term := c.fresh(), c.fresh(), c.fresh()
	c.call(logic.Given("cycle", t.Tuples(2, cycle)).Of(offset, term))
	c.equate(relation.Unknown(0), relation.Unknown(offset).Shift(start).Plus(p.Length, relation.Unknown(turns)))
	c.equate(relation.Unknown(Value), relation.Unknown(term).Plus(p.Saltus, relation.Unknown(turns)))
	inHead := logic.Given("head", t.Tuples(2, head)).Of(parameters...)
	return logic.Define("periodic", parameters, logic.Or(inHead, c.formula()))
}

// Where holds of the positions at which a graph has a value.
func (t *Theory) Where(graph *logic.Predicate, value int64) logic.Formula {
	return logic.Exists([]int{Value}, graph.Of(t.withValue()...), logic.Zero(relation.Unknown(Value).Shift(-value)))
}

// Positions holds of those of a value, which must be one that the law tells.
func (l *Law) Positions(value int64) logic.Formula {
	if l.Graph == nil {
		return l.Sets[value].Of(l.Position...)
	}
	return l.Where(l.Graph, value)
}

// OtherValue holds of the positions at which a graph does not have the value that the law gives.
func (l *Law) OtherValue(graph *logic.Predicate) logic.Formula {
	return logic.Exists([]int{Value}, differ(l.Graph.Of(l.withValue()...), graph.Of(l.withValue()...)))
}

// OtherOutcome holds of the positions that lose but are not in a set, or are in it but win.
func (l *Law) OtherOutcome(losing logic.Formula) logic.Formula { return differ(l.Positions(0), losing) }

// OtherAlong holds of the positions at which the law has not the entries of a period. They
// are those that differ from one only along an axis.
func (l *Law) OtherAlong(through game.Position, axis int, p Period, content game.Content) logic.Formula {
	var parts []logic.Formula
	for c, x := range through {
		if c != axis {
			parts = append(parts, logic.Zero(relation.Unknown(c).Shift(-x)))
		}
	}
	periodic := l.Periodic(p).Of(axis, Value)
	if content == game.Values {
		return logic.Exists([]int{Value}, append(parts, differ(l.Graph.Of(l.withValue()...), periodic))...)
	}
	loses := logic.Exists([]int{Value}, periodic, logic.Zero(relation.Unknown(Value)))
	isOtherPosition := differ(l.Domain.Of(l.Position...), logic.Exists([]int{Value}, periodic))
	return logic.And(append(parts, logic.Or(l.OtherOutcome(loses), isOtherPosition))...)
}

// Assume lets the claims that call claims get what the law says. If the claims then agree with it wherever
// they have a case, and have one everywhere, they are right, by induction on the depth of the calls.
func (l *Law) Assume() { l.assumed = l }

// Undefined holds of the positions at which a function has no case.
func (t *Theory) Undefined(f *relation.Function) logic.Formula {
	return logic.Not(t.inCase(f, func(c *clause, value relation.Form) { c.define(value) }))
}

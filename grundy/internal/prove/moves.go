package prove

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A side says what is assumed of a condition that is not linear.
type side bool

const (
	// surely leaves out the moves that depend on one, and possibly has them all.
	surely   side = false
	possibly side = true
)

// name tells the predicates of the two sides apart, if they differ.
func (t *Theory) name(plain string, s side) string {
	if s == possibly && t.Doubt() != "" {
		return "may" + plain
	}
	return plain
}

// moving holds of the positions at which no stop does.
func (t *Theory) moving(s side) logic.Formula {
	var stops []relation.Region
	for _, stop := range t.layer.Stops {
		plain := slices.DeleteFunc(slices.Clone(stop), t.layer.IsOpaque)
		if len(plain) == len(stop) || s == surely {
			stops = append(stops, plain)
		}
	}
	if stops == nil {
		return logic.And()
	}
	name := t.name("move", s)
	define := func() *logic.Predicate { return logic.Define(name, t.Position, logic.Not(t.anyOf(stops))) }
	return t.once(name, define).Of(t.Position...)
}

// A demander adds to a clause what is asked of the parts of an option.
type demander func(c *clause, parts [][]relation.Form)

// someMove says that the position has a move whose option meets a demand. Some further variables stay free.
func (t *Theory) someMove(s side, demand demander, free ...int) logic.Formula {
	return t.someOf(t.layer.Moves, s, demand, free)
}

func (t *Theory) someOf(moves []relation.Move, s side, demand demander, free []int) logic.Formula {
	var each []logic.Formula
	for _, move := range moves {
		plain := slices.DeleteFunc(slices.Clone(move.Region), t.layer.IsOpaque)
		if s == surely && (move.Doubtful || len(plain) < len(move.Region)) {
			continue
		}
		c := t.newClause(t.layer.Terms, slices.Concat(t.Position, free)...)
		c.keepsVariables = len(move.Parts) > 2
		c.demand(plain...)
		demand(c, partsOf(move))
		each = append(each, c.formula())
	}
	return logic.And(t.moving(s), logic.Or(each...))
}

// into demands that each part is in a set.
func into(set *logic.Predicate) demander {
	return func(c *clause, parts [][]relation.Form) {
		for _, part := range parts {
			c.call(set.Of(c.tracks(part)...))
		}
	}
}

// hasMove holds of the positions that have one.
func (t *Theory) hasMove(s side) logic.Formula {
	name := t.name("hasoption", s)
	define := func() *logic.Predicate { return logic.Define(name, t.Position, t.someMove(s, into(t.legal))) }
	return t.once(name, define).Of(t.Position...)
}

// ofValue demands that the values of the parts add up to a variable.
func ofValue(graph *logic.Predicate, value int) demander {
	return func(c *clause, parts [][]relation.Form) {
		if len(parts) == 0 {
			c.call(logic.Zero(relation.Unknown(value)))
		}
		var sum int // of the parts so far
		for i, part := range parts {
			isLast := i == len(parts)-1
			own := value
			if len(parts) > 1 {
				own = c.fresh()
			}
			c.call(graph.Of(append(c.tracks(part), own)...))
			if i > 0 {
				next := value
				if !isLast {
					next = c.fresh()
				}
				c.call(c.bitwise(relation.Xor).Of(sum, own, next))
				own = next
			}
			sum = own
		}
	}
}

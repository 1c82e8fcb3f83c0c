package prove

import (
	"math/big"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Pool is the positions of a box whose first so many coordinates ascend, and at which Where, if set, is not 0.
type Pool struct {
	Box       game.Box
	Ascending int
	Where     *relation.Function
}

// Unproved takes a predicate on a position and an entry for the law, so that it can be counted by. It
// reports false if that has no entry for some position of a pool.
func (t *Theory) Unproved(graph *logic.Predicate, content game.Content, pool Pool) (*Law, bool, error) {
	inGame := logic.Define("", t.withValue(), logic.And(t.Domain.Of(t.Position...), graph.Of(t.withValue()...)))
	l := &Law{Theory: t, Graph: inGame}
	if content == game.Outcomes {
		l = &Law{Theory: t, Sets: []*logic.Predicate{logic.Define("", t.Position, t.Where(inGame, 0))}}
	}
	lacksEntry := logic.And(t.Domain.Of(t.Position...), logic.Not(logic.Exists([]int{Value}, graph.Of(t.withValue()...))))
	lacking := l.total(pool, t.Position, lacksEntry).Count
	return l, lacking.Sign() == 0, l.resume()
}

// OutcomesOf holds of a position and 0 where a function is not 0, and elsewhere of it and 1.
func (t *Theory) OutcomesOf(losing *relation.Function) *logic.Predicate {
	loses := t.SetOf(losing).Of(t.Position...)
	entry := relation.Unknown(Value)
	graph := logic.Or(logic.And(loses, logic.Zero(entry)), logic.And(logic.Not(loses), logic.Zero(entry.Shift(-1))))
	return logic.Define("", t.withValue(), graph)
}

func (l *Law) total(pool Pool, parameters []int, f logic.Formula) automaton.Total {
	for c := 1; c < pool.Ascending; c++ {
		f = logic.And(f, logic.AtLeastZero(relation.Unknown(c).Minus(relation.Unknown(c-1))))
	}
	if pool.Where != nil {
		f = logic.And(f, l.SetOf(pool.Where).Of(l.Position...))
	}
	d := logic.Define("", parameters, f).Automaton(l.Algebra)
	if l.Err != nil {
		return automaton.Total{Count: new(big.Int), Sum: new(big.Int)}
	}
	return l.Algebra.Count(d, pool.Box.Least, pool.Box.Most)
}

// Size counts the positions of a pool that are in the game.
func (l *Law) Size(pool Pool) (*big.Int, error) {
	return l.total(pool, l.Position, l.Domain.Of(l.Position...)).Count, l.resume()
}

// Count counts those of a value.
func (l *Law) Count(pool Pool, value int64) (*big.Int, error) {
	return l.total(pool, l.Position, l.Positions(value)).Count, l.resume()
}

// Sum adds up a function over the positions of a value.
func (l *Law) Sum(pool Pool, value int64, f *relation.Function) (*big.Int, error) {
	gains := l.total(pool, l.withValue(), logic.And(l.Positions(value), l.equals(f, 1))).Sum
	losses := l.total(pool, l.withValue(), logic.And(l.Positions(value), l.equals(f, -1))).Sum
	return gains.Sub(gains, losses), l.resume()
}

package discover

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/express"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Statement gives the entries of positions, by a claim or else by a formula.
type Statement struct {
	Content game.Content
	// Claim, for outcomes, is not 0 at the losses.
	Claim *relation.Function
	// Formula has some coordinates as its Arguments.
	Formula   formula.Func
	Arguments []int
}

// WithAutomaton turns a statement into an automaton for the positions of a pool, and has count use that. It
// goes through the numerations until one can say the statement, and all that count asks.
func WithAutomaton(
	g *game.Game, m *meter.Meter, s Statement, pool prove.Pool, count func(*prove.Law) error,
) error {
	rules, err := prove.ReadPositions(g)
	if err != nil {
		return err
	}
	if !rules.Covers(pool.Box.Most) {
		return errors.New("it does not speak of a first move after a take")
	}
	f := &Finder{Rules: rules, Game: g, Meter: m}
	var first error
	for _, system := range s.systems() {
		err := s.try(f.theory(system, periodicCells), pool, count)
		_, isObstacle := errors.AsType[*relation.Obstacle](err)
		if !isObstacle && !errors.Is(err, express.ErrUnsaid) {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (s Statement) try(t *prove.Theory, pool prove.Pool, count func(*prove.Law) error) error {
	var graph *logic.Predicate
	switch {
	case s.Claim == nil:
		own, err := express.BoundedGraph(t.Algebra, s.Formula, len(s.Arguments))
		if err != nil {
			return err
		}
		holds := own.Of(append(slices.Clip(s.Arguments), prove.Value)...)
		graph = logic.Define("", append(slices.Clip(t.Position), prove.Value), holds)
	case s.Content == game.Values:
		graph = t.GraphOf(s.Claim)
	default:
		graph = t.OutcomesOf(s.Claim)
	}
	if t.Obstacle != nil {
		return t.Obstacle
	}
	law, isWhole, err := t.Unproved(graph, s.Content, pool)
	if err != nil {
		return err
	}
	if !isWhole {
		return errors.New("no automaton was found for all of it")
	}
	return count(law)
}

// systems lists the numerations to try. A recurrence on digits is small only in their base.
func (s Statement) systems() []numeration.System {
	const mostTried = 10
	if divisor := recurrenceDivisor(s.Formula); divisor > 1 {
		return []numeration.System{numeration.Base(rootOf(divisor))}
	}
	var systems []numeration.System
	for base := int64(2); base <= mostTried; base++ {
		systems = append(systems, numeration.Base(base))
	}
	for p := int64(1); p <= mostTried; p++ {
		systems = append(systems, numeration.Rising(p, 1))
	}
	for p := int64(4); p <= mostTried; p++ { // 3 has the root of Fibonacci's
		systems = append(systems, numeration.Falling(p))
	}
	return systems
}

// recurrenceDivisor is a constant that a function divides by where it calls itself, or 0.
func recurrenceDivisor(f formula.Func) int64 {
	var find func(e *formula.Expr, isInSelf bool) int64
	find = func(e *formula.Expr, isInSelf bool) int64 {
		if isInSelf && e.Op == "/" && e.Args[1].Op == "number" {
			return e.Args[1].Value
		}
		divisor := recurrenceDivisor(e.Func)
		for _, arg := range e.Args {
			divisor = cmp.Or(divisor, find(arg, isInSelf || e.Op == "self"))
		}
		return divisor
	}
	var divisor int64
	for _, each := range f {
		divisor = cmp.Or(divisor, find(each.Then, false))
	}
	return divisor
}

package grundy

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
)

// mostProvedValue is the largest whose positions are proved one value after another.
const mostProvedValue = 63

// A Certificate is a law of all the positions of a game, as an automaton that has been proved right.
type Certificate struct {
	// Value is that of the positions that the automaton accepts, or Unknown if it accepts
	// each position together with its value.
	Value int64
	// Numeration is "base 2", "fibonacci", or the first weights, as in "weights 1, 3, 7, 17".
	Numeration string
	// States leaves out the one from which nothing is accepted.
	States int

	law  *prove.Law
	main *logic.Predicate
}

// An UnprovedError says why no law was proved.
type UnprovedError struct{ Reason string }

func (e *UnprovedError) Error() string { return e.Reason }

// Certify finds, from the moves alone, an automaton for the positions of a value, and proves it. With the value
// Unknown it is for all the values, or failing that for the losing positions. It takes about opt.Effort steps, or
// else opt.Steps. If it finds none, the error is an *UnprovedError.
func Certify(ctx context.Context, g *Game, value int64, opt Options) (*Certificate, error) {
	if err := g.validate(); err != nil {
		return nil, err
	}
	if value < 0 && value != Unknown {
		return nil, fmt.Errorf("no position has the value %d", value)
	}
	opt.Checkpoint = ""
	c := newComputation(g, opt.meter(ctx), opt)
	defer c.finish()
	law, err := c.lawOf(value)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), error(&UnprovedError{Reason: err.Error()}))
	}
	certificate := &Certificate{Value: value, Numeration: law.Name(), law: law, main: law.Main()}
	switch {
	case law.Graph == nil:
		certificate.Value = int64(len(law.Sets) - 1)
	case value != Unknown:
		certificate.main = logic.Define(fmt.Sprint("value", value), law.Position, law.Positions(value))
	}
	certificate.States = certificate.main.Automaton(law.Algebra).States()
	return certificate, law.Err
}

func (c *computation) lawOf(value int64) (*prove.Law, error) {
	finder, err := c.planner.Finder()
	switch {
	case err != nil:
		return nil, err
	case value == Unknown:
		return c.planner.BestLaw(game.Outcomes, c.effort())
	case finder.Splits() || value > mostProvedValue:
		return c.planner.BestLaw(game.Values, c.effort())
	}
	return c.planner.Discover(discover.Goal{Value: value}, c.effort())
}

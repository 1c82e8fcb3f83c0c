package grundy

import (
	"context"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// ProveClaim adds to a verdict without a counterexample what the prover makes of the claim, within
// opt.Effort. A counterexample that it finds gets a box of its own. It is one with the least
// rank, which is mostly the sum of the heaps.
func ProveClaim(ctx context.Context, g *Game, v Verdict, opt Options) (Verdict, error) {
	if err := g.validate(); err != nil || v.Counterexample != nil || g.Claim.internal().IsEmpty() {
		return v, err
	}
	opt.Checkpoint = ""
	c := newComputation(g, opt.meter(ctx), opt)
	defer c.finish()
	ruling, err := c.decideClaim()
	switch {
	case err != nil:
		v.Undecided = err.Error()
		return v, ctx.Err()
	case ruling.Law != nil:
		v.Theorem = discover.Method(ruling.Law)
		return v, nil
	}
	return c.refute(v, ruling)
}

// effort is that of the options, or else all that the limit allows.
func (c *computation) effort() int64 {
	if c.opt.Effort > 0 {
		return c.opt.Effort
	}
	return plan.FullEffort(c.meter)
}

func (c *computation) decideClaim() (discover.Ruling, error) {
	finder, err := c.planner.Finder()
	if err != nil {
		return discover.Ruling{}, err
	}
	lacksValues := (c.game.Claim.Grundy == nil) != (c.game.Whole.Grundy == nil)
	lacksLosing := (c.game.Claim.Losing == nil) != (c.game.Whole.Losing == nil)
	if lacksValues || lacksLosing {
		return discover.Ruling{}, &discover.Failure{Reason: "the claim is not described to the prover"}
	}
	return finder.Decide(c.effort())
}

func (c *computation) refute(v Verdict, ruling discover.Ruling) (_ Verdict, err error) {
	p := append(game.Position{}, ruling.Counterexample...)
	c.rules.Arrange(p)
	v.Claimed, v.Actual, err = compare(c.game.Claim.internal(), p, ruling.Actual)
	switch {
	case err != nil:
		return v, err
	case v.Claimed == "":
		v.Undecided = fmt.Sprint("it is not plain that the claim's calls of itself end, at ", c.rules.Shown(p))
		return v, nil
	}
	var box Box
	for i, x := range c.rules.Shown(p)[:min(ruling.Named, len(c.rules.Shown(p)))] {
		box = append(box, Range{Name: c.game.Coordinates[i].Name, Min: x, Max: x})
		v.Counterexample = append(v.Counterexample, x)
	}
	v.Boxes = append(v.Boxes, box)
	v.Theorem = "the game's equation, decided by automata"
	return v, nil
}

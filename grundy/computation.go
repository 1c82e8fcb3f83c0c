package grundy

import (
	"context"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// A computation ties a game to the planner that answers for it, and to the meter
// that keeps both within the options.
type computation struct {
	game    *Game
	rules   *game.Game // the same, as the internal packages read it
	opt     Options
	meter   *meter.Meter
	planner *plan.Planner
	spend   func(steps, bytes int64) error // for the game's own work
}

// start checks a question about a box, and returns the box in order. The caller
// finishes the computation.
func start(ctx context.Context, g *Game, box Box, opt Options) (*computation, Box, error) {
	if err := g.validate(); err != nil {
		return nil, nil, err
	}
	box, err := g.order(box)
	if err != nil {
		return nil, nil, err
	}
	return newComputation(g, opt.meter(ctx), opt), box, nil
}

// newComputation attaches a valid game to a meter.
func newComputation(g *Game, m *meter.Meter, opt Options) *computation {
	c := &computation{game: g, rules: g.internal(), opt: opt, meter: m}
	c.planner = plan.New(c.rules, m, plan.Settings{
		Reference:    opt.Reference,
		Checkpointed: opt.Checkpoint != "",
		Claim:        g.Claim.internal(),
		TryClaim:     c.tryClaim,
		Thresholds:   internalThresholds(g.Thresholds),
	})
	c.spend = func(steps, bytes int64) error {
		if bytes != 0 {
			if err := m.Hold(bytes); err != nil {
				return err
			}
		}
		return m.Step(steps)
	}
	c.attach()
	return c
}

// attach has the game report its own work to the meter.
func (c *computation) attach() {
	if c.game.Meter != nil {
		c.game.Meter(c.spend)
	}
}

// detach ends what attach began.
func (g *Game) detach() {
	if g != nil && g.Meter != nil {
		g.Meter(nil)
	}
}

// finish ends a computation. Its tables may still be read, whatever becomes of
// its context.
func (c *computation) finish() {
	c.game.detach()
	c.meter.Restart(context.Background())
}

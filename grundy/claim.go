package grundy

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/moves"
	"github.com/sprague/sprague/grundy/internal/plan"
)

const (
	// Before it is used, a claim is checked up to this heap, or for as long as this
	// effort lasts, which is about a fifth of a second.
	trialHeap   = 1 << 16
	trialEffort = 40_000_000

	claimedForATick = 1 << 16
)

// tryClaim checks the game's claim on small positions.
func (c *computation) tryClaim() (plan.Trial, error) {
	g := *c.game
	if g.AnyLength {
		g.Coordinates = nil
	}
	opt := c.opt
	opt.Effort = trialEffort
	held := c.meter.Held()
	v, err := check(&g, g.DefaultBox(trialHeap), c.meter, opt)
	if err != nil {
		return plan.Trial{}, err
	}
	trial := plan.Trial{CheckedTo: math.MaxInt64}
	for _, box := range v.Boxes {
		var farthest int64
		for _, r := range box {
			farthest = max(farthest, r.Max)
		}
		trial.CheckedTo = min(trial.CheckedTo, farthest)
	}
	if v.Counterexample != nil {
		const refuted = "the rule's claim is false, so it cannot be used: at %v it gives %s, and the moves give %s"
		trial.Refuted = fmt.Errorf(refuted, v.Counterexample, v.Claimed, v.Actual)
	}
	return trial, c.meter.Hold(held - c.meter.Held()) // the check's tables are dropped
}

// TabulateClaim makes a table of what the game's claim says, having checked it
// on small positions. Its entries are worked out as they are read, under ctx, so it
// may be of any size; its content is Outcomes if the claim gives no values.
func TabulateClaim(ctx context.Context, g *Game, box Box, opt Options) (*Table, error) {
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return nil, err
	}
	defer g.detach()
	if g.Claim.internal().IsEmpty() {
		return nil, errors.New("the rule has no claim for this play: add claim grundy(…) = … or claim losing(…) = …")
	}
	if c.rules.Loopy {
		return nil, errors.New("a claim cannot stand in for a loopy game, as it does not tell a win from a draw")
	}
	corner := g.whole(box).Most
	c.rules.Arrange(corner)
	source, err := c.planner.Claimed(corner)
	if err != nil {
		return nil, err
	}
	t := newTable(g, box, Content(source.Content), source)
	t.Method = fmt.Sprint(source.Method, ", checked to ", source.CheckedTo)
	if source.Untested != "" {
		t.Method += ", which is short of " + source.Untested
	}
	t.entries.At = (&claimReader{computation: c, source: source}).at
	c.meter.Total = int64(min(t.whole.Volume(), game.MostSize))
	return t, nil
}

// A claimReader works out entries after TabulateClaim has returned.
type claimReader struct {
	*computation
	source   *plan.Source
	read     int
	arranged game.Position
}

func (r *claimReader) at(p game.Position) (int64, error) {
	r.read++
	if r.read%claimedForATick == 0 {
		if err := r.meter.Tick(r.read); err != nil {
			return 0, err
		}
	}
	r.meter.Advance()
	r.attach()
	defer r.game.detach()
	r.arranged = append(r.arranged[:0], p...)
	r.rules.Arrange(r.arranged)
	entry, err := r.source.At(r.arranged)
	if err != nil && errors.Is(err, moves.ErrUnlisted) {
		return 0, fmt.Errorf("the claim speaks of opening positions only, and not of %v", r.rules.Shown(r.arranged))
	}
	return entry, err
}

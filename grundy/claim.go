package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A trial is a formula with the result of checking it.
type trial struct {
	claim     Claim
	basis     Basis
	checkedTo int64
	refuted   error
}

func (t *trial) oracle(g *Game) *oracle {
	o := &oracle{basis: t.basis, method: "the rule's claim", checkedTo: t.checkedTo, exact: t.claim.Grundy != nil}
	if t.basis == Observed {
		o.method = "the law that was found"
	}
	if t.claim.Covers == nil && g.Legal != nil {
		o.quick = t.claim.entry
	}
	o.value = func(p Position) (int64, error) {
		if legal, err := g.legal(p); err != nil || !legal {
			return Outside, err
		} else if !t.claim.covers(p) {
			return 0, errUnlisted
		}
		return t.claim.entry(p)
	}
	return o
}

// entry is the claimed value, or if only outcomes are claimed, 0 or 1.
func (c *Claim) entry(p Position) (int64, error) {
	if c.Grundy != nil {
		v, err := c.Grundy(p)
		if err == nil && v < 0 {
			err = fmt.Errorf("the claim gives %v the value %d, and no value is negative", p, v)
		}
		return v, err
	}
	losing, err := c.Losing(p)
	if losing {
		return 0, err
	}
	return 1, err
}

// tryClaim checks the game's claim on small positions, once.
func (e *evaluator) tryClaim() (*trial, error) {
	if e.claim != nil {
		return e.claim, nil
	}
	g := *e.game
	if g.AnyLength {
		g.Coordinates = nil
	}
	held := e.meter.Held()
	v, err := newEvaluator(&g, e.meter, e.opt).check(g.DefaultBox(1<<16), 20_000_000)
	if err != nil {
		return nil, err
	}
	e.claim = &trial{claim: g.Claim, basis: Claimed, checkedTo: 1 << 62}
	for _, box := range v.Boxes {
		_, corner := box.corners()
		e.claim.checkedTo = min(e.claim.checkedTo, slices.Max(corner))
	}
	if v.Counterexample != nil {
		e.claim.refuted = fmt.Errorf("the rule's claim is false, so it cannot be used: at %v it gives %s, and the moves give %s", v.Counterexample, v.Claimed, v.Actual)
	}
	return e.claim, e.meter.Hold(held - e.meter.Held())
}

// TabulateClaim makes a table of what the game's claim says, having checked it
// on small positions. Its entries are worked out as they are read, under ctx, so it
// may be of any size; its content is Outcomes if the claim gives no values.
func TabulateClaim(ctx context.Context, g *Game, box Box, opt Options) (*Table, error) {
	e, box, err := start(ctx, g, box, opt)
	if err != nil {
		return nil, err
	} else if g.Claim.Grundy == nil && g.Claim.Losing == nil {
		return nil, errors.New("the rule has no claim for this play: add claim grundy(…) = … or claim losing(…) = …")
	}
	defer g.detach()
	trial, err := e.tryClaim()
	if err != nil {
		return nil, err
	} else if trial.refuted != nil {
		return nil, trial.refuted
	}
	o, widen := trial.oracle(g), g.widen(box)
	t := &Table{Game: g, Box: box, Content: Outcomes, Basis: Claimed, Method: fmt.Sprint("the rule's claim, checked to ", trial.checkedTo)}
	if o.exact {
		t.Content = Values
	}
	var whole Position
	done := 0
	e.meter.Total = int64(min(box.volume(), 1<<62))
	t.at = func(p Position) (int64, error) {
		if done++; done&0xffff == 0 {
			if err := e.meter.Tick(done); err != nil {
				return 0, err
			}
		}
		e.meter.Advance()
		e.attach()
		defer g.detach()
		if p = widen(p); g.Unordered {
			whole = append(whole[:0], p...)
			g.arrange(whole)
			p = whole
		}
		entry, err := o.value(p)
		if err != nil && errors.Is(err, errUnlisted) {
			err = fmt.Errorf("the claim speaks of opening positions only, and not of %v", g.shown(p))
		}
		return entry, err
	}
	return t, nil
}

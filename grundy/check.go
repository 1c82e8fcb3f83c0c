package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Verdict is the result of testing a game's claim.
type Verdict struct {
	// Positions is how many were compared, a counterexample included.
	Positions int64
	// Boxes says where: one box, or for a game of any length, one a length.
	Boxes []Box
	// Counterexample is the first position at which the claim fails, or nil.
	// It has a coordinate for each range of the last box.
	Counterexample Position
	// Claimed and Actual say what the claim and the rules make of it.
	Claimed, Actual string
}

// ErrNoPosition says that a claim speaks of no position of the box.
var ErrNoPosition = errors.New("the claim meets no position")

// Check compares a game's claim with the values computed from its moves. For a
// game of any length that has no Coordinates, the box has one range, which
// serves for each heap of the positions with up to six.
//
// Under a limited Effort it works up through ever larger boxes, and the
// counterexample is the first in the smallest box that has one.
func Check(ctx context.Context, g *Game, box Box, opt Options) (Verdict, error) {
	if err := g.validate(); err != nil {
		return Verdict{}, err
	}
	opt.Checkpoint = ""
	return newEvaluator(g, opt.meter(ctx), opt).check(box, opt.Effort)
}

func (e *evaluator) check(box Box, effort int64) (v Verdict, err error) {
	g, opt := e.game, e.opt
	opt.Effort = effort
	if g.Heaps() > 0 {
		if box, err = g.order(box); err == nil {
			e.opt, opt = opt, e.opt
			err = e.checkBox(box, &v)
			e.opt = opt
		}
	} else if len(box) != 1 {
		return v, errors.New("a game of any length is checked on one range, for all its heaps")
	}
	const longest = 6
	opt.Effort /= longest
	for heaps := 1; g.Heaps() == 0 && heaps <= longest && err == nil && v.Counterexample == nil; heaps++ {
		fixed, each := *g, Box{}
		for i := range heaps {
			fixed.Coordinates = append(fixed.Coordinates, Coordinate{Name: fmt.Sprint("x", i+1)})
			each = append(each, Range{fixed.Coordinates[i].Name, box[0].Min, box[0].Max})
		}
		err = newEvaluator(&fixed, e.meter, opt).checkBox(each, &v)
	}
	if err == nil && v.Positions == 0 && (g.Claim.Grundy != nil || g.Claim.Losing != nil) {
		err = fmt.Errorf("%w of %v", ErrNoPosition, v.Boxes[0])
	}
	return v, err
}

func (e *evaluator) checkBox(box Box, total *Verdict) error {
	claim, content := e.game.Claim, Outcomes
	if claim.Grundy != nil {
		content = Values
	}
	var v Verdict
	t, err := e.survey(box, content, func(t *Table) (refuted bool, err error) {
		next, widen := Verdict{}, e.game.widen(t.Box)
		var whole Position
		failed := t.Each(func(p Position, entry int64) bool {
			whole = append(whole[:0], widen(p)...)
			if e.game.arrange(whole); !claim.covers(whole) {
				return true
			}
			if next.Positions++; next.Positions&0xfff == 0 {
				err = e.meter.Tick(int(next.Positions))
			}
			if err == nil {
				next.Claimed, next.Actual, err = claim.compare(whole, entry)
			}
			if err = errors.Join(err, e.meter.Step(6)); next.Claimed != "" {
				next.Counterexample = slices.Clone(p)
			}
			return err == nil && next.Counterexample == nil
		})
		if err = errors.Join(err, failed); err == nil {
			v = next
		}
		return next.Counterexample != nil, err
	})
	if err == nil {
		v.Positions, v.Boxes = v.Positions+total.Positions, append(total.Boxes, t.Box)
		*total = v
	}
	return err
}

// compare returns two empty strings if the claim agrees with p's entry.
func (c *Claim) compare(p Position, entry int64) (claimed, actual string, err error) {
	if c.Grundy != nil {
		if v, err := c.Grundy(p); err != nil {
			return "", "", err
		} else if v != entry {
			return fmt.Sprint("value ", v), fmt.Sprint("value ", entry), nil
		}
	}
	if c.Losing != nil {
		if losing, err := c.Losing(p); err != nil {
			return "", "", err
		} else if losing && entry != 0 {
			return "a loss", "a win", nil
		} else if !losing && entry == 0 {
			return "a win", "a loss", nil
		}
	}
	return "", "", nil
}

// DefaultBox is the box of the coordinates' own ranges, with 0..n for the
// heaps that have none. For a game with no Coordinates, it is that one range.
func (g *Game) DefaultBox(n int64) Box {
	if len(g.Coordinates) == 0 {
		return Box{{"x", 0, n}}
	}
	var box Box
	for _, c := range g.Coordinates {
		if c.Range != nil {
			box = append(box, Range{c.Name, c.Range.Min, c.Range.Max})
		} else if c.Role == Heap {
			box = append(box, Range{c.Name, 0, n})
		}
	}
	return box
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
// on small positions. Its entries are worked out as they are read, so it may be
// of any size; its content is Outcomes if the claim gives no values.
func TabulateClaim(ctx context.Context, g *Game, box Box, opt Options) (*Table, error) {
	e, box, err := start(ctx, g, box, opt)
	if err != nil {
		return nil, err
	} else if g.Claim.Grundy == nil && g.Claim.Losing == nil {
		return nil, errors.New("the rule has no claim for this play: add claim grundy(…) = … or claim losing(…) = …")
	}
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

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
	defer g.detach()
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
		err = fmt.Errorf("the claim meets no position of %v", v.Boxes[0])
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

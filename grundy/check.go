package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	// mostCheckedHeaps is the longest position of a game of any length that is checked.
	mostCheckedHeaps = 6
	// compareSteps is the cost of a position, beside what the claim charges.
	compareSteps     = 6
	comparedForATick = 1 << 12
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
	// Theorem is set if ProveClaim has decided the claim for all positions, and says by what.
	Theorem string
	// Undecided says why ProveClaim could not.
	Undecided string
	// Skipped is how many positions of a loopy game were not decided far enough to be compared.
	Skipped int64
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
	defer g.detach()
	return check(g, box, opt.meter(ctx), opt)
}

func check(g *Game, box Box, m *meter.Meter, opt Options) (v Verdict, err error) {
	opt.Checkpoint = ""
	if g.Heaps() > 0 {
		err = v.addBox(g, box, m, opt)
	} else {
		err = v.addLengths(g, box, m, opt)
	}
	switch {
	case err != nil || v.Positions > 0 || g.Claim.internal().IsEmpty():
	case v.Skipped > 0:
		err = &LimitError{Reason: fmt.Sprintf("the claim was not tested, as no position of %v was decided", v.Boxes[0])}
	default:
		err = fmt.Errorf("the claim meets no position of %v", v.Boxes[0])
	}
	return v, err
}

// addLengths checks a game of any length with one heap, two heaps, and so on.
func (v *Verdict) addLengths(g *Game, box Box, m *meter.Meter, opt Options) error {
	if len(box) != 1 {
		return errors.New("a game of any length is checked on one range, for all its heaps")
	}
	opt.Effort /= mostCheckedHeaps
	fixed := *g
	var ranges Box
	for heaps := 1; heaps <= mostCheckedHeaps && v.Counterexample == nil; heaps++ {
		name := fmt.Sprint("x", heaps)
		fixed.Coordinates = append(slices.Clip(fixed.Coordinates), Coordinate{Name: name})
		ranges = append(ranges, Range{Name: name, Min: box[0].Min, Max: box[0].Max})
		if err := v.addBox(&fixed, ranges, m, opt); err != nil {
			return err
		}
	}
	return nil
}

// addBox adds to the verdict what a box shows, or as much of it as the effort allows.
func (v *Verdict) addBox(g *Game, box Box, m *meter.Meter, opt Options) error {
	box, err := g.order(g.withLastTakes(box))
	if err != nil {
		return err
	}
	c := newComputation(g, m, opt)
	var latest Verdict
	t, err := c.survey(box, Content(g.Claim.internal().Content()), func(t *Table) (refuted bool, err error) {
		found, err := c.compareTable(t)
		if err != nil {
			return false, err
		}
		latest = found
		return found.Counterexample != nil, nil
	})
	if err != nil {
		return err
	}
	latest.Positions += v.Positions
	latest.Skipped += v.Skipped
	latest.Boxes = append(v.Boxes, t.Box)
	*v = latest
	return nil
}

// withLastTakes gives the last take a range, if the box has none and the claim speaks of later moves.
func (g *Game) withLastTakes(box Box) Box {
	last := slices.IndexFunc(g.Coordinates, func(c Coordinate) bool { return c.Role == Last })
	if last < 0 || len(box) == 0 || slices.ContainsFunc(box, func(r Range) bool { return g.coordinate(r.Name) == last }) {
		return box
	}
	later := g.Position(make([]int64, g.Heaps())...)
	later[last] = 1
	if !g.Claim.internal().SpeaksOf(game.Position(later)) {
		return box
	}
	return append(slices.Clip(box), Range{Name: g.Coordinates[last].Name, Max: box[0].Max})
}

// compareTable compares the claim with a table, up to the first counterexample.
func (c *computation) compareTable(t *Table) (Verdict, error) {
	claim := c.game.Claim.internal()
	var v Verdict
	var arranged game.Position
	var failed error
	err := t.entries.Each(t.whole, game.Content(t.Content), func(p game.Position, entry int64) bool {
		arranged = append(arranged[:0], p...)
		c.rules.Arrange(arranged)
		if !claim.SpeaksOf(arranged) {
			return true
		}
		if entry == game.Undecided {
			v.Skipped++
			return true
		}
		v.Positions++
		v.Claimed, v.Actual, failed = compare(claim, arranged, entry)
		if v.Claimed == "" && entry == game.Won && claim.Grundy != nil { // only its outcome was compared
			v.Positions--
			v.Skipped++
		}
		if v.Claimed != "" {
			v.Counterexample = t.narrow(p, make(Position, len(t.Box)))
		}
		if failed == nil {
			failed = c.chargeComparison(v.Positions)
		}
		return failed == nil && v.Counterexample == nil
	})
	return v, errors.Join(failed, err)
}

func (c *computation) chargeComparison(compared int64) error {
	if compared%comparedForATick == 0 {
		if err := c.meter.Tick(int(compared)); err != nil {
			return err
		}
	}
	return c.meter.Step(compareSteps)
}

// compare returns two empty strings if the claim agrees with p's entry.
func compare(claim game.Claim, p game.Position, entry int64) (claimed, actual string, err error) {
	if claim.Grundy != nil {
		value, err := claim.Grundy(p)
		if err != nil {
			return "", "", err
		}
		if value != entry && (entry != game.Won || value == 0) {
			return fmt.Sprint("value ", value), describeValue(entry), nil
		}
	}
	if claim.Losing == nil {
		return "", "", nil
	}
	losing, err := claim.Losing(p)
	if err != nil || losing == (entry == 0) {
		return "", "", err
	}
	switch {
	case !losing:
		return "a win", "a loss", nil
	case game.OutcomeOf(entry) == game.Draw:
		return "a loss", "a draw", nil
	}
	return "a loss", "a win", nil
}

func describeValue(entry int64) string {
	switch entry {
	case game.Won:
		return "a win"
	case game.InfiniteWin:
		return "a win of infinite value"
	case game.Drawn, game.InfiniteDraw:
		return "a draw"
	}
	return fmt.Sprint("value ", entry)
}

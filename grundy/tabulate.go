package grundy

import (
	"context"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// Tabulate computes the table of a box.
func Tabulate(ctx context.Context, g *Game, box Box, content Content, opt Options) (*Table, error) {
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return nil, err
	}
	defer c.finish()
	if err := content.validate(); err != nil {
		return nil, err
	}
	var t *Table
	err = c.checkpointed(func() (err error) {
		t, err = c.survey(box, content, nil)
		return err
	})
	return t, err
}

// mostSurveyed is about how many tables a survey makes. Each table of a loopy game gets a share of the effort
// for what lies beyond it.
const mostSurveyed = 32

// An examiner reads a table, and says whether a larger one would be of no use.
type examiner func(*Table) (enough bool, err error)

// survey makes the table of an ordered box, or under a limited effort, of as much
// of it as that allows. It then works up through smaller tables, each about twice
// the one before, and stops at one that is enough for examine, which may be nil.
func (c *computation) survey(box Box, content Content, examine examiner) (*Table, error) {
	if c.opt.Effort <= 0 {
		t, _, err := c.examined(box, content, examine)
		return t, err
	}
	deadline := c.meter.Steps() + c.opt.Effort
	free := int64(max(len(box.Free()), 1))
	span := firstSpan(free)
	// The smallest table is owed, whatever it costs.
	best, enough, err := c.examined(box.shortened(span), content, examine)
	for err == nil && !enough && !slices.Equal(best.Box, box) {
		span += max((span+1)/free, 1)
		var larger *Table
		err = c.meter.Within(deadline-c.meter.Steps(), func() (err error) {
			larger, enough, err = c.examined(box.shortened(span), content, examine)
			return err
		})
		if meter.IsLimit(err) {
			return best, nil
		}
		if err == nil {
			best = larger
		}
	}
	return best, err
}

// firstSpan is the side, less one, of a first table of seven to nine positions.
func firstSpan(freeRanges int64) int64 {
	switch freeRanges {
	case 1:
		return 6
	case 2:
		return 2
	}
	return 1
}

// shortened is the part of a box that lies within span of its start.
func (b Box) shortened(span int64) Box {
	part := slices.Clone(b)
	for i, r := range b {
		part[i].Max = r.Min + min(span, r.Max-r.Min)
	}
	return part
}

func (c *computation) examined(box Box, content Content, examine examiner) (t *Table, enough bool, err error) {
	request := plan.Request{Purpose: plan.Listing, Box: c.game.whole(box), Content: game.Content(content)}
	request.Partial = c.opt.Partial && content == Values
	if c.opt.Effort > 0 {
		request.SearchEffort = max(c.opt.Effort/mostSurveyed, 1)
	}
	source, err := c.planner.Answer(request)
	if err != nil {
		return nil, false, err
	}
	t = newTable(c.game, box, content, source)
	if examine != nil {
		enough, err = examine(t)
	}
	return t, enough, err
}

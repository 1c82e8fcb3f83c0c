package request

import (
	"context"

	"github.com/sprague/sprague/grundy"
)

// FirstLook is a table of values for a front end that must show one at once. Few steps go to filling its gaps, if
// the game can have any, so [Request.Table] may know more.
func (r Request) FirstLook(ctx context.Context, g *Game) (*grundy.Table, error) {
	box, err := r.TableBox(g)
	if err != nil {
		return nil, err
	}
	opt := r.hurriedOptions(g.Game)
	opt.Partial = true
	brief := opt
	if mayHaveGaps(g.Game) {
		brief.Steps = r.effort(firstLookShare)
	}
	t, err := grundy.Tabulate(ctx, g.Game, box, grundy.Values, brief)
	if isLimit(err) && brief.Steps != opt.Steps { // even the moves of the box take more
		t, err = grundy.Tabulate(ctx, g.Game, box, grundy.Values, opt)
	}
	if err != nil {
		return nil, adviseOnTable(err, g.Game, TableQuestion{})
	}
	r.describeTable(g.made, t)
	return t, nil
}

package request

import (
	"context"
	"fmt"

	"github.com/sprague/sprague/grundy"
)

// Period finds the period of the values, or with losing, of the outcomes.
func (r Request) Period(ctx context.Context, g *Game, losing bool) (grundy.Period, error) {
	box, open, err := r.box(g.Game, periodReach)
	if err != nil {
		return grundy.Period{}, err
	}
	free := box.Free()
	if len(free) > 1 {
		return grundy.Period{}, fmt.Errorf("a period runs along one coordinate: fix the others, as in --range %s=4",
			box[free[0]].Name)
	}
	opt := r.options()
	if open {
		opt.Effort = r.effort(periodShare)
	}
	period, err := grundy.FindPeriod(ctx, g.Game, box, contentFor(losing), opt)
	if err != nil {
		return grundy.Period{}, err
	}
	r.nameMethod(period.Table.Box.String(), period.Table.Basis, period.Table.Method)
	// A proof covers heaps beyond its table, where an idle line may yet move.
	if period.Basis != grundy.Proved {
		r.warnOfIdleLines(g.made, period.Table.Box)
	}
	return period, nil
}

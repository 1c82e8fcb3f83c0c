package request

import (
	"context"

	"github.com/sprague/sprague/grundy"
)

// Quotient finds the misère quotient of a game of one heap.
func (r Request) Quotient(ctx context.Context, g *Game) (*grundy.Quotient, error) {
	return r.quotient(ctx, g.Game, periodShare)
}

func (r Request) quotient(ctx context.Context, g *grundy.Game, s share) (*grundy.Quotient, error) {
	box, open, err := r.boxOfAnyLength(g, quotientReach)
	if err != nil {
		return nil, err
	}
	opt := r.options()
	if open {
		opt.Effort = r.effort(s)
	}
	return grundy.FindQuotient(ctx, g, box[0].Max, opt)
}

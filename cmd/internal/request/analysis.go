package request

import (
	"context"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// Analyze looks for the laws behind a game's table.
func (r Request) Analyze(ctx context.Context, g *Game) (*study.Analysis, error) {
	found, err := r.analyze(ctx, g.Game)
	if err != nil {
		return nil, err
	}
	r.describeTable(g.made, found.Table)
	for _, law := range []*study.Finding{found.Grundy, found.Losing} {
		if law != nil && law.Untested != "" {
			r.warn("the table ends at %d and never met %s, so the law may fail beyond it", law.CheckedTo, law.Untested)
			break
		}
	}
	return found, nil
}

func (r Request) analyze(ctx context.Context, g *grundy.Game) (*study.Analysis, error) {
	box, open, err := r.box(g, analysisReach)
	if err != nil {
		return nil, err
	}
	opt := r.options()
	if open {
		opt.Effort = r.effort(analysisShare)
	}
	return study.Analyze(ctx, g, box, opt)
}

// guessLaw gives a solver the law that an analysis finds, which may be none.
func (r Request) guessLaw(ctx context.Context, g *grundy.Game) (law grundy.Claim, checkedTo int64, err error) {
	if g.Heaps() == 0 { // a game of any length has no table to analyze
		return grundy.Claim{}, 0, nil
	}
	found, err := r.analyze(ctx, g)
	switch {
	case err != nil:
		return grundy.Claim{}, 0, err
	case found.Losing == nil:
		return grundy.Claim{}, 0, nil
	case found.Grundy != nil:
		return found.Claim(), found.Grundy.CheckedTo, nil
	}
	return found.Claim(), found.Losing.CheckedTo, nil
}

package study

import (
	"context"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/shape"
)

// provedLaw asks grundy for a proved law of the sample's values or outcomes,
// and returns nil if there is none. It keeps the period of the values in
// a.Period, whether that is proved or not.
func (a *Analysis) provedLaw(ctx context.Context, s sample, box grundy.Box, opt grundy.Options) (*Finding, error) {
	g := a.Table.Game
	if len(g.Coordinates) > 1 || !hasKernel(g) || opt.Reference {
		return nil, nil
	}
	content := grundy.Values
	if s.Outcomes {
		content = grundy.Outcomes
	}
	p, err := grundy.FindPeriod(ctx, g, box, content, opt)
	if err != nil {
		return nil, err
	}
	if content == grundy.Values {
		a.Period = p
	}
	end := p.Preperiod + p.Length
	if p.Basis != grundy.Proved || end > int64(len(s.Entries)) {
		return nil, nil
	}
	period := law.Periodic{Period: p.Length, Preperiod: p.Preperiod, Saltus: p.Saltus, Terms: s.Entries[:end]}
	found := lawFinding(period, s.subject, grundy.Proved, p.CheckedTo)
	found.Text += " Proof: " + p.Theorem + "."
	return found, nil
}

// hasKernel reports whether grundy has more for the game than its plain search.
func hasKernel(g *grundy.Game) bool {
	_, rows := g.Shape.(shape.Rows)
	return g.Shape != nil && !rows
}

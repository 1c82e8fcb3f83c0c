package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// provedLaw asks grundy for a proved law of the sample's values or outcomes,
// and returns nil if there is none. It keeps the period of the values in
// a.Period, whether that is proved or not.
func (a *Analysis) provedLaw(ctx context.Context, s sample, box grundy.Box, opt grundy.Options) (*Finding, error) {
	g := a.Table.Game
	if len(box.Free()) != g.Heaps() || len(box) != g.Heaps() || a.Value > 0 { // a proved law is a function of the heaps
		return nil, nil
	}
	content := grundy.Values
	if s.Outcomes {
		content = grundy.Outcomes
	}
	proof, err := grundy.Prove(ctx, g, box, content, opt)
	if err != nil {
		return nil, err
	}
	if content == grundy.Values {
		a.Period = proof.Period
	}
	if proof.Law == nil {
		return nil, nil
	}
	return provedFinding(proof, s.subject, cmp.Or(proof.Period.CheckedTo, s.Reach())), nil
}

// provedFurtherOut makes a brief try at proving a period beyond a short box, so that
// a guess is not given where a proof is at hand. It returns nil if that fails.
func (a *Analysis) provedFurtherOut(ctx context.Context, s sample, box grundy.Box, opt grundy.Options) *Finding {
	const (
		furtherHeaps  = 1 << 20
		furtherEffort = 20_000_000 // a tenth of a second
	)
	if len(box) > 1 || box[0].Max >= furtherHeaps {
		return nil
	}
	opt.Effort = furtherEffort
	further := *a
	proved, err := further.provedLaw(ctx, s, grundy.Box{{Name: box[0].Name, Max: furtherHeaps}}, opt)
	if proved == nil || err != nil { // a rule may fail beyond the box that was asked for
		return nil
	}
	a.Period = further.Period
	return proved
}

// hasKernel reports whether grundy has more for the game than its plain search.
func hasKernel(g *grundy.Game) bool {
	switch s := g.Shape.(type) {
	case nil, shape.Rows:
		return false
	case relation.Relation:
		known := g.Position(slices.Repeat([]int64{relation.Free}, g.Heaps())...)
		isLast := func(c grundy.Coordinate) bool { return c.Role == grundy.Last }
		isFirst := func(c grundy.Coordinate) bool { return c.Role == grundy.First }
		if slices.ContainsFunc(g.Coordinates, isFirst) { // whose mark comes last
			known[len(known)-1] = 0
		}
		if last := slices.IndexFunc(g.Coordinates, isLast); last >= 0 {
			known[last] = relation.Free
		}
		_, err := s.Read(known)
		return err == nil
	}
	return true
}

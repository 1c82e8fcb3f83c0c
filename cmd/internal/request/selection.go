package request

import (
	"context"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
)

// A selection says which positions of a table are wanted. The zero value has them all.
type selection struct {
	// value, if positive, is that of the positions which stand in for the losing ones.
	value int64
	where *grundy.Condition
	text  string // of the condition
}

// condition compiles the text of --where. It is nil for none.
func condition(origin position.Origin, text string) (*grundy.Condition, error) {
	if text == "" {
		return nil, nil
	}
	evaluate, err := origin.Rule.Expression("--where", text, origin.Settings)
	if err != nil {
		return nil, err
	}
	linear, err := origin.Rule.LinearExpression("--where", text, origin.Settings)
	passes := func(p grundy.Position) (bool, error) {
		value, err := evaluate(p)
		return err == nil && value.Sign() != 0, err
	}
	return &grundy.Condition{Passes: passes, Linear: linear}, err
}

func newSelection(origin position.Origin, value int64, text string) (selection, error) {
	where, err := condition(origin, text)
	return selection{value: value, where: where, text: text}, err
}

// tabulate computes a box, and keeps what is selected.
func (r Request) tabulate(
	ctx context.Context, g *grundy.Game, box grundy.Box, content grundy.Content, s selection,
) (*grundy.Table, error) {
	opt := r.hurriedOptions(g)
	opt.Partial = true
	t, err := grundy.Tabulate(ctx, g, box, s.content(content), opt)
	if err == nil && r.hasRange() && s.value == 0 && isNearlyWhole(t) {
		opt.Partial = false
		t, err = grundy.Tabulate(ctx, g, box, s.content(content), opt)
	}
	if err != nil {
		return nil, err
	}
	return s.of(t)
}

// mayHaveGaps reports whether a table of a game may take all the steps that there are, and still lack some values.
func mayHaveGaps(g *grundy.Game) bool { return g.Misere && len(g.Coordinates) == 1 || g.Loopy }

// hurriedOptions has fewer steps for a game whose tables may have gaps.
func (r Request) hurriedOptions(g *grundy.Game) grundy.Options {
	opt := r.options()
	if r.Hurried && mayHaveGaps(g) {
		opt.Steps = r.effort(analysisShare)
	}
	return opt
}

func (r Request) hasRange() bool { return !r.Hurried && (r.To != nil || len(r.Ranges) > 0) }

// isNearlyWhole reports whether a table of misère values has gaps, but only in the later half of its heaps.
// A search may then fill them in time.
func isNearlyWhole(t *grundy.Table) bool {
	if !t.Mixed || t.Game.Loopy {
		return false
	}
	var firstGap int64
	_ = t.Each(func(p grundy.Position, entry int64) bool { // an error comes again when the table is written
		firstGap = p[0]
		return entry >= 0
	})
	half := t.Box[0].Max / 2
	return firstGap > half && t.Box[0].Min <= half
}

// content is what must be computed in place of some other.
func (s selection) content(other grundy.Content) grundy.Content {
	if s.value > 0 {
		return grundy.Values
	}
	return other
}

func (s selection) of(t *grundy.Table) (*grundy.Table, error) {
	if s.where != nil {
		g, box := t.Game, t.Box
		t = t.Where(s.text, func(p grundy.Position) (bool, error) { return s.where.Passes(position.FromBox(g, box, p)) })
	}
	if s.value > 0 {
		return t.OfValue(s.value)
	}
	return t, nil
}

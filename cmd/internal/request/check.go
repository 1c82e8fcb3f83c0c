package request

import (
	"context"

	"github.com/sprague/sprague/grundy"
)

// Check tests the rule's claim against computed values. For a rule with no
// claim, it only tries the moves on small positions.
func (r Request) Check(ctx context.Context, g *Game) (grundy.Verdict, error) {
	if g.made.ClaimDropped {
		r.warn("the rule's claim is about normal play, so --misere drops it; " +
			"to test a claim about misère play, add this line to the rule: play misere")
	}
	verdict, err := r.check(ctx, g.Game, checkShare)
	if err != nil {
		return grundy.Verdict{}, err
	}
	if _, open, _ := r.checkBox(g.Game); open {
		verdict, err = grundy.ProveClaim(ctx, g.Game, verdict, r.options())
		if err != nil {
			return grundy.Verdict{}, err
		}
	}
	if verdict.Counterexample == nil && verdict.Theorem == "" {
		r.warnOfIdleLines(g.made, verdict.Boxes[0])
		r.warnIfCheckFellShort(g.Game, verdict.Boxes)
	}
	return verdict, nil
}

// warnIfCheckFellShort names what the moves hold in store beyond the boxes in which a claim held.
func (r Request) warnIfCheckFellShort(g *grundy.Game, boxes []grundy.Box) {
	var tested int64
	for _, side := range boxes[len(boxes)-1] {
		tested = max(tested, side.Max)
	}
	if unmet, ok := firstUnmet(g, tested); ok && hasClaim(g) {
		r.warn("the claim was checked only to %d, which is short of %s", tested, unmet.What)
	}
}

// check covers the box that was asked for, or else goes as far as a share of the steps reaches.
func (r Request) check(ctx context.Context, g *grundy.Game, s share) (grundy.Verdict, error) {
	box, open, err := r.checkBox(g)
	if err != nil {
		return grundy.Verdict{}, err
	}
	opt := r.options()
	if open {
		opt.Effort = r.effort(s)
	}
	return grundy.Check(ctx, g, box, opt)
}

// checkBox is smaller for a rule that has no claim.
func (r Request) checkBox(g *grundy.Game) (box grundy.Box, open bool, err error) {
	fallback := validationReach
	if hasClaim(g) {
		fallback = claimReach
	}
	return r.boxOfAnyLength(g, fallback)
}

package grundy

import (
	"context"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const meetsEquation = "meets the game's equation at every position"

// ProveLaw asks the prover for a law of the values or the outcomes of a table's game, as a function of the
// coordinates that are free in it. The Proof has the observed law if that is proved, or else an automaton, or
// else none. Package study observes laws; other callers pass nil. Each of its few attempts takes at most
// opt.Effort steps, or else opt.Steps.
func ProveLaw(ctx context.Context, t *Table, content Content, observed law.Law, opt Options) (Proof, error) {
	g := t.Game
	opt.Checkpoint = ""
	c, box, err := start(ctx, g, t.Box, opt)
	if err != nil {
		return Proof{}, err
	}
	defer c.finish()
	if err := content.validate(); err != nil || content == Remoteness || len(box.Free()) == 0 {
		return Proof{}, err
	}
	opening := game.Position(g.Position(make([]int64, g.Heaps())...))
	slice := discover.Slice{Fixed: opening, Content: game.Content(content), Value: t.Value}
	corner := slices.Clone(slice.Fixed)
	for _, r := range box {
		i := slices.IndexFunc(g.Coordinates, func(c Coordinate) bool { return c.Name == r.Name })
		slice.Fixed[i] = r.Min
		corner[i] = r.Min
		if r.Min < r.Max {
			slice.Fixed[i] = relation.Free
			corner[i] = math.MaxInt64
		}
	}
	finder, err := c.planner.Finder()
	if err != nil || !finder.Covers(corner) {
		return Proof{}, ctx.Err()
	}
	return c.proveLaw(finder, slice, observed), ctx.Err()
}

func (c *computation) proveLaw(finder *discover.Finder, slice discover.Slice, observed law.Law) Proof {
	var judgement discover.Judgement
	if observed != nil {
		judgement = finder.Judge(slice, observed, c.effort())
	}
	if judgement.By != nil {
		method := "as an automaton in " + judgement.By.Phrase() + ", the law " + meetsEquation
		return Proof{Theorem: method, Law: observed}
	}
	proof := Proof{Counterexample: judgement.Counterexample}
	proved, _ := c.planner.Discover(slice.Goal(finder), c.effort())
	if proved == nil && observed != nil && proof.Counterexample == nil {
		judgement = finder.JudgeLine(slice, observed, c.effort())
		if judgement.By != nil {
			method := discover.Method(judgement.By) + " meets the game's equation wherever play leads from this line"
			return Proof{Theorem: method + ", and agrees with the law", Law: observed}
		}
		proof.Counterexample = judgement.Counterexample
	}
	if proved == nil {
		return proof
	}
	if observed != nil && proof.Counterexample == nil {
		judgement = slice.Compare(observed, proved, c.effort())
		proof.Counterexample = judgement.Counterexample
	}
	method := discover.Method(proved) + " " + meetsEquation
	if judgement.By != nil {
		return Proof{Theorem: method + ", and agrees with the law", Law: observed}
	}
	proof.Law = slice.Automaton(proved, c.effort())
	if proof.Law == nil {
		return proof
	}
	proof.Theorem = "it " + meetsEquation
	if proved.Content() != slice.Content || slices.Max(slice.Fixed) != relation.Free {
		proof.Theorem = "it is read off " + discover.Method(proved) + " that " + meetsEquation
	}
	return proof
}

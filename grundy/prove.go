package grundy

import (
	"context"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// mostTerms is the longest period that is written out term by term, where a theorem
// has a shorter law for it.
const mostTerms = 1 << 12

// A Proof gives the entry of every position of a game.
type Proof struct {
	// Theorem says what proves the law, or is empty if nothing is proved.
	Theorem string
	// Law has a method Func, which gives it as a formula.Func of the heaps. It is
	// nil if nothing is proved.
	Law law.Law
	// Period is what FindPeriod gives, for a game of one coordinate with a Shape.
	Period Period
	// Counterexample, from ProveLaw, has arguments for which the observed law is wrong, if any were found.
	Counterexample []int64
}

// Prove looks for a theorem that gives the values, or the outcomes, of all the
// positions of a game. It computes at most the table of the box, within opt.Effort.
func Prove(ctx context.Context, g *Game, box Box, content Content, opt Options) (Proof, error) {
	opt.Checkpoint = ""
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Proof{}, err
	}
	defer c.finish()
	if err := content.validate(); err != nil || !c.planner.HasShape() {
		return Proof{}, err
	}
	box[0].Min = 0
	source, err := c.prove(box, content)
	if err != nil {
		return Proof{}, err
	}
	switch {
	case source == nil && c.planner.HasRelation():
		return Proof{}, nil
	case len(g.Coordinates) == 1, source != nil && source.Period != nil && len(box) == 1:
		return c.provePeriod(box, content, source)
	case source == nil || source.Law == nil:
		return Proof{}, nil
	}
	return Proof{Theorem: source.Method, Law: source.Law}, nil
}

func (c *computation) provePeriod(box Box, content Content, source *plan.Source) (Proof, error) {
	period, err := c.period(box, 0, content, source)
	proof := Proof{Theorem: period.Theorem, Period: period}
	if err != nil || period.Basis != Proved {
		return proof, err
	}
	if source.Law != nil && period.Length > mostTerms-period.Preperiod {
		proof.Law = source.Law
		return proof, nil
	}
	periodic := law.Periodic{Period: period.Length, Preperiod: period.Preperiod, Saltus: period.Saltus}
	first := Box{{Name: box[0].Name, Max: period.Preperiod + period.Length - 1}}
	err = newTable(c.game, first, content, source).Each(func(_ Position, entry int64) bool {
		periodic.Terms = append(periodic.Terms, entry)
		return true
	})
	if int64(len(periodic.Terms)) == period.Preperiod+period.Length { // else some heaps are not in the game
		proof.Law = periodic
	}
	return proof, err
}

package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// hasOnlyNumbers reports whether all the values of a table are known and finite.
func hasOnlyNumbers(t *grundy.Table) (bool, error) {
	isNumber := true
	err := t.Each(func(_ grundy.Position, entry int64) bool {
		isNumber = entry >= 0
		return isNumber
	})
	return isNumber, err
}

// examineLoopy is for a game with values that are no numbers. It looks for a law of the losses and one of the
// draws, in as much of the table as is decided. The prover needs play to end, so they are only observed.
func (a *Analysis) examineLoopy(ctx context.Context, box grundy.Box, opt grundy.Options) error {
	whole, err := a.Table.OfValue(a.Value)
	if a.Value == 0 {
		whole, err = grundy.Tabulate(ctx, a.Table.Game, box, grundy.Outcomes, opt)
		a.Table = whole
	}
	if err != nil {
		return err
	}
	census, err := countOutcomes(whole)
	if err != nil {
		return err
	}
	decided := census.decidedPart(whole)
	if len(decided.Box.Free()) == len(box.Free()) {
		if err := a.findLoopyLaws(ctx, decided, census.counts[grundy.Draw] > 0, opt); err != nil {
			return err
		}
	}
	if a.Losing == nil && a.HasValue == nil {
		text := fmt.Sprintf("No exact law was found for the %s. These were tried: %s.",
			law.Subject{Value: a.Value}.Members(), strings.Join(detect.Forms(len(box.Free()), 0), ", "))
		none := Finding{Kind: "none", Text: text, Basis: grundy.Observed, CheckedTo: reach(decided.Box)}
		a.Findings = append(a.Findings, none)
	}
	a.Findings = append(a.Findings, census.facts(whole)...)
	return ctx.Err()
}

func (a *Analysis) findLoopyLaws(ctx context.Context, t *grundy.Table, hasDraws bool, opt grundy.Options) error {
	members, err := observeLaw(ctx, t, 0)
	if err != nil {
		return err
	}
	if a.Value > 0 {
		a.HasValue = members
	} else {
		a.Losing = members
	}
	laws := []*Finding{members}
	if hasDraws {
		draws, err := observeLaw(ctx, t, law.Draws)
		if err != nil {
			return err
		}
		laws = append(laws, draws)
	}
	if len(t.Box.Free()) == 2 {
		a.Lines, err = measureLines(ctx, t, opt)
	}
	a.list(slices.DeleteFunc(laws, func(found *Finding) bool { return found == nil }), members, t)
	return err
}

// observeLaw finds a law of the positions that have some entry in a table of outcomes, or gives nil.
func observeLaw(ctx context.Context, t *grundy.Table, wanted int64) (*Finding, error) {
	s, err := sampleOf(t, grundy.Outcomes, wanted)
	if err != nil {
		return nil, err
	}
	if s.Closed, err = closedRanges(t); err != nil {
		return nil, err
	}
	observed, err := detect.Find(ctx, s.Sample)
	if observed == nil || err != nil {
		return nil, err
	}
	found := lawFinding(observed, s.subject, grundy.Observed, s.Reach())
	noteThreshold(found, t.Game)
	return found, nil
}

// An outcomeCensus sums up a table of outcomes.
type outcomeCensus struct {
	counts map[grundy.Outcome]int64
	// first has the first positions of each outcome.
	first map[grundy.Outcome][]grundy.Position
	// nearest is the undecided position whose largest free coordinate is least, and side is that coordinate.
	nearest grundy.Position
	side    int64
}

func countOutcomes(t *grundy.Table) (*outcomeCensus, error) {
	c := &outcomeCensus{counts: map[grundy.Outcome]int64{}, first: map[grundy.Outcome][]grundy.Position{}}
	free := t.Box.Free()
	err := t.Each(func(p grundy.Position, entry int64) bool {
		outcome := t.Outcome(entry)
		c.counts[outcome]++
		if c.counts[outcome] <= termsToLookUp {
			c.first[outcome] = append(c.first[outcome], slices.Clone(p))
		}
		if outcome != grundy.Undecided {
			return true
		}
		var side int64
		for _, axis := range free {
			side = max(side, p[axis])
		}
		if c.nearest == nil || side < c.side {
			c.nearest = slices.Clone(p)
			c.side = side
		}
		return true
	})
	return c, err
}

// decidedPart is the largest corner of a table in which every position is decided.
func (c *outcomeCensus) decidedPart(t *grundy.Table) *grundy.Table {
	if c.nearest == nil {
		return t
	}
	part := *t
	part.Box = slices.Clone(t.Box)
	for _, axis := range t.Box.Free() {
		part.Box[axis].Max = min(part.Box[axis].Max, max(c.side-1, 0))
	}
	return &part
}

func (c *outcomeCensus) facts(t *grundy.Table) []Finding {
	losses, wins := c.counts[grundy.Loss], c.counts[grundy.Win]
	text := fmt.Sprintf("Of the positions, the player to move loses at %d, wins at %d and draws at %d.",
		losses, wins, c.counts[grundy.Draw])
	if t.Value > 0 {
		text = fmt.Sprintf("The value is %d at %d of the positions, and another at %d.", t.Value, losses, wins)
	}
	if c.nearest != nil {
		text += fmt.Sprintf(" The effort left %d undecided, from %v on.", c.counts[grundy.Undecided], c.nearest)
	}
	facts := []Finding{{Kind: "outcomes", Text: text}}
	var offers []string
	for _, of := range []law.Subject{{Value: t.Value}, {Value: law.Draws}} {
		if terms := c.terms(t, of); isTelling(terms) {
			offers = append(offers, fmt.Sprintf("the %s are %s", of.Members(), law.ListText(terms, termsToLookUp)))
		}
	}
	if offers != nil {
		facts = append(facts, Finding{Kind: "terms", Text: "To look up in the OEIS: " + strings.Join(offers, "; ") + "."})
	}
	for i := range facts {
		facts[i].Basis = grundy.Computed
		facts[i].CheckedTo = reach(t.Box)
	}
	return facts
}

// terms lists the first members along the one free coordinate of a table, as far as none can be missing.
func (c *outcomeCensus) terms(t *grundy.Table, of law.Subject) []int64 {
	free := t.Box.Free()
	positions := c.first[grundy.Loss]
	if of.Value == law.Draws {
		positions = c.first[grundy.Draw]
	}
	var terms []int64
	for _, p := range positions {
		if len(free) == 1 && (c.nearest == nil || p[free[0]] < c.side) {
			terms = append(terms, p[free[0]])
		}
	}
	return terms
}

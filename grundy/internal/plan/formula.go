package plan

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
)

// Tests are paid for from a credit, so that one position gets a thorough test, and
// each of a million a small one. A test that overdraws it makes later ones wait.
const (
	// firstCredit is a few hundredths of a second.
	firstCredit = 8_000_000
	// creditPerPosition pays for listing a few runs and judging leastSample options.
	creditPerPosition = 150
	// A test may spend one part in so many of the credit.
	creditShare = 4
	// leastListingSteps is about how often a rule reports its steps anyway.
	leastListingSteps = 5000
	stepsPerSample    = 200
	leastSample       = 2
	// mostThresholdsTested keeps a long list of constants from using up the credit.
	mostThresholdsTested = 8
)

// A formula is a claim or a guess that has held on small positions. Before it answers
// for a large one, it must agree with itself there: the entry that it gives a position
// must be the mex of those that it gives the options.
type formula struct {
	game   *game.Game
	meter  *meter.Meter
	claim  game.Claim
	source Source
	// caveated is source with the first of the thresholds as Untested.
	caveated   Source
	thresholds []game.Threshold
	refuted    error // why it is false, once that is known

	credit  int64
	tested  int // how many of the thresholds it has been tested at
	options moves.Options
	seen    bitset.Set
}

func (p *Planner) newFormula(claim game.Claim, basis game.Basis, checkedTo int64) *formula {
	f := &formula{game: p.game, meter: p.meter, claim: claim, credit: firstCredit}
	f.source = Source{Content: claim.Content(), Basis: basis, Method: "the rule's claim", CheckedTo: checkedTo, formula: f}
	if basis == game.Observed {
		f.source.Method = "the law that was found"
	}
	f.source.At = f.at
	if claim.Covers == nil && p.game.Legal != nil {
		f.source.Screen = claim.Entry
	}
	switch {
	case claim.Thresholds != nil:
		f.thresholds = claim.Thresholds(checkedTo)
	case !claim.IsEmpty():
		f.thresholds = p.settings.Thresholds(checkedTo)
	}
	if len(f.thresholds) > 0 {
		f.caveated = f.source
		f.caveated.Untested = f.thresholds[0].What
	}
	return f
}

// at gives moves.ErrUnlisted for a position that the formula does not speak of.
func (f *formula) at(p game.Position) (int64, error) {
	inside, err := f.game.Contains(p)
	if err != nil || !inside {
		return game.Outside, err
	}
	if !f.claim.SpeaksOf(p) {
		return 0, moves.ErrUnlisted
	}
	return f.claim.Entry(p)
}

// untested names a threshold that lies between the formula's table and p, if any does.
func (f *formula) untested(p game.Position) string {
	if len(f.thresholds) == 0 || f.game.Size(p) < f.thresholds[0].From {
		return ""
	}
	return f.thresholds[0].What
}

func (f *formula) sourceAt(p game.Position) *Source {
	if f.untested(p) != "" {
		return &f.caveated
	}
	return &f.source
}

// test tries to refute the formula at p, and at the thresholds below p. It fails
// only if the computation is cancelled.
func (f *formula) test(p game.Position) error {
	f.credit = min(f.credit+creditPerPosition, firstCredit)
	f.testAt(p)
	for ; f.tested < min(len(f.thresholds), mostThresholdsTested); f.tested++ {
		from := f.thresholds[f.tested].From
		if from > f.game.Size(p) {
			break
		}
		f.testAt(f.shrunk(p, from))
		f.testAt(f.shrunk(p, from+min(1, f.game.Size(p)-from)))
	}
	return f.meter.Cancelled()
}

// shrunk is p with no heap above most.
func (f *formula) shrunk(p game.Position, most int64) game.Position {
	p = slices.Clone(p)
	for c := range p {
		if c < f.game.Heaps || f.game.AnyLength {
			p[c] = min(p[c], most)
		}
	}
	return p
}

func (f *formula) testAt(p game.Position) {
	if f.refuted != nil || f.credit <= 0 {
		return
	}
	start := f.meter.Steps()
	budget := f.credit / creditShare
	steps := max(budget, leastListingSteps)
	listingErr := f.meter.Within(steps, func() error { return f.options.Gather(f.game, f.meter, p) })
	var contradiction string
	_ = f.meter.Within(steps, func() error { // a test that fails just shows nothing
		contradiction = f.contradiction(p, listingErr == nil, max(budget/(stepsPerSample+f.claim.Steps), leastSample))
		return nil
	})
	f.credit -= f.meter.Steps() - start
	if contradiction != "" {
		const refuted = "%s is false, so it cannot be used: at %.80v %s"
		f.refuted = fmt.Errorf(refuted, f.source.Method, f.game.Shown(p), contradiction)
	}
}

// contradiction says how the formula disagrees with itself at p, among at most so
// many of the gathered options. With listed, those are all that p has.
func (f *formula) contradiction(p game.Position, listed bool, sample int64) string {
	entry, err := f.at(p)
	if err != nil || entry == game.Outside {
		return ""
	}
	isValue := f.source.Content == game.Values
	judgedAll := listed && f.options.Count <= sample
	moved := false
	f.seen = f.seen[:0]
	for parts := range f.options.Sample(sample) {
		option, err := f.optionEntry(parts)
		if meter.IsLimit(err) {
			return ""
		}
		judgedAll = judgedAll && err == nil
		if err != nil || option == game.Outside {
			continue
		}
		if option == entry && (isValue || entry == 0) {
			return fmt.Sprintf("it gives %s, and the same to the option %.80v", f.describe(entry), f.shown(parts))
		}
		moved = true
		if option < sample {
			f.seen = f.seen.With(int(option))
		}
	}
	mex := f.mex(moved)
	if judgedAll && entry != mex {
		return fmt.Sprintf("it gives %s, but by what it gives the options it is %s", f.describe(entry), f.describe(mex))
	}
	if listed && entry > max(f.options.Count, 1) {
		return fmt.Sprintf("it gives %s, which is more than the %d options allow", f.describe(entry), f.options.Count)
	}
	return ""
}

func (f *formula) optionEntry(parts []game.Position) (int64, error) {
	const judgeSteps = 20 // a guess charges nothing itself
	if err := f.meter.Step(judgeSteps + f.claim.Steps); err != nil {
		return 0, err
	}
	for _, part := range parts {
		if err := f.game.CheckLength(part); err != nil {
			return 0, err
		}
		f.game.Arrange(part)
	}
	return f.source.OptionEntry(parts, f.game.Misere)
}

// mex is the entry of a position whose options have the entries seen.
func (f *formula) mex(moved bool) int64 {
	switch {
	case f.game.Misere && !moved:
		return 1
	case f.source.Content == game.Outcomes:
		return min(int64(f.seen.Mex()), 1)
	}
	return int64(f.seen.Mex())
}

func (f *formula) describe(entry int64) string {
	switch {
	case f.source.Content == game.Values:
		return fmt.Sprint("value ", entry)
	case entry == 0:
		return "a loss"
	}
	return "a win"
}

// shown writes an option as a sum.
func (f *formula) shown(parts []game.Position) string {
	text := "that leaves nothing"
	for i, part := range parts {
		if i == 0 {
			text = f.game.Shown(part).String()
		} else {
			text += " + " + f.game.Shown(part).String()
		}
	}
	return text
}

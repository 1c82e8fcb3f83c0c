package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// A Formula is a law of some coordinates, which a count may go by.
type Formula struct {
	Law       law.Law
	Arguments []int
	// Content is Outcomes if the law is 0 at the positions of the pool's Value, and else 1.
	Content game.Content
	Method  string
	// These are for a guess, whose Claim may be empty.
	Claim     game.Claim
	CheckedTo int64
}

// Formulas finds what the planner cannot. Each function, if set, gives a Formula whose Law may be nil.
type Formulas struct {
	Theorem, Guess func(game.Content) (Formula, error)
}

// countByTheorem gives no Sums if it cannot count. It is for what the theorem's own counting leaves out.
func (p *Planner) countByTheorem(pool Pool, c tally.Counter, others Formulas) (Tally, error) {
	isPlain := pool.Passes == nil && pool.Summand == nil && pool.Value == 0
	if others.Theorem == nil || isPlain || !p.isCountable(pool, c) {
		return Tally{}, nil
	}
	f, err := others.Theorem(pool.content(c.Parts))
	if f.Law == nil || err != nil { // a limit here may not be one for the other methods
		return Tally{}, p.meter.Cancelled()
	}
	result := Tally{Basis: game.Proved, Method: f.Method}
	if p.countThrough(&result, f, pool, c) != nil {
		return Tally{}, p.meter.Cancelled()
	}
	return result, nil
}

// countByFormula goes by the claim, or else by a guess. Failing those, it adds their reasons to a limit.
func (p *Planner) countByFormula(pool Pool, c tally.Counter, others Formulas, limit error) (Tally, error) {
	if !p.isCountable(pool, c) {
		if pool.Passes != nil && pool.Where == nil {
			limit = Explain(limit, "a law counts only under a linear condition")
		}
		return Tally{}, limit
	}
	result, claimErr := p.countByClaim(pool, c)
	if claimErr == nil {
		return result, nil
	}
	result, guessErr := p.countByGuess(pool, c, others)
	if guessErr == nil {
		return result, nil
	}
	if err := p.meter.Cancelled(); err != nil {
		return Tally{}, err
	}
	for _, err := range []error{guessErr, claimErr} {
		if !errors.Is(err, errors.ErrUnsupported) {
			limit = Explain(limit, reasonOf(err))
		}
	}
	return Tally{}, limit
}

// reasonOf leaves out the words that every limit opens with.
func reasonOf(err error) string {
	if limit, ok := errors.AsType[*meter.LimitError](err); ok {
		return limit.Reason
	}
	return err.Error()
}

// countByClaim gives errors.ErrUnsupported if no claim speaks of the pool.
func (p *Planner) countByClaim(pool Pool, c tally.Counter) (Tally, error) {
	claim := p.settings.Claim
	corner := p.arranged(pool.Box.Most)
	hasContent := claim.Grundy != nil || pool.content(c.Parts) == game.Outcomes
	if !hasContent || !claim.SpeaksOf(corner) || !claim.SpeaksOf(p.arranged(pool.Box.Least)) {
		return Tally{}, errors.ErrUnsupported
	}
	source, err := p.Claimed(corner)
	if err != nil {
		return Tally{}, err
	}
	if p.game.Whole == nil || p.game.Whole.Counted == nil {
		return Tally{}, errors.New("only a claim of the rule language can be counted by")
	}
	result := Tally{Basis: source.Basis, Method: source.Method, CheckedTo: source.CheckedTo, Untested: source.Untested}
	function, err := p.game.Whole.Counted()
	if err == nil {
		err = p.countByAutomaton(&result, discover.Statement{Content: claim.Content(), Claim: function}, pool, c)
	}
	if err != nil {
		return Tally{}, fmt.Errorf("the claim cannot be counted by (%s)", reasonOf(err))
	}
	return result, nil
}

func (p *Planner) arranged(position game.Position) game.Position {
	position = slices.Clone(position)
	p.game.Arrange(position)
	return position
}

// countByGuess gives errors.ErrUnsupported if none was asked for.
func (p *Planner) countByGuess(pool Pool, c tally.Counter, others Formulas) (Tally, error) {
	if others.Guess == nil {
		return Tally{}, errors.ErrUnsupported
	}
	f, err := others.Guess(pool.content(c.Parts))
	switch {
	case err != nil:
		return Tally{}, err
	case f.Law == nil:
		return Tally{}, errors.New("no law was found")
	case f.Claim.Covers != nil && !f.Claim.Covers(pool.Box.Most):
		return Tally{}, errors.New("the law that was found does not reach beyond 10^18")
	}
	corner := p.arranged(pool.Box.Most)
	if unmet := p.settings.Thresholds(f.CheckedTo); len(unmet) > 0 && unmet[0].From <= p.game.Size(corner) {
		const unused = "the law that was found is not used, as its table, up to %d, never met %s"
		return Tally{}, fmt.Errorf(unused, f.CheckedTo, unmet[0].What)
	}
	guess := p.newFormula(f.Claim, game.Observed, f.CheckedTo)
	if err := cmp.Or(guess.test(corner), guess.refuted); err != nil {
		return Tally{}, err
	}
	result := Tally{Basis: game.Observed, Method: guess.source.Method, CheckedTo: f.CheckedTo}
	if err := p.countThrough(&result, f, pool, c); err != nil {
		return Tally{}, fmt.Errorf("the law that was found cannot be counted by (%s)", reasonOf(err))
	}
	return result, nil
}

// countThrough adds up whole periods where it can, since an automaton for a long one is large.
func (p *Planner) countThrough(result *Tally, f Formula, pool Pool, c tally.Counter) error {
	if periodic, ok := f.Law.(law.Periodic); ok && suitsPeriods(periodic, f.Arguments[0], pool) {
		return p.countByPeriods(result, periodic, f, pool, c)
	}
	statement := discover.Statement{Content: f.Content, Formula: f.Law.Func(), Arguments: f.Arguments}
	return p.countByAutomaton(result, statement, pool, c)
}

func (p *Planner) countByAutomaton(result *Tally, s discover.Statement, pool Pool, c tally.Counter) error {
	return p.meter.Within(FullEffort(p.meter), func() error {
		return discover.WithAutomaton(p.game, p.meter, s, pool.positions(), func(law *prove.Law) error {
			return result.fill(law, pool, wantedEntry(s.Content, pool), c)
		})
	})
}

// wantedEntry is that of the positions which count as losing.
func wantedEntry(content game.Content, pool Pool) int64 {
	if content == game.Outcomes {
		return 0
	}
	return pool.Value
}

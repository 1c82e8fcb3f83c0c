package plan

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
)

const (
	// mostEffort leaves room to multiply an effort by the factors below.
	mostEffort = 1 << 60
	// A kernel's steps are estimates on the safe side, so it is allowed more of
	// them than the search: so many times at full effort, and in a quick try.
	kernelFactor      = 3
	quickKernelFactor = 5
	// A quick try may search for firstPatience steps, a few hundredths of a second.
	// Each try that fails halves that, so that a batch does not keep trying.
	firstPatience = 6_000_000
	leastPatience = 20_000
	// With more coordinates than this, even listing the options once is too dear a try.
	mostQuickCoordinates = 32
)

// A Trial is the result of checking a formula on small positions.
type Trial struct {
	CheckedTo int64
	// Refuted, if set, says where the formula fails.
	Refuted error
}

// A Guesser finds a formula, which may be empty, and says how far it was checked.
type Guesser func() (formula game.Claim, checkedTo int64, err error)

// A Question asks for a position and its options.
type Question struct {
	Position game.Position
	// Content is Outcomes if those will do, though Values are then preferred.
	Content game.Content
	// Effort is the most steps of search.
	Effort int64
	// Guess, if set, is asked once, when a position is out of reach.
	Guess Guesser
}

// FullEffort is the effort that a meter allows for one position.
func FullEffort(m *meter.Meter) int64 { return min(m.Limit(), mostEffort) }

// formulas is what a planner remembers of claims and guesses.
type formulas struct {
	patience int64
	trial    *Trial  // of the claim, once it has been checked
	guess    *Source // once it has been asked for
	guessed  game.Claim
}

// Solve finds a source for a position: a certain one if that is quick, else a
// formula that has passed its check, else a certain one at full effort.
func (p *Planner) Solve(q Question) (*Source, error) {
	useClaim := q.canUse(p.settings.Claim)
	if useClaim && len(q.Position) <= mostQuickCoordinates || q.Guess != nil {
		source, err := p.quickTry(q)
		if !meter.IsLimit(err) {
			return source, err
		}
	}
	if useClaim {
		trial, err := p.tryClaim()
		if err != nil {
			return nil, err
		}
		if trial.Refuted == nil {
			return p.claimSource(trial), nil
		}
	}
	if err := p.askGuess(q.Guess); err != nil {
		return nil, err
	}
	if q.canUse(p.formulas.guessed) {
		return p.formulas.guess, nil
	}
	source, err := p.Certain(q.Position, q.Content, q.Effort)
	if meter.IsLimit(err) && useClaim { // which was refuted, or it would have answered
		return nil, p.formulas.trial.Refuted
	}
	return source, p.outOfReach(q.Position, err)
}

func (q Question) canUse(formula game.Claim) bool {
	return formula.SpeaksOf(q.Position) && (formula.Grundy != nil || q.Content == game.Outcomes)
}

// Certain finds a source for a position that rests on the rules alone.
func (p *Planner) Certain(position game.Position, content game.Content, effort int64) (*Source, error) {
	return p.Answer(solving(position, content, kernelFactor*effort, effort))
}

func (p *Planner) quickTry(q Question) (*Source, error) {
	patience := p.formulas.patience
	source, err := p.Answer(solving(q.Position, q.Content, quickKernelFactor*patience, patience))
	if meter.IsLimit(err) {
		p.formulas.patience = max(patience/2, leastPatience)
	}
	return source, err
}

func solving(position game.Position, content game.Content, effort, searchEffort int64) Request {
	return Request{Purpose: Solving, Box: point(position), Content: content, Effort: effort, SearchEffort: searchEffort}
}

func point(p game.Position) game.Box { return game.Box{Least: p, Most: p} }

// Claimed is the game's claim as a source, if it passes its check.
func (p *Planner) Claimed() (*Source, error) {
	trial, err := p.tryClaim()
	if err != nil {
		return nil, err
	}
	return p.claimSource(trial), trial.Refuted
}

func (p *Planner) tryClaim() (Trial, error) {
	if p.formulas.trial == nil {
		trial, err := p.settings.TryClaim()
		if err != nil {
			return Trial{}, err
		}
		p.formulas.trial = &trial
	}
	return *p.formulas.trial, nil
}

func (p *Planner) claimSource(trial Trial) *Source {
	source := formulaSource(p.game, p.settings.Claim, trial.CheckedTo)
	source.Basis = game.Claimed
	source.Method = "the rule's claim"
	return source
}

func (p *Planner) askGuess(guess Guesser) error {
	if guess == nil || p.formulas.guess != nil {
		return nil
	}
	formula, checkedTo, err := guess()
	if err != nil {
		return err
	}
	source := formulaSource(p.game, formula, checkedTo)
	source.Basis = game.Observed
	source.Method = "the law that was found"
	p.formulas.guess = source
	p.formulas.guessed = formula
	return nil
}

// formulaSource gives moves.ErrUnlisted for a position that the formula does not speak of.
func formulaSource(g *game.Game, formula game.Claim, checkedTo int64) *Source {
	source := &Source{Content: formula.Content(), CheckedTo: checkedTo}
	if formula.Covers == nil && g.Legal != nil {
		source.Screen = formula.Entry
	}
	source.At = func(p game.Position) (int64, error) {
		inside, err := g.Contains(p)
		if err != nil || !inside {
			return game.Outside, err
		}
		if !formula.SpeaksOf(p) {
			return 0, moves.ErrUnlisted
		}
		return formula.Entry(p)
	}
	return source
}

// outOfReach adds to a limit what else has been tried for a position.
func (p *Planner) outOfReach(position game.Position, err error) error {
	if !meter.IsLimit(err) {
		return err
	}
	lack := "no theorem"
	switch {
	case p.formulas.guessed.SpeaksOf(position):
		lack = "the law that was found gives no values, which a sum needs; no theorem"
	case p.formulas.guess != nil:
		lack = "no law that was found and no theorem"
	}
	return Explain(err, fmt.Sprintf("%s reaches %.80v", lack, p.game.Shown(position)))
}

// Explain puts the need for some work before the limit that it met. Any other
// error stays as it is.
func Explain(err error, need string) error {
	limit, ok := errors.AsType[*meter.LimitError](err)
	if !ok {
		return err
	}
	return &meter.LimitError{Limit: limit.Limit, Reason: need + ", and " + limit.Reason}
}

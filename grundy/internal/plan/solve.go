package plan

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

const (
	// mostEffort leaves room to multiply an effort by the factors below.
	mostEffort = 1 << 58
	// A kernel knows its cost beforehand, and is seldom refused after it has begun,
	// so it is allowed more steps than the search: so many times at full effort, and
	// in a quick try.
	kernelFactor      = 2
	quickKernelFactor = 15
	// A quick try may search for firstPatience steps, under a tenth of a second. Each
	// try that fails halves that, so that a batch does not keep trying.
	firstPatience = 20_000_000
	leastPatience = 20_000
	// With more coordinates than this, even listing the options once is too dear a try.
	mostQuickCoordinates = 32
)

// A Trial is the result of checking a claim on small positions.
type Trial struct {
	CheckedTo int64
	// Refuted, if set, says where the claim fails.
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
	// Guess, if set, is asked once, when a position is out of quick reach.
	Guess Guesser
}

// FullEffort is the effort that a meter allows for one position.
func FullEffort(m *meter.Meter) int64 { return min(m.Limit(), mostEffort) }

// Solve finds a source for a position: a certain one if that is quick, else a proved law, else
// the claim or a guess if it passes its tests, else a certain one at full effort.
func (p *Planner) Solve(q Question) (*Source, error) {
	if source, err := p.soonByLaw(q); source != nil || err != nil {
		return source, err
	}
	useClaim := q.canUse(p.settings.Claim)
	if useClaim && len(q.Position) <= mostQuickCoordinates || q.Guess != nil {
		if source, err := p.quickTry(q); source != nil || err != nil {
			return source, err
		}
	}
	if useClaim {
		if source, err := p.byClaim(q); source != nil || err != nil {
			return source, err
		}
	}
	if source, err := p.byGuess(q); source != nil || err != nil {
		return source, err
	}
	source, err := p.Certain(q.Position, q.Content, q.Effort)
	if !meter.IsLimit(err) {
		return source, err
	}
	if source := p.sourceOf(p.lawFor(q.Position, q.Content, q.Effort/lastProofShare)); source != nil {
		// Who wins needs no guess, so the guess was for the value, and the asker must learn why it is not used.
		if source.Content == game.Outcomes && p.guess != nil && p.guess.claim.Grundy != nil {
			return nil, Explain(p.outOfReach(q.Position, err), "only who wins is proved, which needs no guess")
		}
		return source, nil
	}
	if useClaim { // which was refuted, or it would have answered
		return nil, p.claim.refuted
	}
	return nil, p.outOfReach(q.Position, err)
}

// soonByLaw makes a brief attempt at a law, for a position that neither a theorem nor a small table answers.
// It is nil if there is none, or if that would tell less than something else may.
func (p *Planner) soonByLaw(q Question) (*Source, error) {
	volume := tableVolume(p.game, point(q.Position))
	if p.game.Whole == nil || volume < largeTable {
		return nil, nil
	}
	if size := p.game.Size(q.Position); p.quick.tinyFailedAt == 0 || size < p.quick.tinyFailedAt/2 {
		source, err := p.Answer(solving(q.Position, q.Content, min(cheapSteps, q.Effort), leastPatience))
		switch {
		case meter.IsLimit(err):
			p.quick.tinyFailedAt = size
		case err != nil || source.Content != game.Outcomes || !p.mayTellValue(q, volume):
			return source, err
		}
	}
	content := q.Content
	if p.mayTellValue(q, volume) {
		content = game.Values
	}
	effort := min(briefProof, q.Effort)
	if volume > longestTable && !q.canUse(p.settings.Claim) && q.Guess == nil { // then little else can answer
		effort = q.Effort / lastProofShare
	}
	return p.sourceOf(p.lawFor(q.Position, content, effort)), p.meter.Cancelled()
}

// mayTellValue reports whether a claim, a guess or a table may give the value of a position.
func (p *Planner) mayTellValue(q Question, volume float64) bool {
	claim := p.settings.Claim
	return claim.Grundy != nil && claim.SpeaksOf(q.Position) || q.Guess != nil || volume <= float64(q.Effort)/positionSteps
}

func (q Question) canUse(formula game.Claim) bool {
	return formula.SpeaksOf(q.Position) && (formula.Grundy != nil || q.Content == game.Outcomes)
}

// Certain finds a source for a position that rests on the rules alone.
func (p *Planner) Certain(position game.Position, content game.Content, effort int64) (*Source, error) {
	return p.Answer(solving(position, content, kernelFactor*effort, effort))
}

func solving(position game.Position, content game.Content, effort, searchEffort int64) Request {
	return Request{Purpose: Solving, Box: point(position), Content: content, Effort: effort, SearchEffort: searchEffort}
}

func point(p game.Position) game.Box { return game.Box{Least: p, Most: p} }

// quickTries remembers how the tries have gone.
type quickTries struct {
	patience int64
	// A try is not repeated for positions of half the size that failed, or more. So
	// however many heaps a sum has, few tries fail.
	failedAt [game.Outcomes + 1]int64 // by content; 0 while none has failed
	// tinyFailedAt is the same for the try before an attempt at a law.
	tinyFailedAt int64
}

// quickTry returns nil if the position is out of quick reach.
func (p *Planner) quickTry(q Question) (*Source, error) {
	size := p.game.Size(q.Position)
	failedAt := &p.quick.failedAt[q.Content]
	if *failedAt > 0 && size >= *failedAt/2 {
		return nil, nil
	}
	patience := min(p.quick.patience, q.Effort)
	kernelEffort := min(quickKernelFactor*patience, kernelFactor*q.Effort)
	source, err := p.Answer(solving(q.Position, q.Content, kernelEffort, patience))
	if !meter.IsLimit(err) {
		return source, err
	}
	p.quick.patience = max(p.quick.patience/2, leastPatience)
	*failedAt = max(size, 1)
	return nil, nil
}

// byClaim returns nil if the claim is false.
func (p *Planner) byClaim(q Question) (*Source, error) {
	if err := p.tryClaim(); err != nil {
		return nil, err
	}
	if err := p.claim.test(q.Position); err != nil || p.claim.refuted != nil {
		return nil, err
	}
	return p.claim.sourceAt(q.Position), nil
}

// Claimed is the game's claim as a source for positions up to a corner, if it
// passes its check, and its test at that corner.
func (p *Planner) Claimed(corner game.Position) (*Source, error) {
	if err := p.tryClaim(); err != nil {
		return nil, err
	}
	if err := p.claim.test(corner); err != nil {
		return nil, err
	}
	return p.claim.sourceAt(corner), p.claim.refuted
}

func (p *Planner) tryClaim() error {
	if p.claim != nil {
		return nil
	}
	trial, err := p.settings.TryClaim()
	if err != nil {
		return err
	}
	p.claim = p.newFormula(p.settings.Claim, game.Claimed, trial.CheckedTo)
	p.claim.refuted = trial.Refuted
	return nil
}

// byGuess returns nil if there is no guess that can be trusted at the position.
func (p *Planner) byGuess(q Question) (*Source, error) {
	if p.guess == nil && q.Guess != nil {
		guessed, checkedTo, err := q.Guess()
		if err != nil {
			return nil, err
		}
		p.guess = p.newFormula(guessed, game.Observed, checkedTo)
	}
	if p.guess == nil || !q.canUse(p.guess.claim) || p.guess.untested(q.Position) != "" {
		return nil, nil
	}
	if err := p.guess.test(q.Position); err != nil || p.guess.refuted != nil {
		return nil, err
	}
	return p.guess.sourceAt(q.Position), nil
}

// outOfReach adds to a limit what else has been tried for a position.
func (p *Planner) outOfReach(position game.Position, err error) error {
	if !meter.IsLimit(err) {
		return err
	}
	lack := "no theorem"
	switch guess := p.guess; {
	case guess == nil:
	case !guess.claim.SpeaksOf(position):
		lack = "no law that was found and no theorem"
	case guess.untested(position) != "":
		const unmet = "the law that was found is not used, as its table, up to %d, never met %s; no theorem"
		lack = fmt.Sprintf(unmet, guess.source.CheckedTo, guess.untested(position))
	case guess.refuted != nil:
		lack = guess.refuted.Error() + "; no theorem"
	default:
		lack = "the law that was found gives no values, which a sum needs; no theorem"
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
	explained := *limit
	explained.Reason = need + ", and " + limit.Reason
	return &explained
}

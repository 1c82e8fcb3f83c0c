package grundy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// Unknown stands for a value or a remoteness that is not known.
const Unknown = -1

// A Part is one game of a sum. Position has all the game's coordinates; see
// [Game.Position].
type Part struct {
	Game     *Game
	Position Position
}

// A Question says what a solution should hold beside the outcome.
type Question struct {
	// MaxMoves is the most winning moves to list for each part.
	MaxMoves   int
	Remoteness bool
}

// A Value is what is known of a sum or of a part.
type Value struct {
	// Losing says that the player to move loses.
	Losing bool
	// Grundy is the value under the game's own play, or Unknown.
	Grundy int64
	Basis  Basis
	// Method names what gave the value; a sum may have none of its own.
	Method string
	// CheckedTo is how far a claimed or observed formula was checked.
	CheckedTo int64
}

// A Solution says who wins a sum, and how.
type Solution struct {
	Value
	Question Question
	Parts    []Value
	// Moves are winning moves, by part and then by To, largest first. It is
	// nil if they were not asked for or none could be listed.
	Moves []Move
	// Complete says that Moves has all of them.
	Complete bool
	// Remoteness is Unknown unless it was asked for.
	Remoteness int64
}

// A Move replaces a part, counted from 0, by a sum, largest first. Its
// positions are arranged, and lack the coordinate that marks the first move.
type Move struct {
	Part int
	From Position
	To   []Position
}

// A Solver solves sums, and keeps its tables from one to the next. One
// goroutine at a time may use it.
type Solver struct {
	// Guess, if set, is asked once for a game whose position is out of reach.
	// It returns a formula, which may be empty, and how far that was checked.
	Guess func(ctx context.Context, g *Game) (formula Claim, checkedTo int64, err error)

	opt   Options
	meter *meter.Meter
	games map[*Game]*evaluator
	forms *forms
}

// NewSolver returns a solver. A position may take it opt.Steps steps of search,
// and a few times as many in a kernel.
func NewSolver(opt Options) *Solver {
	opt.Checkpoint, opt.Effort = "", 0
	return &Solver{opt: opt}
}

// A piece is a part being solved.
type piece struct {
	*evaluator
	p      Position
	oracle *oracle
	entry  int64 // what the oracle says of p
}

// Solve solves a sum of games that have the same play.
func (s *Solver) Solve(ctx context.Context, parts []Part, q Question) (*Solution, error) {
	if s.meter == nil || s.meter.Fits(float64(s.meter.Held())) != nil {
		s.meter, s.forms, s.games = s.opt.meter(ctx), nil, map[*Game]*evaluator{} // half the memory is taken: start afresh
	}
	s.meter.Restart(ctx)
	q.MaxMoves = min(q.MaxMoves, math.MaxInt32)
	defer func() {
		for _, part := range parts {
			part.Game.detach()
		}
	}()
	pieces, err := s.prepare(parts)
	if err != nil {
		return nil, err
	}
	answer := &Solution{Question: q, Remoteness: Unknown, Parts: make([]Value, len(pieces))}
	if pieces[0].game.Misere && len(pieces) > 1 {
		err = s.solveMisere(pieces, q, answer)
	} else {
		err = s.solveNormal(ctx, pieces, q, answer)
	}
	if err == nil && q.Remoteness {
		answer.Remoteness, err = s.remoteness(pieces)
	}
	if err != nil {
		return nil, err
	}
	answer.Basis = Computed
	for _, v := range answer.Parts {
		if answer.Basis = weaker(answer.Basis, v.Basis); v.CheckedTo > 0 && (answer.CheckedTo == 0 || v.CheckedTo < answer.CheckedTo) {
			answer.CheckedTo = v.CheckedTo
		}
	}
	return answer, nil
}

func (s *Solver) prepare(parts []Part) ([]piece, error) {
	if len(parts) == 0 {
		return nil, errors.New("the sum has no part")
	}
	pieces := make([]piece, len(parts))
	for i, part := range parts {
		g, p := part.Game, slices.Clone(part.Position)
		if s.games[g] == nil {
			if err := g.validate(); err != nil {
				return nil, err
			}
			s.games[g] = newEvaluator(g, s.meter, s.opt)
		}
		s.games[g].attach()
		if err := g.checkLength(p); err != nil {
			return nil, err
		} else if g.Misere != parts[0].Game.Misere {
			return nil, errors.New("the parts of a sum must all have normal play, or all misère play")
		} else if slices.ContainsFunc(p, negative) {
			return nil, fmt.Errorf("%v is not a position: coordinates are from 0 up", g.shown(p))
		}
		g.arrange(p)
		if legal, err := g.legal(p); err != nil {
			return nil, err
		} else if !legal {
			return nil, &IllegalError{Part: i, Position: g.shown(part.Position)}
		}
		pieces[i] = piece{evaluator: s.games[g], p: p}
	}
	return pieces, nil
}

// consult finds an oracle for a piece: a certain one if that is quick, else a
// formula that has passed its check, else a certain one at full effort.
func (s *Solver) consult(ctx context.Context, c *piece, exact bool, effort int64) (err error) {
	usable := func(claim Claim) bool { return claim.covers(c.p) && (claim.Grundy != nil || !exact) }
	var o *oracle
	var refuted error
	// With dozens of heaps, even listing the options once is too dear a try.
	if usable(c.game.Claim) && len(c.p) <= 32 || s.Guess != nil {
		if o, err = c.certain(c.p, exact, 5*c.patience, c.patience); meter.IsLimit(err) {
			o, c.patience = nil, max(c.patience/2, 20_000) // a batch should not keep trying
		} else if err != nil {
			return err
		}
	}
	if o == nil && usable(c.game.Claim) {
		trial, err := c.tryClaim()
		if err != nil {
			return err
		} else if refuted = trial.refuted; refuted == nil {
			o = trial.oracle(c.game)
		}
	}
	if o == nil && s.Guess != nil && c.guess == nil {
		guess := &trial{basis: Observed}
		if guess.claim, guess.checkedTo, err = s.Guess(ctx, c.game); err != nil {
			return err
		}
		c.guess = guess
		c.attach()
	}
	if o == nil && c.guess != nil && usable(c.guess.claim) {
		o = c.guess.oracle(c.game)
	}
	if o == nil {
		if o, err = c.certain(c.p, exact, 3*effort, effort); meter.IsLimit(err) && refuted != nil {
			return refuted
		} else if err != nil {
			return outOfReach(c, err)
		}
	}
	entry, err := o.value(c.p)
	if err == nil {
		c.oracle, c.entry = o, entry
	}
	return err
}

func outOfReach(c *piece, err error) error {
	if limit, ok := errors.AsType[*LimitError](err); ok {
		lack := "no theorem"
		if c.guess != nil && c.guess.claim.covers(c.p) {
			lack = "the law that was found gives no values, which a sum needs; no theorem"
		} else if c.guess != nil {
			lack = "no law that was found and no theorem"
		}
		return &LimitError{Limit: limit.Limit, Reason: fmt.Sprintf("%s reaches %.80v, and %s", lack, c.game.shown(c.p), limit.Reason)}
	}
	return err
}

func (c *piece) value() Value {
	v := Value{Losing: c.entry == 0, Grundy: c.entry, Basis: c.oracle.basis, Method: c.oracle.method, CheckedTo: c.oracle.checkedTo}
	if !c.oracle.exact && c.entry != 0 {
		v.Grundy = Unknown
	}
	return v
}

// total is the xor of the known values, and the number of unknown ones.
func total(pieces []piece) (xor int64, unknown int) {
	for i := range pieces {
		if v := pieces[i].value().Grundy; v == Unknown {
			unknown++
		} else {
			xor ^= v
		}
	}
	return xor, unknown
}

// solveNormal adds the values by xor. It also serves a lone misère part.
func (s *Solver) solveNormal(ctx context.Context, pieces []piece, q Question, answer *Solution) error {
	for i := range pieces {
		if err := s.consult(ctx, &pieces[i], false, min(s.meter.Limit(), 1<<60)); err != nil {
			return err
		}
	}
	// A sum needs values, unless all its parts but one are worth 0 together.
	xor, unknown := total(pieces)
	for i := 0; i < len(pieces) && len(pieces) > 1 && (xor != 0 || unknown > 0); i++ {
		if c := &pieces[i]; !c.oracle.exact {
			needed, effort := c.entry != 0 && (xor != 0 || unknown > 1), min(s.meter.Limit(), 1<<60)
			if !needed {
				effort /= 20
			}
			if err := s.consult(ctx, c, true, effort); err != nil && (needed || ctx.Err() != nil) {
				return err
			}
			xor, unknown = total(pieces)
		}
	}
	if answer.Losing, answer.Grundy = xor == 0 && unknown == 0, xor; unknown > 0 {
		answer.Grundy = Unknown
	}
	for i := range pieces {
		answer.Parts[i] = pieces[i].value()
	}
	if c := &pieces[0]; c.game.Misere && c.engines != nil && c.engines.splits && weaker(c.oracle.basis, Proved) == Proved {
		return s.solveMisere(pieces, q, answer)
	}
	return s.listMoves(pieces, q, answer, func(i int, l *lister) error {
		c, target := &pieces[i], int64(0)
		if v := answer.Parts[i].Grundy; v != Unknown {
			if target = xor ^ v; unknown > 0 || target != 0 && !c.oracle.exact {
				return c.listNone(l)
			}
		}
		return c.listTo(target, l)
	})
}

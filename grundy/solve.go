package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/misere"
)

// Unknown stands for a value or a remoteness that is not known.
const Unknown = -1

// A Part is one game of a sum. Position has all the game's coordinates; see
// [Game.Position].
type Part struct {
	Game     *Game
	Position Position
}

// Shown is the position without the coordinate that marks the first move.
func (p Part) Shown() Position {
	last := len(p.Game.Coordinates) - 1
	if last >= 0 && p.Game.Coordinates[last].Role == First {
		return p.Position[:last]
	}
	return p.Position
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
	// Untested names a Threshold below the position that the check of a claim did
	// not reach, or is empty.
	Untested string

	// The rest is for loopy games.

	// Drawn says that neither player can force a win, and Undecided that the effort did not tell.
	Drawn, Undecided bool
	// Infinite is set if the value is known, and is no number. Grundy is then Unknown.
	Infinite *Infinite
}

// A Solution says who wins a sum, and how.
type Solution struct {
	Value
	Question Question
	Parts    []Value
	// Moves are winning moves, by part and then by To, largest first. It is
	// nil if they were not asked for or none could be listed. In a loopy game they
	// are those that make the most progress, and from a draw, those that keep it.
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
	games map[*Game]*computation
	forms *misere.Forms // of all the games, once a sum is searched whole
	// setbacks counts the times that an effort at something optional has fallen short in a loopy game.
	setbacks int
	// leastUnsearched is the size from which a sum that a quotient has solved is not searched for its value.
	leastUnsearched int64
}

// NewSolver returns a solver. A position may take it opt.Steps steps of search,
// and twice as many in a kernel.
func NewSolver(opt Options) *Solver {
	opt.Checkpoint = ""
	opt.Effort = 0
	return &Solver{opt: opt, leastUnsearched: mostSearchedSum}
}

// Solve solves a sum of games that have the same play.
func (s *Solver) Solve(ctx context.Context, parts []Part, q Question) (*Solution, error) {
	s.restart(ctx)
	defer func() {
		for _, part := range parts {
			part.Game.detach()
		}
	}()
	terms, err := s.terms(parts)
	if err != nil {
		return nil, err
	}
	q.MaxMoves = min(q.MaxMoves, math.MaxInt32)
	solution := &Solution{Question: q, Remoteness: Unknown, Parts: make([]Value, len(terms))}
	whole := &sum{solver: s, terms: terms, solution: solution}
	isLoopy := slices.ContainsFunc(terms, term.isLoopy)
	switch {
	case isLoopy:
		err = whole.solveLoopy()
	case whole.suitsQuotient():
		err = whole.solveWithQuotient(ctx)
	default:
		err = whole.solveByParts(ctx)
	}
	if err == nil && q.Remoteness && !isLoopy {
		solution.Remoteness, err = whole.remoteness()
	}
	if err != nil {
		return nil, err
	}
	solution.takeWeakestBasis()
	return solution, nil
}

func (s *sum) solveByParts(ctx context.Context) error {
	if s.terms[0].game.Misere && len(s.terms) > 1 {
		return s.solveMisere()
	}
	return s.solveByXor(ctx)
}

// restart begins a request. It drops all tables once they take half the memory.
func (s *Solver) restart(ctx context.Context) {
	if s.meter == nil || s.meter.Fits(float64(s.meter.Held())) != nil {
		s.meter = s.opt.meter(ctx)
		s.games = map[*Game]*computation{}
		s.forms = nil
	}
	s.meter.Restart(ctx)
}

func (s *Solution) takeWeakestBasis() {
	basis := game.Computed
	for _, part := range s.Parts {
		basis = game.Weaker(basis, game.Basis(part.Basis))
		if part.CheckedTo > 0 && (s.CheckedTo == 0 || part.CheckedTo < s.CheckedTo) {
			s.CheckedTo = part.CheckedTo
		}
		s.Untested = cmp.Or(s.Untested, part.Untested)
	}
	s.Basis = Basis(basis)
}

// A sum is being solved.
type sum struct {
	solver   *Solver
	terms    []term
	solution *Solution
}

// A term is a part of a sum, arranged.
type term struct {
	*computation
	position game.Position
}

func (t term) isLoopy() bool { return t.rules.Loopy }

// terms checks the parts of a sum, and attaches their games.
func (s *Solver) terms(parts []Part) ([]term, error) {
	if len(parts) == 0 {
		return nil, errors.New("the sum has no part")
	}
	terms := make([]term, len(parts))
	for i, part := range parts {
		c, err := s.computationFor(part.Game)
		if err != nil {
			return nil, err
		}
		p := game.Position(slices.Clone(part.Position))
		if err := c.rules.CheckLength(p); err != nil {
			return nil, err
		}
		if part.Game.Misere != parts[0].Game.Misere {
			return nil, errors.New("the parts of a sum must all have normal play, or all misère play")
		}
		if game.HasNegative(p) {
			return nil, fmt.Errorf("%v is not a position: coordinates are from 0 up", c.rules.Shown(p))
		}
		c.rules.Arrange(p)
		inside, err := c.rules.Contains(p)
		if err != nil {
			return nil, err
		}
		if !inside {
			return nil, &IllegalError{Part: i, Position: Position(c.rules.Shown(game.Position(part.Position)))}
		}
		terms[i] = term{computation: c, position: p}
	}
	return terms, nil
}

func (s *Solver) computationFor(g *Game) (*computation, error) {
	if c, ok := s.games[g]; ok {
		c.attach()
		return c, nil
	}
	if err := g.validate(); err != nil {
		return nil, err
	}
	s.games[g] = newComputation(g, s.meter, s.opt)
	return s.games[g], nil
}

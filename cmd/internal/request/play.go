package request

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
)

const (
	// mostOptions is how many options of a whole sum are listed, and leastOptions how many of each part at least.
	mostOptions  = 6000
	leastOptions = 20
	// mostPlayedParts is more than anyone plays by hand.
	mostPlayedParts = 200
	// mostHints is how many winning moves are listed for each part.
	mostHints = 200
)

// A Player plays sums that start with one rule, and keeps its tables from one to the next.
// One goroutine at a time may use it.
type Player struct{ *Solver }

// NewPlayer fails if the rule has a fault.
func (r Request) NewPlayer(rule string) (Player, error) {
	solver, err := r.NewSolver(rule, SolveQuestion{Question: grundy.Question{MaxMoves: mostHints}})
	return Player{Solver: solver}, err
}

// Start reads a sum as [position.Reader.Sum] does.
func (p Player) Start(text string) ([]grundy.Part, error) {
	parts, err := p.reader.Sum(strings.Fields(text))
	if len(parts) > mostPlayedParts {
		return nil, fmt.Errorf("at most %d parts are played by hand; the command solve takes more", mostPlayedParts)
	}
	return parts, err
}

// IsMain reports whether a part is of the main rule, with the request's own parameters.
func (p Player) IsMain(part grundy.Part) bool {
	g, err := p.reader.Game()
	return err == nil && g == part.Game
}

// ReadOption reads the positions that a move leaves of a part, as in "3" or "(2, 5) + (1, 1)".
func ReadOption(part grundy.Part, text string) ([]grundy.Position, error) {
	var option []grundy.Position
	for word := range strings.SplitSeq(text, "+") {
		heaps, err := position.Heaps("move", word)
		if err != nil {
			return nil, err
		}
		if len(heaps) < part.Game.Heaps() && !part.Game.AnyLength {
			return nil, fmt.Errorf("a position of this game has %d numbers", part.Game.Heaps())
		}
		option = append(option, heaps)
	}
	return option, nil
}

// Play makes a move, whose From is not read. It also returns the move in full.
func (p Player) Play(ctx context.Context, sum []grundy.Part, move grundy.Move) ([]grundy.Part, grundy.Move, error) {
	if move.Part < 0 || move.Part >= len(sum) {
		return nil, move, fmt.Errorf("the sum has no part %d", move.Part+1)
	}
	from := sum[move.Part]
	left, err := p.solver.Play(ctx, from, move.To)
	if errors.Is(err, grundy.ErrNoMove) {
		return nil, move, fmt.Errorf("no move leads from %v to %s", from.Shown(), grundy.SumText(move.To))
	}
	if err != nil {
		return nil, move, adviseOnSum(err, sum[move.Part:], p.question)
	}
	made := grundy.Move{Part: move.Part, From: from.Shown()}
	for _, part := range left {
		made.To = append(made.To, part.Shown())
	}
	return slices.Concat(sum[:move.Part], left, sum[move.Part+1:]), made, nil
}

// A Turn is what there is to know before a move.
type Turn struct {
	// Solution is nil if nothing is left of the sum.
	Solution *grundy.Solution
	// Options has those of each part, and HasMore says for each that they are only some.
	Options [][][]grundy.Position
	HasMore []bool
}

// Look solves a sum and lists its options.
func (p Player) Look(ctx context.Context, sum []grundy.Part) (Turn, error) {
	if len(sum) == 0 {
		return Turn{}, nil
	}
	solution, err := p.solver.Solve(ctx, sum, p.question.Question)
	if err != nil {
		return Turn{}, adviseOnSum(err, sum, p.question)
	}
	turn := Turn{Solution: solution}
	for _, part := range sum {
		options, isAll, err := p.solver.Options(ctx, part, max(mostOptions/len(sum), leastOptions))
		if err != nil && !isLimit(err) {
			return Turn{}, err
		}
		turn.Options = append(turn.Options, options)
		turn.HasMore = append(turn.HasMore, !isAll)
	}
	return turn, nil
}

// IsOver reports whether there is no move.
func (t Turn) IsOver() bool {
	hasOption := func(options [][]grundy.Position) bool { return len(options) > 0 }
	return !slices.ContainsFunc(t.Options, hasOption) && !slices.Contains(t.HasMore, true)
}

// Reply is the engine's move: the best that leaves least, or else the largest option, to give the other a long
// way to go wrong. It reports false if it knows of no move.
func (t Turn) Reply() (grundy.Move, bool) {
	if t.Solution != nil && len(t.Solution.Moves) > 0 {
		return t.Solution.Moves[len(t.Solution.Moves)-1], true
	}
	for part, options := range t.Options {
		if len(options) > 0 {
			return grundy.Move{Part: part, To: options[0]}, true
		}
	}
	return grundy.Move{}, false
}

package study

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
)

const (
	// mostOfALength is plenty to refute a formula.
	mostOfALength = 3000
	// stepsPerPosition is about what the solver takes for one, and stepsPerTry what it takes to pass one over.
	stepsPerPosition = 200
	stepsPerTry      = 20
)

// A listSolver values the small positions of a game of any length, within an effort for each length.
type listSolver struct {
	game   *grundy.Game
	solver *grundy.Solver
	random *rand.Rand
	effort int64
	spent  int64 // on the present length
}

func newListSolver(g *grundy.Game, opt grundy.Options) *listSolver {
	s := &listSolver{game: unclaimed(g), effort: opt.Effort / mostLength, random: rand.New(rand.NewPCG(1, 2))}
	opt.Steps = max(s.effort, 1)
	s.solver = grundy.NewSolver(opt)
	s.game.Moves = func(p grundy.Position, to grundy.Moves) error {
		s.spent += stepsPerPosition
		return g.Moves(p, to)
	}
	if g.Meter == nil {
		return s
	}
	s.game.Meter = func(spend func(steps, bytes int64) error) {
		if spend == nil {
			g.Meter(nil)
			return
		}
		g.Meter(func(steps, bytes int64) error {
			s.spent += steps
			return spend(steps, bytes)
		})
	}
	return s
}

// ofLength solves positions by their largest heap, up to most. Where the order of the heaps does not
// matter it takes each set of them once, and shuffles it, so that a law must sort them itself.
func (s *listSolver) ofLength(ctx context.Context, length int, most int64) ([]shortest.Point, error) {
	s.spent = 0
	var points []shortest.Point
	for largest := int64(0); largest <= most; largest++ {
		heaps := make([]int64, length)
		for more := true; more; more = s.advance(heaps, largest) {
			s.spent += stepsPerTry
			if len(points) == mostOfALength || s.spent > s.effort {
				return points, ctx.Err()
			}
			value, err := s.valueOf(ctx, heaps, largest)
			if _, isLimit := errors.AsType[*grundy.LimitError](err); isLimit || value == game.Undecided {
				return points, nil
			}
			if err != nil {
				return nil, err
			}
			if value != grundy.Outside {
				points = append(points, shortest.Point{List: s.shown(heaps), Entry: value})
			}
		}
	}
	return points, nil
}

// valueOf is Outside for a position that is not in the game, or whose largest heap is another.
func (s *listSolver) valueOf(ctx context.Context, heaps []int64, largest int64) (int64, error) {
	if slices.Max(heaps) != largest {
		return grundy.Outside, nil
	}
	solution, err := s.solver.Solve(ctx, []grundy.Part{{Game: s.game, Position: heaps}}, grundy.Question{})
	if _, isIllegal := errors.AsType[*grundy.IllegalError](err); isIllegal {
		return grundy.Outside, nil
	}
	if err != nil {
		return 0, err
	}
	switch {
	case solution.Undecided:
		return game.Undecided, nil
	case solution.Drawn:
		return game.Drawn, nil
	case solution.Infinite != nil:
		return game.InfiniteWin, nil
	case solution.Grundy == grundy.Unknown && s.game.Loopy:
		return game.Won, nil
	}
	return solution.Grundy, nil
}

// advance steps to the next position with no heap above largest, and reports whether there is one.
func (s *listSolver) advance(heaps []int64, largest int64) bool {
	last := len(heaps) - 1
	for last >= 0 && heaps[last] == largest {
		last--
	}
	if last < 0 {
		return false
	}
	heaps[last]++
	for i := last + 1; i < len(heaps); i++ {
		heaps[i] = 0
		if s.game.Unordered {
			heaps[i] = heaps[last]
		}
	}
	return true
}

func (s *listSolver) shown(heaps []int64) []int64 {
	list := slices.Clone(heaps)
	if s.game.Unordered {
		s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	return list
}

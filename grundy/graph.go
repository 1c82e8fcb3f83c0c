package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/moves"
)

// mostGraphOptions bounds the options of one position, most of which may be repeats.
const mostGraphOptions = 1 << 20

// A Node is a sum of positions that play can reach.
type Node struct {
	// Sum has the positions largest first, without the mark of the first move.
	Sum []Position
	Value
	// Next lists the nodes that one move reaches, by their index.
	Next []int
}

// Graph lists all that play can reach from a part, which comes first. It fails
// with a LimitError if that is more than most nodes.
func (s *Solver) Graph(ctx context.Context, root Part, most int) ([]Node, error) {
	if _, err := s.Solve(ctx, []Part{root}, Question{}); err != nil {
		return nil, err
	}
	defer root.Game.detach()
	g := &graph{solver: s, game: root.Game, most: most, numbers: map[string]int{}}
	start := game.Position(slices.Clone(root.Position))
	if root.Game.Loopy { // or else it is shown as it was given, since play cannot return to it
		s.games[root.Game].rules.Arrange(start)
	}
	g.number([]game.Position{start})
	var nodes []Node
	for i := 0; i < len(g.sums); i++ {
		node, err := g.node(ctx, g.sums[i])
		if errors.Is(err, moves.ErrUnlisted) {
			return nil, &LimitError{Reason: fmt.Sprintf("a graph has at most %d positions: start from a smaller one", most)}
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// A graph numbers sums in the order in which play first reaches them.
type graph struct {
	solver  *Solver
	game    *Game
	most    int
	sums    [][]game.Position
	numbers map[string]int
}

// node solves a sum and numbers its options. It returns moves.ErrUnlisted if there
// are too many.
func (g *graph) node(ctx context.Context, sum []game.Position) (Node, error) {
	if len(sum) == 0 {
		return Node{Value: Value{Losing: !g.game.Misere}}, nil
	}
	parts := make([]Part, len(sum))
	for i, p := range sum {
		parts[i] = Part{Game: g.game, Position: Position(p)}
	}
	solution, err := g.solver.Solve(ctx, parts, Question{})
	if err != nil {
		return Node{}, err
	}
	c, err := g.solver.computationFor(g.game)
	if err != nil {
		return Node{}, err
	}
	node := Node{Value: solution.Value}
	for i, p := range sum {
		node.Sum = append(node.Sum, Position(c.rules.Shown(p)))
		next, err := g.options(c, p, slices.Concat(sum[:i], sum[i+1:]))
		if err != nil {
			return Node{}, err
		}
		node.Next = append(node.Next, next...)
	}
	slices.Sort(node.Next)
	node.Next = slices.Compact(node.Next)
	return node, nil
}

// options numbers the sums that a move in p leaves beside the rest.
func (g *graph) options(c *computation, p game.Position, rest []game.Position) (numbers []int, err error) {
	visit := func(option []game.Position) (bool, error) {
		after := slices.Clone(rest)
		for _, part := range option {
			if inside, err := c.rules.Contains(part); err != nil || !inside {
				return false, err
			}
			after = append(after, slices.Clone(part))
		}
		numbers = append(numbers, g.number(c.withoutEmptyHeaps(after)))
		if len(g.sums) > g.most {
			return false, moves.ErrUnlisted
		}
		return false, nil
	}
	finder := &moves.Finder{Meter: c.meter, Allowance: mostGraphOptions}
	err = finder.Find(p, moves.Judge{Wins: visit, Rationed: true}, moves.NewPicker(c.rules, 0))
	return numbers, err
}

func (g *graph) number(sum []game.Position) int {
	game.SortSum(sum)
	key := fmt.Sprint(sum)
	if _, ok := g.numbers[key]; !ok {
		g.numbers[key] = len(g.sums)
		g.sums = append(g.sums, sum)
	}
	return g.numbers[key]
}

// withoutEmptyHeaps drops the parts that are all zero and have no move, unless
// one is all there is.
func (c *computation) withoutEmptyHeaps(sum []game.Position) []game.Position {
	if len(sum) <= 1 {
		return sum
	}
	kept := slices.DeleteFunc(slices.Clone(sum), c.isEmptyHeap)
	if len(kept) == 0 {
		return sum[:1]
	}
	return kept
}

func (c *computation) isEmptyHeap(p game.Position) bool {
	if slices.ContainsFunc(p, func(x int64) bool { return x != 0 }) {
		return false
	}
	var options moves.Options
	err := options.Gather(c.rules, c.meter, p)
	return err == nil && options.Count == 0
}

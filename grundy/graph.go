package grundy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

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
	g, sums := root.Game, [][]Position{{root.Position}}
	if _, err := s.Solve(ctx, []Part{root}, Question{}); err != nil {
		return nil, err
	}
	defer g.detach()
	tooMany := &LimitError{Reason: fmt.Sprintf("a graph has at most %d positions: start from a smaller one", most)}
	var nodes []Node
	numbers := map[string]int{}
	for i := 0; i < len(sums); i++ {
		node, parts := Node{Value: Value{Losing: !g.Misere}}, []Part{}
		for _, p := range sums[i] {
			node.Sum, parts = append(node.Sum, g.shown(p)), append(parts, Part{g, p})
		}
		if len(parts) > 0 {
			solution, err := s.Solve(ctx, parts, Question{})
			if err != nil {
				return nil, err
			}
			node.Value = solution.Value
		}
		s.games[g].attach()
		for j, p := range sums[i] {
			l := &lister{picker: &picker{game: g}, meter: s.meter, formula: true, allowance: 1 << 20}
			l.wins = func(option []Position) (bool, error) {
				sum := slices.Concat(sums[i][:j], sums[i][j+1:])
				for _, p := range option {
					if legal, err := g.legal(p); err != nil || !legal {
						return false, err
					}
					sum = append(sum, slices.Clone(p))
				}
				sum = g.withoutEmptyHeaps(sum, s.meter)
				slices.SortFunc(sum, func(a, b Position) int { return slices.Compare(b, a) })
				key := fmt.Sprint(sum)
				if numbers[key] == 0 {
					if numbers[key], sums = len(sums), append(sums, sum); len(sums) > most {
						return false, tooMany
					}
				}
				node.Next = append(node.Next, numbers[key])
				return false, nil
			}
			if err := l.list(p); errors.Is(err, errUnlisted) {
				return nil, tooMany
			} else if err != nil {
				return nil, err
			}
		}
		slices.Sort(node.Next)
		node.Next = slices.Compact(node.Next)
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// withoutEmptyHeaps drops the parts that are all zero and have no move, unless
// one is all there is.
func (g *Game) withoutEmptyHeaps(sum []Position, m *meter.Meter) []Position {
	kept := slices.DeleteFunc(slices.Clone(sum), func(p Position) bool {
		options := &gatherer{meter: m}
		return len(sum) > 1 && !slices.ContainsFunc(p, func(x int64) bool { return x != 0 }) && g.Moves(p, options) == nil && options.count == 0
	})
	if len(kept) == 0 {
		return sum[:min(len(sum), 1)]
	}
	return kept
}

package gametest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Linear is a constant, then the multiple of each coordinate.
func Linear(constant int64, multiples ...int64) relation.Form {
	f := relation.Constant(constant)
	for c, multiple := range multiples {
		f = f.Plus(multiple, relation.Unknown(c))
	}
	return f
}

// Run takes k times a vector from the heaps, for any k from 1 on, where a guard holds.
func Run(vector []int64, guard ...relation.Form) relation.Move {
	k := relation.Unknown(relation.FirstVariable)
	var move relation.Move
	for c, x := range vector {
		move.Option = append(move.Option, relation.Unknown(c).Plus(-x, k))
	}
	move.Region = slices.Concat(guard, move.Option, []relation.Form{k.Shift(-1)})
	return move
}

// Describe gives a game the relation whose layers read makes.
func Describe(g *game.Game, read func(known []int64) *relation.Layer) *game.Game {
	g.Shape = relation.Relation{
		HasRequire: g.Legal != nil,
		Read:       func(known []int64) (*relation.Layer, error) { return read(known), nil },
		Unchanged:  func(int) bool { return false },
	}
	return g
}

func isHeap(heap int64) relation.Region { return relation.Region{Linear(-heap, 1), Linear(heap, -1)} }

// restrict stops a game where its first heap is one number, and leaves out those where it is another.
func restrict(g *game.Game, stop, outside int64) (*game.Game, relation.Layer) {
	moves := g.Moves
	g.Moves = func(p game.Position, to game.Moves) error {
		if p[0] == stop {
			return nil
		}
		return moves(p, to)
	}
	g.Legal = func(p game.Position) (bool, error) { return p[0] != outside, nil }
	return g, relation.Layer{Stops: []relation.Region{isHeap(stop)}, Outside: []relation.Region{isHeap(outside)}}
}

// guardedRuns takes at most some number from the first heap, any number from the second if it
// is the larger, and equally from both. The state counts the passes that are left.
func guardedRuns(random *rand.Rand) Sample {
	most := 1 + random.Int64N(9)
	g := New(2, func(p game.Position, to game.Moves) {
		a, b, passes := p[0], p[1], p[2]
		for k := int64(1); k <= max(a, b); k++ {
			to.To(game.Position{a - k, b - k, passes})
			if k <= most {
				to.To(game.Position{a - k, b, passes})
			}
			if b >= a {
				to.To(game.Position{a, b - k, passes})
			}
		}
		to.To(game.Position{a, b, passes - 1})
	})
	g.Width = 3
	g, restricted := restrict(g, random.Int64N(6), 2+random.Int64N(6))
	Describe(g, func(known []int64) *relation.Layer {
		passes := known[2]
		short := relation.Constant(most).Minus(relation.Unknown(relation.FirstVariable))
		l := restricted
		l.Moves = []relation.Move{Run([]int64{1, 1}), Run([]int64{1, 0}, short), Run([]int64{0, 1}, Linear(0, -1, 1))}
		for i := range l.Moves {
			l.Moves[i].Option = append(l.Moves[i].Option, Linear(passes))
		}
		if passes > 0 {
			l.Moves = append(l.Moves, relation.Move{Option: []relation.Form{Linear(0, 1), Linear(0, 0, 1), Linear(passes - 1)}})
		}
		return &l
	})
	return Sample{Game: g, Name: fmt.Sprint("guarded runs of ", most), Side: 14}
}

func guardedSet(random *rand.Rand) Sample {
	s := sparseSet(random)
	if random.IntN(2) == 0 {
		s = denseSet(random)
	}
	upTo := s.Shape.(shape.Endless).UpTo
	g, restricted := restrict(s.Game, random.Int64N(99), random.Int64N(99))
	Describe(g, func([]int64) *relation.Layer {
		l := restricted
		takes := func(corner []int64) ([]int64, error) { return upTo(corner[0]) }
		l.Moves = []relation.Move{{Option: []relation.Form{Linear(0, 1)}, Takes: takes}}
		return &l
	})
	s.Name += ", guarded"
	return s
}

func guardedCode(random *rand.Rand) Sample {
	s := takeAndBreak(random)
	code := s.Shape.(shape.TakeAndBreak)
	g, restricted := restrict(s.Game, random.Int64N(9), random.Int64N(9))
	Describe(g, func([]int64) *relation.Layer {
		l := restricted
		l.Moves = []relation.Move{{Option: []relation.Form{Linear(0, 1)}, Code: &code}}
		return &l
	})
	s.Name += ", guarded"
	return s
}

// guardedLastTake takes at most a multiple of the last take, and 1 more.
func guardedLastTake(random *rand.Rand) Sample {
	times := 1 + random.Int64N(3)
	g := New(1, func(p game.Position, to game.Moves) {
		for take := int64(1); take <= min(times*p[1]+1, p[0]); take++ {
			to.To(game.Position{p[0] - take, take})
		}
	})
	g.Width = 2
	g.HasLast = true
	g, restricted := restrict(g, random.Int64N(9), random.Int64N(9))
	take := relation.Unknown(relation.FirstVariable)
	move := Run([]int64{1}, Linear(1, 0, times).Minus(take))
	move.Option = append(move.Option, take)
	restricted.Moves = []relation.Move{move}
	described := Describe(g, func([]int64) *relation.Layer { return &restricted }).Shape.(relation.Relation)
	described.Read = func(known []int64) (*relation.Layer, error) {
		if known[1] != relation.Free {
			return nil, &relation.Obstacle{Reason: "last has too many values"}
		}
		return &restricted, nil
	}
	g.Shape = described
	return Sample{Game: g, Name: fmt.Sprintf("take 1..%d*last+1, guarded", times), Side: 45}
}

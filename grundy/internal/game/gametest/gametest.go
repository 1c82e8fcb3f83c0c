// Package gametest makes random games of every shape for tests, and plays games
// out with no theory at all. It shares no code with what it is used to test.
package gametest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
)

// A Sample is a game whose Moves and Shape agree.
type Sample struct {
	*game.Game
	Name string
	// Side is a number of heaps at which a search is still quick, and a kernel has
	// real work to do.
	Side int
	// Splits says that a move may leave several heaps.
	Splits bool
}

// Samples makes one random game of each family. A new shape gets a family here,
// and every kernel is then tested on it.
func Samples(random *rand.Rand) []Sample {
	families := []func(*rand.Rand) Sample{
		finiteSet, sparseSet, denseSet, interval, heapRange, takeAndBreak, rays, vectors, lastTake,
		guardedRuns, guardedSet, guardedCode, guardedLastTake,
	}
	var samples []Sample
	for _, family := range families {
		samples = append(samples, family(random))
	}
	return samples
}

// New is a game of so many heaps, without a shape.
func New(heaps int, moves func(p game.Position, to game.Moves)) *game.Game {
	return &game.Game{
		Width: heaps,
		Heaps: heaps,
		Moves: func(p game.Position, to game.Moves) error {
			moves(p, to)
			return nil
		},
		Cycle: func(positions []game.Position) error { return fmt.Errorf("cycle %v", positions) },
	}
}

// Subtraction takes from one heap any amount that passes a test.
func Subtraction(s shape.Shape, takes func(amount int64) bool) *game.Game {
	g := New(1, func(p game.Position, to game.Moves) {
		option := game.Position{0}
		for amount := int64(1); amount <= p[0]; amount++ {
			if takes(amount) {
				option[0] = p[0] - amount
				to.To(option)
			}
		}
	})
	g.Shape = s
	return g
}

// Amounts takes the members of a finite set.
func Amounts(amounts ...int64) *game.Game {
	g := New(1, func(p game.Position, to game.Moves) {
		for _, amount := range amounts {
			to.To(game.Position{p[0] - amount})
		}
	})
	g.Shape = shape.Amounts(amounts)
	return g
}

// Interval takes from least to most, or with a most of 0, least or more.
func Interval(least, most int64) *game.Game {
	takes := func(amount int64) bool { return amount >= least && (most == 0 || amount <= most) }
	return Subtraction(shape.Interval{Least: least, Most: most}, takes)
}

func finiteSet(random *rand.Rand) Sample {
	var amounts []int64
	for amount := int64(1); amount < 20; amount++ {
		if random.IntN(5) == 0 {
			amounts = append(amounts, amount)
		}
	}
	return Sample{Game: Amounts(amounts...), Name: fmt.Sprint("take ", amounts), Side: 400}
}

func endless(name string, side int, takes func(amount int64) bool) Sample {
	upTo := func(limit int64) (amounts []int64, _ error) {
		for amount := int64(1); amount <= limit; amount++ {
			if takes(amount) {
				amounts = append(amounts, amount)
			}
		}
		return amounts, nil
	}
	return Sample{Game: Subtraction(shape.Endless{UpTo: upTo}, takes), Name: name, Side: side}
}

func sparseSet(random *rand.Rand) Sample {
	modulus := 7 + random.Int64N(30)
	return endless(fmt.Sprint("take k with k² mod ", modulus, " = 1"), 500, func(k int64) bool { return k*k%modulus == 1 })
}

func denseSet(random *rand.Rand) Sample {
	modulus := 3 + random.Int64N(6)
	return endless(fmt.Sprint("take k with k mod ", modulus, " ≠ 0"), 700, func(k int64) bool { return k%modulus != 0 })
}

func interval(random *rand.Rand) Sample {
	least := 1 + random.Int64N(4)
	var most int64
	if random.IntN(3) > 0 {
		most = least + random.Int64N(9)
	}
	return Sample{Game: Interval(least, most), Name: fmt.Sprint("take ", least, "..", most), Side: 100}
}

func heapRange(random *rand.Rand) Sample {
	divisor := 2 + random.Int64N(4)
	gap := 1 + random.Int64N(3)
	g := New(1, func(p game.Position, to game.Moves) {
		for heap := p[0] / divisor; heap <= p[0]-gap; heap++ {
			to.To(game.Position{heap})
		}
	})
	g.Shape = shape.HeapRange{Heaps: func(n int64) (int64, int64, error) { return n / divisor, n - gap, nil }}
	return Sample{Game: g, Name: fmt.Sprintf("move n/%d..n-%d", divisor, gap), Side: 450}
}

// Octal is the game of a finite octal code, whose digits[t] is for taking t.
func Octal(digits ...uint8) *game.Game {
	g := New(1, func(p game.Position, to game.Moves) {
		for take, digit := range digits {
			rest := p[0] - int64(take)
			if rest == 0 && digit&game.LeavesNone != 0 || rest > 0 && digit&game.LeavesOne != 0 {
				to.To(game.Position{rest})
			}
			for small := int64(1); 2*small <= rest && digit&game.LeavesTwo != 0; small++ {
				to.Split(game.Position{small}, game.Position{rest - small})
			}
		}
	})
	g.Shape = shape.TakeAndBreak{Digits: digits}
	return g
}

func takeAndBreak(random *rand.Rand) Sample {
	digits := []uint8{0, uint8(random.IntN(8)), uint8(random.IntN(8)), uint8(random.IntN(8))}
	return Sample{Game: Octal(digits...), Name: fmt.Sprintf("octal %d", digits), Side: 300, Splits: true}
}

// taken lists the vectors that rays and jumps can take from p.
func taken(moves shape.Rays, p []int64) [][]int64 {
	fits := func(v []int64) bool { return v[0] <= p[0] && v[1] <= p[1] }
	var all [][]int64
	for _, ray := range moves.Rays {
		for v := ray.First; fits(v); v = []int64{v[0] + ray.Step[0], v[1] + ray.Step[1]} {
			all = append(all, v)
		}
	}
	return append(all, slices.DeleteFunc(slices.Clone(moves.Jumps), func(v []int64) bool { return !fits(v) })...)
}

// Rays takes the vectors of some rays and jumps from two heaps.
func Rays(moves shape.Rays) *game.Game {
	g := New(2, func(p game.Position, to game.Moves) {
		for _, v := range taken(moves, p) {
			to.To(game.Position{p[0] - v[0], p[1] - v[1]})
		}
	})
	g.Shape = moves
	return g
}

// Wythoff is the moves of Wythoff's game.
func Wythoff() (moves shape.Rays) {
	for _, step := range [][]int64{{1, 0}, {0, 1}, {1, 1}} {
		moves.Rays = append(moves.Rays, shape.Ray{First: step, Step: step})
	}
	return moves
}

func rays(random *rand.Rand) Sample {
	vector := func() []int64 {
		code := 1 + random.Int64N(8)
		return []int64{code / 3, code % 3}
	}
	var moves shape.Rays
	for range 1 + random.IntN(3) {
		moves.Rays = append(moves.Rays, shape.Ray{First: vector(), Step: vector()})
	}
	for range random.IntN(3) {
		moves.Jumps = append(moves.Jumps, vector())
	}
	return Sample{Game: Rays(moves), Name: fmt.Sprint("rays ", moves), Side: 30}
}

func vectors(random *rand.Rand) Sample {
	s := rays(random)
	moves := s.Shape.(shape.Rays)
	s.Shape = shape.Vectors{Within: func(corner []int64) ([][]int64, error) { return taken(moves, corner), nil }}
	s.Name = "the vectors of " + s.Name
	return s
}

// LastTake takes at most times·last + more, and at first anything but the whole heap.
func LastTake(times, more int64) *game.Game {
	moves := shape.LastTake{
		Opening: func(heap int64) (int64, error) { return heap - 1, nil },
		Limit:   func(last int64) (int64, error) { return times*last + more, nil },
	}
	if more == 0 {
		moves.Times = times
	}
	g := New(1, func(p game.Position, to game.Moves) {
		limit := times*p[1] + more
		if p[1] == 0 {
			limit = p[0] - 1
		}
		for take := int64(1); take <= min(limit, p[0]); take++ {
			to.To(game.Position{p[0] - take, take})
		}
	})
	g.Width = 2
	g.HasLast = true
	g.Shape = moves
	return g
}

func lastTake(random *rand.Rand) Sample {
	times := 1 + random.Int64N(4)
	more := random.Int64N(2)
	return Sample{Game: LastTake(times, more), Name: fmt.Sprintf("take 1..%d*last+%d", times, more), Side: 45}
}

// Box is the positions whose heaps are below side. Other coordinates are 0 if
// openings is set, and else also below side.
func Box(g *game.Game, side int, openings bool) game.Box {
	box := game.Box{Least: make(game.Position, g.Width), Most: make(game.Position, g.Width)}
	for c := range g.Width {
		if c < g.Heaps || !openings {
			box.Most[c] = int64(side - 1)
			box.Axes = append(box.Axes, c)
		}
	}
	return box
}

package theorem

import (
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/shape"
)

// wythoff is the theorem on taking any amount from one of two heaps, or the same
// amount from both. The losing positions are (⌊kφ⌋, ⌊kφ⌋+k) and their mirror
// images, so each row, column and diagonal has just one (W. A. Wythoff, "A
// modification of the game of Nim", 1907).
type wythoff struct{ winningMoves }

func newWythoff(g *game.Game, _ *meter.Meter) Theorem {
	moves, ok := g.Shape.(shape.Rays)
	if !ok || g.Misere || len(moves.Jumps) > 0 {
		return nil
	}
	var steps [][]int64
	for _, ray := range moves.Rays {
		if !slices.Equal(ray.First, ray.Step) {
			return nil
		}
		steps = append(steps, ray.Step)
	}
	slices.SortFunc(steps, slices.Compare)
	if !slices.EqualFunc(steps, [][]int64{{0, 1}, {1, 0}, {1, 1}}, slices.Equal) {
		return nil
	}
	return wythoff{winningMoves: wythoffMoves}
}

func (wythoff) Name() string { return "Wythoff's theorem" }

func (wythoff) Law(game.Content) law.Law { return law.Wythoff() }

func wythoffMoves(p game.Position) ([]game.Position, error) {
	a := p[0]
	b := p[1]
	var moves []game.Position
	if y, ok := partnerBelow(a, b); ok {
		moves = append(moves, game.Position{a, y})
	}
	if x, ok := partnerBelow(b, a); ok {
		moves = append(moves, game.Position{x, b})
	}
	// On the diagonal whose heaps differ by k, the smaller must become ⌊kφ⌋ = k + ⌊k/φ⌋.
	k := max(a-b, b-a)
	if rest := min(a, b) - k; overPhi(k) < rest {
		take := rest - overPhi(k)
		moves = append(moves, game.Position{a - take, b - take})
	}
	return moves, nil
}

// partnerBelow is the heap with which x loses, if that is less than bound.
func partnerBelow(x, bound int64) (partner int64, ok bool) {
	k := overPhi(x) + 1
	if isSmallerOfPair := overPhi(k) == x-k; isSmallerOfPair {
		return x + k, k < bound-x // x + k may overflow, and is then not used
	}
	return overPhi(x), overPhi(x) < bound
}

// overPhi is ⌊x/φ⌋ = ⌊(√(5x²) − x) / 2⌋. Floating point would be wrong from
// x = 102,334,155 on.
func overPhi(x int64) int64 {
	n := big.NewInt(x)
	result := new(big.Int).Mul(n, n)
	result.Mul(result, big.NewInt(5))
	result.Sqrt(result)
	result.Sub(result, n)
	return result.Rsh(result, 1).Int64()
}

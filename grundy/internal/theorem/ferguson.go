package theorem

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
)

// IsSubtraction reports whether a game that Game.Shaped gave takes, from one
// heap, the members of a set that is the same for every heap.
func IsSubtraction(g *game.Game) bool {
	switch g.Shape.(type) {
	case shape.Amounts, shape.Endless, shape.Interval, shape.Rays, shape.Vectors:
		return g.Heaps == 1
	}
	return false
}

// MisereSwap turns the normal value of a subtraction game's heap into its misère
// value, and back. The two are equal, but for 0 and 1, which change places; so
// the game is tame (T. S. Ferguson, "On sums of graph games with last player
// losing", 1974).
func MisereSwap(value int64) int64 {
	if value < 2 {
		return value ^ 1
	}
	return value
}

package moves

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

// spareMoves keeps a Picker that wants few moves from sorting after each.
const spareMoves = 8

// A Picker keeps the largest of the moves that it is given.
type Picker struct {
	game  *game.Game
	most  int
	found [][]game.Position // up to one more than most, to show that there are more
	// Partial says that there may be moves that it was not given.
	Partial bool
}

// NewPicker returns a picker of at most so many moves of a game.
func NewPicker(g *game.Game, most int) *Picker { return &Picker{game: g, most: most} }

// Add takes the move to a sum, which it copies.
func (k *Picker) Add(parts ...game.Position) {
	sum := make([]game.Position, len(parts))
	for i, p := range parts {
		p = append(game.Position{}, p...)
		k.game.Arrange(p)
		sum[i] = k.game.Shown(p)
	}
	game.SortSum(sum)
	k.found = append(k.found, sum)
	if len(k.found)/2 > k.most+spareMoves {
		k.trim()
	}
}

// Yield is Add for distinct moves that come largest first. It reports whether
// more are wanted.
func (k *Picker) Yield(p game.Position) bool {
	k.Add(p)
	return len(k.found) <= k.most
}

// Moves lists the moves that were kept, largest first, each as the sum that it
// leaves. It reports whether they are all that were given.
func (k *Picker) Moves() (moves [][]game.Position, all bool) {
	k.trim()
	return k.found[:min(len(k.found), k.most)], len(k.found) <= k.most && !k.Partial
}

// Most is how many moves it keeps.
func (k *Picker) Most() int { return k.most }

func (k *Picker) trim() {
	largerFirst := func(a, b []game.Position) int { return slices.CompareFunc(b, a, slices.Compare) }
	slices.SortFunc(k.found, largerFirst)
	k.found = slices.CompactFunc(k.found, func(a, b []game.Position) bool { return largerFirst(a, b) == 0 })
	k.found = k.found[:min(len(k.found), k.most+1)]
}

package grundy

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/game"
)

// validate checks what the comments on Game demand of its fields.
func (g *Game) validate() error {
	switch {
	case g == nil || g.Moves == nil:
		return errors.New("the game has no Moves")
	case g.Heaps() == 0 && !g.AnyLength:
		return errors.New("the game has no heap: list one first in Coordinates")
	case g.AnyLength && g.Heaps() < len(g.Coordinates):
		return errors.New("a game of any length has heaps only")
	}
	previous := Heap
	for i, c := range g.Coordinates {
		switch {
		case g.coordinate(c.Name) != i:
			return fmt.Errorf("the game has two coordinates called %q: give each a name of its own", c.Name)
		case !c.Role.mayFollow(previous):
			return fmt.Errorf("coordinate %q is out of order: list heaps, states, one Last, then one First", c.Name)
		case c.Role == First && c.Start != 1:
			return fmt.Errorf("coordinate %q marks the first move, so its Start must be 1", c.Name)
		}
		previous = c.Role
	}
	return game.ValidateShape(g.Shape, g.Heaps())
}

func (r Role) mayFollow(previous Role) bool {
	if r == Heap || r == State {
		return r >= previous
	}
	return r > previous && r <= First
}

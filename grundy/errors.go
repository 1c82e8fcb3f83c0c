package grundy

import (
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// LimitError says that a computation would go beyond a limit. Its field Limit
// is "steps" or "memory" if raising that option would help, and its field
// Reason says what was asked and what the limit is.
type LimitError = meter.LimitError

// ErrOverflow is what Moves may wrap if a move leads beyond 64 bits. A loopy game then leaves
// a position that was not asked about undecided, and goes on.
var ErrOverflow = game.ErrOverflow

// CycleError says that play can return to a position, in a game that is not Loopy.
type CycleError struct {
	// Cycle lists the positions along the way; the last leads to the first.
	Cycle []Position
}

func (e *CycleError) Error() string {
	const shown = 10
	var words []string
	for i, p := range e.Cycle {
		switch {
		case i < shown || i == len(e.Cycle)-1:
			words = append(words, p.String())
		case i == shown:
			words = append(words, fmt.Sprintf("… (%d more)", len(e.Cycle)-shown-1))
		}
	}
	return fmt.Sprintf("play can go round in a cycle: %s → %s", strings.Join(words, " → "), words[0])
}

// IllegalError says that a part, counted from 0, is outside its game.
type IllegalError struct {
	Part     int
	Position Position
}

func (e *IllegalError) Error() string {
	return fmt.Sprintf("%.200v is not a position of this game", e.Position)
}

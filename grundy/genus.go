package grundy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/plan"
)

// A Genus says how a position plays in misère sums.
type Genus struct {
	// Normal is its value under normal play.
	Normal int64
	// Exponents are its misère values beside 0, 1, 2, … Nim heaps of 2. The last two repeat for ever.
	// They are nil if the effort did not reach the position.
	Exponents []int64
}

// String writes the genus as 4^146. An exponent above 9 stands in brackets, and ? for those that are not known.
func (g Genus) String() string {
	if g.Exponents == nil {
		return fmt.Sprint(g.Normal, "^?")
	}
	const largestDigit = 9
	var text strings.Builder
	fmt.Fprint(&text, g.Normal, "^")
	for _, exponent := range g.Exponents {
		if exponent > largestDigit {
			fmt.Fprintf(&text, "(%d)", exponent)
		} else {
			fmt.Fprint(&text, exponent)
		}
	}
	return text.String()
}

// Genera has the genus of each position of a box. One goroutine at a time may read it.
type Genera struct {
	normal    *Table
	exponents plan.ExponentFunc
}

// TabulateGenus computes the genera of a box, whatever the game's own play is. Wild positions share one effort of
// about opt.Steps.
func TabulateGenus(ctx context.Context, g *Game, box Box, opt Options) (*Genera, error) {
	opt.Checkpoint = ""
	opt.Effort = 0
	c, err := misereTwin(ctx, g, opt)
	if err != nil {
		return nil, err
	}
	defer c.finish()
	normal := *c.game
	normal.Misere = false
	genera := &Genera{}
	if genera.normal, err = Tabulate(ctx, &normal, box, Values, opt); err != nil {
		return nil, err
	}
	c.attach() // that table has had the game to itself
	if genera.exponents, err = c.planner.Exponents(genera.normal.whole); err != nil {
		return nil, err
	}
	return genera, nil
}

// At gives the genus of a position of the box, which must be in the game.
func (g *Genera) At(p Position) (genus Genus, err error) {
	if genus.Normal, err = g.normal.At(p); err != nil {
		return Genus{}, err
	}
	if genus.Normal == Outside {
		return Genus{}, &IllegalError{Position: p}
	}
	exponents, err := g.exponents(g.normal.asked)
	genus.Exponents = slices.Clone(exponents)
	return genus, err
}

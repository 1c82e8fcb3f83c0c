// Package game is the vocabulary that the planner, the kernels, the theorems
// and the search share: a game without its names, its positions and options,
// a box of positions, and a table of their entries.
package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Position has a number from 0 up for each coordinate of its game.
type Position []int64

// String writes one coordinate as 7 and any other number of them as (3, 5).
func (p Position) String() string {
	words := make([]string, len(p))
	for i, x := range p {
		words[i] = strconv.FormatInt(x, 10)
	}
	if len(p) == 1 {
		return words[0]
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// HasNegative reports whether a coordinate of p is below 0, which puts it
// outside every game.
func HasNegative(p Position) bool {
	for _, x := range p {
		if x < 0 {
			return true
		}
	}
	return false
}

// SortSum puts the parts of a sum in the order in which they are shown, which
// is largest first.
func SortSum(sum []Position) {
	slices.SortFunc(sum, func(a, b Position) int { return slices.Compare(b, a) })
}

// Moves receives the options of a position, on the terms of grundy.Moves.
type Moves interface {
	To(p Position)
	Split(parts ...Position)
	Run(count int64, first, step []Position)
}

// A Game is what the engine needs of a grundy.Game, whose fields of the same
// names are described there.
//
// A position lists its heaps, then any states, then the last take, and then
// the mark of the first move.
type Game struct {
	// Width is the number of coordinates, of which the first Heaps are heaps.
	Width, Heaps      int
	HasLast, HasFirst bool

	AnyLength, Unordered, Misere bool
	// Loopy is false if the shape shows that play ends anyway.
	Loopy bool

	Moves func(p Position, to Moves) error
	Legal func(p Position) (bool, error)
	Shape shape.Shape
	Whole *relation.Whole
	// Start has the opening values of the coordinates after the heaps.
	Start Position
	// Cycle makes the error for play that returns to the first of some positions.
	Cycle func(positions []Position) error
}

// Shown is p without the mark of the first move.
func (g *Game) Shown(p Position) Position {
	if g.HasFirst {
		return p[:len(p)-1]
	}
	return p
}

// IsOpening reports whether the first move of its own is still to be made at p.
func (g *Game) IsOpening(p Position) bool {
	return g.HasFirst && p[len(p)-1] != 0
}

// IsLast reports whether a coordinate holds the last take.
func (g *Game) IsLast(coordinate int) bool {
	if g.HasFirst {
		return g.HasLast && coordinate == g.Width-2
	}
	return g.HasLast && coordinate == g.Width-1
}

// Arrange sorts the heaps of p in place, if their order does not matter.
func (g *Game) Arrange(p Position) {
	switch {
	case g.Unordered && g.AnyLength:
		slices.Sort(p)
	case g.Unordered:
		slices.Sort(p[:g.Heaps])
	}
}

// Contains reports whether the arranged position p is in the game.
func (g *Game) Contains(p Position) (bool, error) {
	if g.Legal == nil {
		return true, nil
	}
	return g.Legal(p)
}

// CheckLength refuses a position with the wrong number of coordinates.
func (g *Game) CheckLength(p Position) error {
	if !g.AnyLength && len(p) != g.Width {
		return fmt.Errorf("position %v has %d coordinates, and the game has %d", p, len(p), g.Width)
	}
	return nil
}

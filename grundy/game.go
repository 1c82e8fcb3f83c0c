// Package grundy computes what is certain about an impartial game: its
// Sprague–Grundy values, their period, who wins a sum and how, how many
// positions lose, and whether a formula holds.
//
// A [Game] is anything that lists a position's options. One memoized engine
// evaluates every game. A game that also describes its moves by a
// [shape.Shape] gets the kernels and theorems for that shape. One planner picks
// among them for every function of this package.
//
// Every answer has a [Basis], which says why it is true.
package grundy

import (
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Position has a number from 0 up for each coordinate of its game.
type Position []int64

// String writes one coordinate as 7 and any other number of them as (3, 5).
func (p Position) String() string { return game.Position(p).String() }

// SumText writes a sum of positions as "3 + 1", or "nothing".
func SumText(parts []Position) string {
	if len(parts) == 0 {
		return "nothing"
	}
	words := make([]string, len(parts))
	for i, p := range parts {
		words[i] = p.String()
	}
	return strings.Join(words, " + ")
}

// A Game is the rules of an impartial game. Only Coordinates and Moves are
// required. One goroutine at a time may compute with a Game.
type Game struct {
	Name, About string
	// Coordinates lists the heaps, then any others.
	Coordinates []Coordinate
	// AnyLength says that a position is any number of heaps. Coordinates then
	// gives the length of the positions in a table, and may be empty.
	AnyLength bool
	// Unordered says that the order of the heaps does not matter. The
	// functions below get them sorted, smallest first.
	Unordered bool
	// Misere says that the player who cannot move wins.
	Misere bool
	// Loopy says that play may go on for ever, which is a draw. Otherwise a cycle is a CycleError.
	Loopy bool

	// Moves lists the options of p. It must neither keep nor change p.
	Moves func(p Position, to Moves) error
	// Legal, if set, says whether p is in the game. No move leads out of it.
	// It may be called while Moves is running.
	Legal func(p Position) (bool, error)
	// Shape, if set, describes the same moves as Moves. Only [shape.Rows] and a
	// [relation.Relation] are used for a game that has Legal. Its functions may be called during a first move.
	Shape shape.Shape
	// Whole, if set, describes the moves and the claim to the prover.
	Whole *relation.Whole
	// Claim is a formula that is said to solve the game.
	Claim Claim
	// Thresholds, if set, lists what the moves hold in store beyond the positions
	// whose heaps are at most tested, by ascending From. A guess is not used beyond
	// one, and an answer by the claim names it.
	Thresholds func(tested int64) []Threshold

	// Meter, if set, is called before a computation with a function through
	// which long-running code above can report its steps and the bytes that it
	// keeps. That code must stop when the function returns an error. When the
	// computation ends, Meter is called with nil.
	Meter func(spend func(steps, bytes int64) error)
	// ID gives any text that differs between games with different moves.
	// Checkpoints need it.
	ID func() string
}

// Moves receives the options of a position. An option with a negative
// coordinate is ignored, as is one given twice. Arguments are not kept.
type Moves interface {
	// To gives an option that is one position.
	To(p Position)
	// Split gives an option that is the sum of any number of positions.
	Split(parts ...Position)
	// Run gives count options, which is faster than one by one. Part j of the
	// i-th is first[j] + i·step[j], from i = 0.
	Run(count int64, first, step []Position)
}

// A Coordinate is one of the numbers that make up a position.
type Coordinate struct {
	Name string
	Role Role
	// Start is the value of a coordinate other than a heap, unless it is named.
	Start int64
	// Range, if set, is the range to use when the user gives none.
	Range *Range
}

// Role is what a coordinate stands for.
type Role int

// The roles, in the order in which a game lists its coordinates.
const (
	Heap  Role = iota
	State      // anything else that a position remembers
	Last       // what the previous move took, 0 at the opening
	First      // 1 until the first move is made; it is never shown
)

// A Claim has a formula for a position's value, for whether the player to
// move loses, for both, or for neither.
type Claim struct {
	Grundy func(p Position) (int64, error)
	Losing func(p Position) (bool, error)
	// Covers, if set, says which positions the formulas speak of.
	Covers func(p Position) bool
	// Thresholds, if set, stands in for the game's. A formula that was fitted across
	// a parameter is not held back by that parameter's size.
	Thresholds func(tested int64) []Threshold
	// Steps is about what one evaluation takes, if that is much and is not reported to Game.Meter.
	Steps int64
}

// A Threshold is a constant, a guard or a move of a game that small positions do
// not meet, and at which a pattern in their values may end.
type Threshold struct {
	// From is the least sum of the heaps at which it may matter, as far as is known.
	From int64
	// What names it and its place, as in "the constant 300000000 (rule:1:12)".
	What string
}

// Basis says why an answer is true.
type Basis string

// The bases, strongest first.
const (
	Computed Basis = "computed" // evaluated from the rules
	Proved   Basis = "proved"   // by a theorem whose conditions were checked
	Claimed  Basis = "claimed"  // by the game's claim, which held where checked
	Observed Basis = "observed" // by a pattern that fits the values seen
)

// Heaps is the number of coordinates that are heaps.
func (g *Game) Heaps() int {
	for i, c := range g.Coordinates {
		if c.Role != Heap {
			return i
		}
	}
	return len(g.Coordinates)
}

// Position makes the opening position with these heaps.
func (g *Game) Position(heaps ...int64) Position {
	p := slices.Clone(heaps)
	for _, c := range g.Coordinates[g.Heaps():] {
		p = append(p, c.Start)
	}
	return p
}

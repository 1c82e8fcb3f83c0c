package game

import "slices"

// Content is what a table holds for each position, as grundy.Content describes.
type Content int

// The contents.
const (
	Values Content = iota
	Outcomes
	Remoteness
)

// Outside is the entry of a position that is not in the game.
const Outside = -1

// A Table reads entries. A table of Outcomes may give any positive entry for a
// win, so that a table of Values can stand in for one.
type Table struct {
	At func(p Position) (int64, error)
	// Read, if set, is At for p and the positions that follow it along the last
	// axis of the box.
	Read func(p Position, entries []int64)
	// NextLosing, if set, finds the first losing position from p on along that
	// axis. It returns that coordinate, or else one more than most.
	NextLosing func(p Position, most int64) int64
	// CountInside counts the positions of the game from p to most along that axis. A
	// table with NextLosing has it, unless all its positions are in the game.
	CountInside func(p Position, most int64) int64
	// Finite lists the finite values among the options of p, if its value is infinite.
	Finite func(p Position) ([]int64, error)
}

// LosingParity is the parity of the remoteness at which the player to move loses.
func LosingParity(misere bool) int {
	if misere {
		return 1
	}
	return 0
}

// Basis says why an answer is true, as grundy.Basis describes.
type Basis string

// The bases, strongest first.
const (
	Computed Basis = "computed"
	Proved   Basis = "proved"
	Claimed  Basis = "claimed"
	Observed Basis = "observed"
)

// Certain reports whether the basis rests on the rules alone.
func (b Basis) Certain() bool { return b == Computed || b == Proved }

// Weaker is the basis of an answer that rests on both a and b.
func Weaker(a, b Basis) Basis {
	order := []Basis{Computed, Proved, Claimed, Observed}
	if slices.Index(order, b) > slices.Index(order, a) {
		return b
	}
	return a
}

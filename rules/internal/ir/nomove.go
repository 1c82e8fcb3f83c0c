package ir

import "github.com/sprague/sprague/rules/internal/syntax"

// This file decides which options are moves. An option is one if all its
// coordinates are Inside, and one of its entries meets the Demand of its Move.

// LeastCoordinate and LeastAmount are the bounds, for code that solves for them along a run.
const (
	LeastCoordinate = 0
	LeastAmount     = 1
)

// Inside reports whether a position may have this coordinate. The bitwise or of
// several coordinates is inside exactly if all of them are.
func Inside(coordinate int64) bool { return coordinate >= LeastCoordinate }

// A Demand is what at least one entry of an option must be.
type Demand int

// The demands.
const (
	// Anything will do for a move or a split, which may even stay in place.
	Anything Demand = iota
	// Positive is for a take of one number.
	Positive
	// NonZero is for a take of a tuple, in which negative entries add.
	NonZero
)

func demandOf(verb syntax.Verb, entries int) Demand {
	switch {
	case verb != syntax.Take:
		return Anything
	case entries == 1:
		return Positive
	}
	return NonZero
}

// MetBy reports whether an entry meets the demand.
func (d Demand) MetBy(entry int64) bool {
	return entry >= LeastAmount || d == Anything || d == NonZero && entry != 0
}

// IsOpening reports whether the first lines apply at p, in place of the others.
func (l *Layout) IsOpening(p []int64) bool {
	return l.HasFirst && p[len(p)-1] != 0 && (!l.HasLast || p[l.Width] == 0)
}

// Package theorem holds what is proved about the moves of a shape, for all
// positions at once. A theorem looks at the shape alone, never at a game's name.
//
// A Theorem solves any position. A Bound says how many values must repeat for a
// period to last for ever. Ferguson's theorem carries both over to misère play.
package theorem

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// A Theorem solves every position of one game, under the game's own play.
type Theorem interface {
	// Name completes the words "proved by".
	Name() string
	// Content is game.Values, or game.Outcomes if it only says who wins.
	Content() game.Content
	// At is the entry of a position.
	At(p game.Position) (int64, error)
	// MovesTo yields the options of p that have a given entry, which for Outcomes
	// is 0. It yields the largest first, until yield returns false.
	MovesTo(p game.Position, entry int64, yield func(game.Position) bool) error
}

// all lists the theorems. Each returns nil for a game that breaks its conditions.
func all() []func(*game.Game, *meter.Meter) Theorem {
	return []func(*game.Game, *meter.Meter) Theorem{
		newInterval,
		newWythoff,
		newSchwenk,
	}
}

// For returns the theorem that solves a game that Game.Shaped gave, or nil.
func For(g *game.Game, m *meter.Meter) Theorem {
	for _, apply := range all() {
		if t := apply(g, m); t != nil {
			return t
		}
	}
	return nil
}

// A Period says that g(n + Length) = g(n) + Saltus for all n from Preperiod on,
// with the least Length and then the least Preperiod.
type Period struct {
	Length, Preperiod, Saltus int64
	// Reason says why, in words that follow "Proved:".
	Reason string
}

// Periodic is a Theorem on one heap that knows its period.
type Periodic interface {
	Period(content game.Content) (Period, error)
}

// Counter is a Theorem on one heap that counts without visiting each heap.
type Counter interface {
	// Counts is the histogram of the entries of the heaps from least to most,
	// which is below the largest int64.
	Counts(least, most int64, content game.Content) (tally.Counts, error)
	// Spectrum is that of the same values, if it can be had without their histogram.
	Spectrum(least, most int64) (spectrum tally.Spectrum, ok bool)
}

// Lawful is a Theorem that can be stated as a law, of its Content or of Outcomes.
type Lawful interface {
	Law(content game.Content) law.Law
}

// winningMoves is At and MovesTo for a theorem that lists the winning moves.
type winningMoves func(p game.Position) ([]game.Position, error)

func (winningMoves) Content() game.Content { return game.Outcomes }

func (list winningMoves) At(p game.Position) (int64, error) {
	moves, err := list(p)
	return min(int64(len(moves)), 1), err
}

func (list winningMoves) MovesTo(p game.Position, _ int64, yield func(game.Position) bool) error {
	moves, err := list(p)
	game.SortSum(moves)
	for _, to := range moves {
		if !yield(to) {
			break
		}
	}
	return err
}

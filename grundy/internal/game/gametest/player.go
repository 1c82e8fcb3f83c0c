package gametest

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
)

// A Player plays sums of a game's positions out by recursion, straight from the
// definitions. It panics if the game's moves fail.
type Player struct {
	game       *game.Game
	values     map[string]int64
	remoteness map[string]int64
}

// NewPlayer returns a player for the game's own play.
func NewPlayer(g *game.Game) *Player {
	return &Player{game: g, values: map[string]int64{}, remoteness: map[string]int64{}}
}

// optionList is a game.Moves that keeps every option as it is given.
type optionList [][]game.Position

func (l *optionList) To(p game.Position) { l.Split(p) }

func (l *optionList) Split(parts ...game.Position) {
	var option []game.Position
	for _, p := range parts {
		option = append(option, slices.Clone(p))
	}
	*l = append(*l, option)
}

func (l *optionList) Run(count int64, first, step []game.Position) {
	for i := range count {
		l.Split(first...)
		for j, p := range (*l)[len(*l)-1] {
			for c := range p {
				p[c] += i * step[j][c]
			}
		}
	}
}

func (pl *Player) isOutside(p game.Position) bool {
	if slices.Min(p) < 0 {
		return true
	}
	inside, err := pl.game.Contains(p)
	if err != nil {
		panic(err)
	}
	return !inside
}

// Options lists the sums that one move in one part leads to, with their parts in order.
func (pl *Player) Options(sum ...game.Position) [][]game.Position {
	var options [][]game.Position
	for i, p := range sum {
		var listed optionList
		if err := pl.game.Moves(p, &listed); err != nil {
			panic(err)
		}
		for _, parts := range listed {
			if !slices.ContainsFunc(parts, pl.isOutside) {
				after := slices.Concat(sum[:i], sum[i+1:], parts)
				game.SortSum(after)
				options = append(options, after)
			}
		}
	}
	return options
}

// Value is the mex of the options' values; under misère play, 1 if there are none.
func (pl *Player) Value(sum ...game.Position) int64 {
	key := fmt.Sprint(sum)
	if value, ok := pl.values[key]; ok {
		return value
	}
	seen := map[int64]bool{}
	for _, option := range pl.Options(sum...) {
		seen[pl.Value(option...)] = true
	}
	var value int64
	for seen[value] {
		value++
	}
	if pl.game.Misere && len(seen) == 0 {
		value = 1
	}
	pl.values[key] = value
	return value
}

// Remoteness is one more than that of the quickest win, or else of the slowest loss.
func (pl *Player) Remoteness(sum ...game.Position) int64 {
	key := fmt.Sprint(sum)
	if length, ok := pl.remoteness[key]; ok {
		return length
	}
	var wins, all []int64
	for _, option := range pl.Options(sum...) {
		length := pl.Remoteness(option...) + 1
		all = append(all, length)
		if pl.Value(option...) == 0 {
			wins = append(wins, length)
		}
	}
	var length int64
	switch {
	case len(wins) > 0:
		length = slices.Min(wins)
	case len(all) > 0:
		length = slices.Max(all)
	}
	pl.remoteness[key] = length
	return length
}

// Entry is what a table of some content has for a position.
func (pl *Player) Entry(content game.Content, p game.Position) int64 {
	switch {
	case pl.isOutside(p):
		return game.Outside
	case content == game.Remoteness:
		return pl.Remoteness(p)
	case content == game.Outcomes:
		return min(pl.Value(p), 1)
	}
	return pl.Value(p)
}

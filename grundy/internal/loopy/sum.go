package loopy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// ErrSplitInSum refuses to play out a sum in which a part splits.
var ErrSplitInSum = errors.New("a move splits a part of this loopy sum, which would have to be played out whole; " +
	"if play always ends, leave out loopy play")

// SumOf is the game of a sum, for what has no rule of addition: misère play, and remoteness. It has one part of
// each game, and its positions are those that Join gives.
func SumOf(games []*game.Game) *game.Game {
	mover := &partMover{}
	moves := func(p game.Position, to game.Moves) error {
		mover.to = to
		mover.fault = nil
		start := 0
		for _, g := range games {
			end := start + max(int(p[start]), 1)
			if p[start] != gone {
				mover.game = g
				mover.before = p[:start]
				mover.after = p[end:]
				if err := cmp.Or(g.Moves(p[start+1:end], mover), mover.fault); err != nil {
					return err
				}
			}
			start = end
		}
		return nil
	}
	return &game.Game{AnyLength: true, Misere: games[0].Misere, Loopy: true, Moves: moves}
}

// gone stands for a part that a move has taken away.
const gone = 0

// Join makes a position of a sum from one of each game, or nil for one that is gone. Each is preceded by
// the room that it takes.
func Join(parts []game.Position) game.Position {
	var joined game.Position
	for _, p := range parts {
		joined = appendPart(joined, p)
	}
	return joined
}

func appendPart(joined, p game.Position) game.Position {
	if p == nil {
		return append(joined, gone)
	}
	return append(append(joined, int64(len(p))+1), p...)
}

// A partMover turns the options of one part into those of the sum.
type partMover struct {
	to            game.Moves
	game          *game.Game
	before, after game.Position
	fault         error

	part, joined game.Position
	parts        []game.Position
}

func (m *partMover) To(p game.Position) {
	if m.fault != nil || game.HasNegative(p) {
		return
	}
	m.part = append(m.part[:0], p...)
	if m.part == nil { // a position of no heaps is still there
		m.part = game.Position{}
	}
	m.game.Arrange(m.part)
	var inside bool
	inside, m.fault = m.game.Contains(m.part)
	if inside && m.fault == nil {
		m.give(m.part)
	}
}

func (m *partMover) give(part game.Position) {
	m.joined = append(m.joined[:0], m.before...)
	m.joined = append(appendPart(m.joined, part), m.after...)
	m.to.To(m.joined)
}

func (m *partMover) Split(parts ...game.Position) {
	switch {
	case m.fault != nil || slices.ContainsFunc(parts, game.HasNegative):
	case len(parts) == 0:
		m.give(nil)
	case len(parts) == 1:
		m.To(parts[0])
	default:
		m.fault = ErrSplitInSum
	}
}

// longestRun is more options than a search of whole sums could go through.
const longestRun = 1 << 24

func (m *partMover) Run(count int64, first, step []game.Position) {
	run, err := game.NewRun(count, first, step)
	if run.Len() > longestRun {
		err = &meter.LimitError{Reason: "a part of this loopy sum has too many options for it to be played out whole"}
	}
	m.fault = cmp.Or(m.fault, err)
	for i := run.Start; i < run.End && m.fault == nil; i++ {
		m.parts = run.Option(i, m.parts)
		m.Split(m.parts...)
	}
}

package grundy

import (
	"slices"
	"unsafe"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/search"
)

// This file turns the exported types into those of the internal packages, which
// cannot import this one.

func (g *Game) internal() *game.Game {
	has := func(role Role) bool {
		return slices.ContainsFunc(g.Coordinates, func(c Coordinate) bool { return c.Role == role })
	}
	rules := &game.Game{
		Width:     len(g.Coordinates),
		Heaps:     g.Heaps(),
		HasLast:   has(Last),
		HasFirst:  has(First),
		AnyLength: g.AnyLength,
		Unordered: g.Unordered,
		Misere:    g.Misere,
		Moves:     func(p game.Position, to game.Moves) error { return g.Moves(Position(p), exportMoves(to)) },
		Legal:     internalFunc(g.Legal),
		Shape:     g.Shape,
		Whole:     g.Whole,
		Start:     game.Position(g.Position()),
		Cycle:     func(cycle []game.Position) error { return &CycleError{Cycle: exportAll(cycle)} },
	}
	if g.Loopy && !rules.EndsByShape() {
		rules.Loopy = true
		rules.Whole = nil
	}
	return rules
}

func (c Claim) internal() game.Claim {
	claim := game.Claim{Grundy: internalFunc(c.Grundy), Losing: internalFunc(c.Losing), Steps: c.Steps}
	if c.Thresholds != nil {
		claim.Thresholds = internalThresholds(c.Thresholds)
	}
	if c.Covers != nil {
		claim.Covers = func(p game.Position) bool { return c.Covers(Position(p)) }
	}
	return claim
}

// internalThresholds lists none for a nil function.
func internalThresholds(list func(tested int64) []Threshold) func(tested int64) []game.Threshold {
	return func(tested int64) []game.Threshold {
		if list == nil {
			return nil
		}
		var all []game.Threshold
		for _, t := range list(tested) {
			all = append(all, game.Threshold(t))
		}
		return all
	}
}

// internalFunc is nil for a nil function.
func internalFunc[T bool | int64](f func(Position) (T, error)) func(game.Position) (T, error) {
	if f == nil {
		return nil
	}
	return func(p game.Position) (T, error) { return f(Position(p)) }
}

// Both kinds of position are a []int64, so a list of one is a list of the other.
// Go has no conversion for that, and a copy would cost as much as an option does.

func internalAll(list []Position) []game.Position {
	return unsafe.Slice((*game.Position)(unsafe.SliceData(list)), len(list))
}

func exportAll(list []game.Position) []Position {
	return unsafe.Slice((*Position)(unsafe.SliceData(list)), len(list))
}

func exportMoves(to game.Moves) Moves {
	if engine, ok := to.(*search.Engine); ok {
		return engineMoves{engine}
	}
	return otherMoves{to}
}

// engineMoves calls the engine directly, and passes on its method Many.
type engineMoves struct{ *search.Engine }

func (e engineMoves) To(p Position) { e.Engine.To(game.Position(p)) }

func (e engineMoves) Split(parts ...Position) { e.Engine.Split(internalAll(parts)...) }

func (e engineMoves) Run(count int64, first, step []Position) {
	e.Engine.Run(count, internalAll(first), internalAll(step))
}

type otherMoves struct{ to game.Moves }

func (m otherMoves) To(p Position) { m.to.To(game.Position(p)) }

func (m otherMoves) Split(parts ...Position) { m.to.Split(internalAll(parts)...) }

func (m otherMoves) Run(count int64, first, step []Position) {
	m.to.Run(count, internalAll(first), internalAll(step))
}

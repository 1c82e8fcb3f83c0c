package grundy

import (
	"context"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/moves"
)

// ErrNoMove says that no move leads where one was to go.
var ErrNoMove = errors.New("no move leads there")

// Options lists those of a part as the To of a Move does, largest first. If there are more than most, it gives
// about so many, from all over, and reports that they are not all.
func (s *Solver) Options(ctx context.Context, part Part, most int) (options [][]Position, isAll bool, err error) {
	defer part.Game.detach()
	t, listed, err := s.gather(ctx, part)
	if err != nil {
		return nil, false, err
	}
	picker := moves.NewPicker(t.rules, most)
	for option := range listed.Sample(int64(max(most, 1))) {
		inside, err := t.arrangeOption(option)
		if err != nil {
			return nil, false, err
		}
		if inside {
			picker.Add(option...)
		}
	}
	found, _ := picker.Moves()
	for _, option := range found {
		options = append(options, exportAll(option))
	}
	return options, listed.Count <= int64(most), nil
}

// Play gives the parts that a move leaves of one, largest first, or ErrNoMove. The positions to go to may
// lack any of the coordinates after their heaps; the first option that agrees with them is taken.
func (s *Solver) Play(ctx context.Context, part Part, to []Position) ([]Part, error) {
	defer part.Game.detach()
	t, listed, err := s.gather(ctx, part)
	if err != nil {
		return nil, err
	}
	wanted := make([]game.Position, len(to))
	for i, p := range to {
		if len(p) < part.Game.Heaps() && !part.Game.AnyLength {
			return nil, ErrNoMove
		}
		wanted[i] = slices.Clone(game.Position(p))
		t.rules.Arrange(wanted[i])
	}
	game.SortSum(wanted)
	agrees := func(own, start game.Position) bool {
		return slices.Equal(own, start) || !t.rules.AnyLength && len(start) < len(own) && slices.Equal(own[:len(start)], start)
	}
	for option := range listed.Near(slices.Concat(wanted...)) {
		inside, err := t.arrangeOption(option)
		if err != nil {
			return nil, err
		}
		if !inside || !slices.EqualFunc(option, wanted, agrees) {
			continue
		}
		parts := make([]Part, len(option))
		for i, p := range option {
			parts[i] = Part{Game: part.Game, Position: Position(slices.Clone(p))}
		}
		return parts, nil
	}
	return nil, ErrNoMove
}

func (s *Solver) gather(ctx context.Context, part Part) (term, *moves.Options, error) {
	s.restart(ctx)
	terms, err := s.terms([]Part{part})
	if err != nil {
		return term{}, nil, err
	}
	listed := &moves.Options{}
	return terms[0], listed, listed.Gather(terms[0].rules, s.meter, terms[0].position)
}

// arrangeOption puts the parts in order, and reports whether they are all in the game.
func (t term) arrangeOption(option []game.Position) (inside bool, err error) {
	for _, p := range option {
		if err := t.rules.CheckLength(p); err != nil {
			return false, err
		}
		t.rules.Arrange(p)
		if inside, err := t.rules.Contains(p); !inside || err != nil {
			return false, err
		}
	}
	game.SortSum(option)
	return true, nil
}

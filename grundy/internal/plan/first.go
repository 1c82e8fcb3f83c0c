package plan

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// mostLent is the largest value that is lent to the search, whose marks take
// memory in proportion.
const mostLent = 1<<28 - 1

// laterMoves is the one place that knows of a first move with rules of its own.
// After that move the game is another, which has the shape. So the ladder of that
// game answers for later positions, and the search is left only the openings.
type laterMoves struct {
	game   *game.Game // with the mark of the first move
	ladder *ladder    // for positions without it
	basis  game.Basis // the weakest of all that lendEach has lent
}

// answer solves a position at which the first move has been made.
func (l *laterMoves) answer(r Request) (*Source, error) {
	if l.game.IsOpening(r.position()) {
		return nil, meter.ErrUnfit
	}
	r.Box = point(l.game.Shown(r.position()))
	later, err := l.ladder.answer(r)
	if err != nil {
		return nil, err
	}
	source := &Source{Content: later.Content, Basis: later.Basis, Method: later.Method, Period: later.Period}
	source.At = func(p game.Position) (int64, error) { return later.At(l.game.Shown(p)) }
	if later.MovesTo != nil {
		source.MovesTo = func(p game.Position, entry int64, yield func(game.Position) bool) error {
			marked := func(option game.Position) bool { return yield(append(option, 0)) }
			return later.MovesTo(l.game.Shown(p), entry, marked)
		}
	}
	return source, nil
}

// lendEach has a search ask the ladder about each later position that it meets.
func (l *laterMoves) lendEach(s *exhaustive.Search, effort int64) {
	s.Lend(func(p game.Position) (uint32, bool, error) {
		source, err := l.answer(Request{Purpose: Solving, Box: point(p), Content: game.Values, Effort: effort})
		if errors.Is(err, meter.ErrUnfit) {
			return 0, false, nil
		}
		if err != nil {
			return 0, false, err
		}
		l.basis = game.Weaker(l.basis, source.Basis)
		return lent(source.At(p))
	})
}

// lendTable gives a search the values of the later positions up to the corner of a
// box. It names their method, or returns "" if none fits.
func (l *laterMoves) lendTable(s *exhaustive.Search, box game.Box) (method string, err error) {
	heaps := l.game.Heaps
	below := game.Box{Least: make(game.Position, heaps), Most: box.Most[:heaps], Axes: box.Axes[:heaps]}
	source, err := l.ladder.answer(Request{Purpose: Listing, Box: below, Content: game.Values})
	if errors.Is(err, meter.ErrUnfit) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	s.Lend(func(p game.Position) (uint32, bool, error) {
		if l.game.IsOpening(p) || !below.Holds(l.game.Shown(p)) {
			return 0, false, nil
		}
		return lent(source.At(l.game.Shown(p)))
	})
	return source.Method, nil
}

func lent(value int64, err error) (uint32, bool, error) { return uint32(value), value <= mostLent, err }

package plan

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/bitset"
	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/moves"
)

// mostLent is the largest value that is lent to the search, whose marks take
// memory in proportion.
const mostLent = 1<<28 - 1

// laterMoves is the one place that knows of a first move with rules of its own.
// After that move the game is another, which has the shape. So the ladder of that
// game answers for later positions, and only the openings are left.
type laterMoves struct {
	game   *game.Game // with the mark of the first move
	meter  *meter.Meter
	ladder *ladder // for positions without it
	finder moves.Finder
}

// answer solves a position.
func (l *laterMoves) answer(r Request) (*Source, error) {
	if l.game.IsOpening(r.position()) {
		return l.opening(r)
	}
	return l.after(r, l.game.Shown(r.position()))
}

// after gives the positions up to corner at which the first move has been made.
func (l *laterMoves) after(r Request, corner game.Position) (*Source, error) {
	r.Box = point(corner)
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

// opening takes the mex of an opening's options, however large their values are.
func (l *laterMoves) opening(r Request) (*Source, error) {
	if r.Content == game.Remoteness {
		return nil, meter.ErrUnfit
	}
	l.finder.Meter = l.meter
	err := l.meter.Within(r.SearchEffort, func() error { return l.finder.List(l.game, r.position(), false) })
	if err != nil {
		return nil, err
	}
	corner, ok := l.cornerOfOptions()
	if !ok {
		return nil, meter.ErrUnfit
	}
	source, err := l.after(r, corner)
	if err != nil {
		return nil, err
	}
	var entry int64
	err = l.meter.Within(r.SearchEffort, func() (err error) {
		entry, err = l.mexOfOptions(source)
		return err
	})
	if errors.Is(err, moves.ErrUnlisted) {
		return nil, meter.ErrUnfit
	}
	if err != nil {
		return nil, err
	}
	return l.withOpening(source, entry), nil
}

// cornerOfOptions is the least position that no part of an option exceeds. It fails
// if a part is an opening again.
func (l *laterMoves) cornerOfOptions() (corner game.Position, ok bool) {
	corner = make(game.Position, l.game.Width)
	var parts []game.Position
	for run := range l.finder.Options.Runs() {
		for _, end := range []int64{run.Start, run.End - 1} {
			parts = run.Option(end, parts)
			for _, part := range parts {
				if len(part) != len(corner) {
					return nil, false
				}
				for c, x := range part {
					corner[c] = max(corner[c], x)
				}
			}
		}
	}
	return l.game.Shown(corner), !l.game.IsOpening(corner)
}

func (l *laterMoves) mexOfOptions(source *Source) (int64, error) {
	count := l.finder.Options.Count
	hasOption := false
	var seen bitset.Set
	judge := moves.Judge{Period: source.Period}
	judge.Wins = func(parts []game.Position) (bool, error) {
		entry, err := source.OptionEntry(parts, l.game.Misere)
		if err != nil || entry == game.Outside {
			return false, err
		}
		hasOption = true
		if entry < count { // the mex is at most the number of options
			seen = seen.With(int(entry))
		}
		return false, nil
	}
	if err := l.finder.Judge(judge, moves.NewPicker(l.game, 0)); err != nil {
		return 0, err
	}
	if !hasOption && l.game.Misere {
		return 1, nil
	}
	if source.Content == game.Outcomes {
		return min(int64(seen.Mex()), 1), nil
	}
	return int64(seen.Mex()), nil
}

// withOpening is a source for one opening, and for the later positions below it.
func (l *laterMoves) withOpening(later *Source, entry int64) *Source {
	source := &Source{Content: later.Content, Basis: later.Basis, Period: later.Period}
	source.Method = "the first move's options, and after it " + later.Method
	if later.Basis == game.Proved {
		source.Method = "a theorem on the moves after the first"
	}
	source.At = func(p game.Position) (int64, error) {
		if l.game.IsOpening(p) {
			return entry, nil
		}
		return later.At(p)
	}
	return source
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
		value, err := source.At(l.game.Shown(p))
		return uint32(value), value != game.Outside && value <= mostLent, err
	})
	return source.Method, nil
}

package exhaustive

import (
	"cmp"
	"errors"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/search"
)

const (
	// stepsPerTick is about a millisecond of work.
	stepsPerTick = 1 << 18
	// visitSteps is for asking the engine about a position, and later for its entry.
	visitSteps = 4
)

// Fill evaluates every position of a box, and names the method that it took.
func (s *Search) Fill(box game.Box, content game.Content) (table game.Table, method string, err error) {
	if content == game.Outcomes && s.outcomes != nil && !s.reference {
		table, method, err = s.fillOutcomes(box)
		if !errors.Is(err, search.ErrSplits) {
			return table, method, err
		}
		s.outcomes.Release()
		s.outcomes = nil
	}
	if content == game.Outcomes {
		content = game.Values
	}
	return s.fill(box, content, s.Prepare(content, box.Most, box.Volume()))
}

func (s *Search) fillOutcomes(box game.Box) (table game.Table, method string, err error) {
	s.outcomes.Reserve(box.Most, box.Volume())
	if s.restored {
		if err := s.outcomes.LearnOutcomes(s.values); err != nil {
			return game.Table{}, "", err
		}
		s.restored = false
	}
	return s.fill(box, game.Outcomes, s.outcomes.Value)
}

func (s *Search) fill(box game.Box, content game.Content, entryOf EntryFunc) (game.Table, string, error) {
	var table game.Table
	table.At = func(p game.Position) (int64, error) {
		s.meter.Advance()
		return entryOf(p)
	}
	var rows *search.Rows
	if !s.reference {
		rows = s.engine(content).Rows(box)
	}
	if err := s.visit(box, table.At, rows); err != nil {
		return game.Table{}, "", err
	}
	if !s.splits {
		if stored, ok := s.engine(content).Stored(box); ok {
			table = stored
		}
	}
	return table, s.method(content), nil
}

// visit evaluates the positions in order: by rows where that can be done, and
// else one by one.
func (s *Search) visit(box game.Box, evaluate func(game.Position) (int64, error), rows *search.Rows) (err error) {
	s.meter.Total = int64(box.Volume())
	ticked := s.meter.Steps()
	done := 0
	p := box.Start()
	for more := true; more; more = box.Next(p) {
		count := 0
		if rows != nil {
			count, err = rows.Fill(p)
		}
		if err == nil && count == 0 {
			count = 1
			_, err = evaluate(p)
			err = cmp.Or(err, s.meter.Step(visitSteps))
		}
		if err != nil {
			return err
		}
		done += count
		s.meter.Advance()
		if s.meter.Steps()-ticked > stepsPerTick {
			if err := s.meter.Tick(done - 1); err != nil {
				return err
			}
			ticked = s.meter.Steps()
		}
	}
	return nil
}

func (s *Search) method(content game.Content) string {
	switch {
	case !s.splits || !s.game.Misere || content == game.Remoteness:
		return PlainMethod
	case s.wild || s.reference:
		return SumsMethod
	}
	return GenusMethod
}

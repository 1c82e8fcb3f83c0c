package discover

import (
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/guess"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/prove"
)

// readSteps is the cost of reading one entry.
const readSteps = 3

func (g Goal) content() game.Content {
	if g.All || g.Value > 0 {
		return game.Values
	}
	return game.Outcomes
}

// tables gives the tuples of the graph, or else those of each set, below a side.
func (s *search) tables(side int64) ([]*guess.Table, error) {
	width := s.Game.Width
	states := game.Box{Least: make(game.Position, width), Most: make(game.Position, width)}
	corner := slices.Repeat([]int64{side - 1}, width)
	for c, most := range s.Most {
		if most != prove.Unbounded {
			states.Most[c] = most
			corner[c] = most
		}
	}
	tables := []*guess.Table{{Width: width + 1, Most: append(slices.Clip(corner), math.MaxInt64), Side: side}}
	if !s.goal.All {
		tables = nil
		for range s.goal.Value + 1 {
			tables = append(tables, &guess.Table{Width: width, Most: corner, Side: side})
		}
	}
	// Each state has a box of its own, which a kernel can read by rows.
	state := states.Start()
	for more := true; more; more = states.Next(state) {
		if err := s.read(s.boxOf(state, side), tables); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

func (s *search) boxOf(state game.Position, side int64) game.Box {
	box := game.Box{Least: slices.Clone(state), Most: slices.Clone(state)}
	isOpening := s.Game.IsOpening(state)
	for c, most := range s.Most {
		isLast := s.Game.IsLast(c)
		if most == prove.Unbounded && (!isLast || !isOpening) {
			box.Most[c] = side - 1
		}
		if c < s.Game.Heaps || most == prove.Unbounded || isLast { // or else a kernel would take last for 0
			box.Axes = append(box.Axes, c)
		}
	}
	return box
}

// read adds the positions of a box to the tables.
func (s *search) read(box game.Box, tables []*guess.Table) error {
	if !s.Covers(box.Most) {
		return nil
	}
	tooMany := &meter.LimitError{Reason: "the table has too many positions"}
	content := s.goal.content()
	if (content == game.Values || len(box.Axes) == 1) && box.Volume() > mostTuples {
		return tooMany
	}
	entries, err := s.Tabulate(box, content)
	if err != nil {
		return err
	}
	add := func(p game.Position, entry int64) bool {
		switch {
		case s.goal.All:
			tables[0].Tuples = append(append(tables[0].Tuples, p...), entry)
		case entry <= s.goal.Value:
			tables[entry].Tuples = append(tables[entry].Tuples, p...)
		}
		if len(tables[0].Tuples) > mostTuples*tables[0].Width {
			err = tooMany
		}
		return err == nil
	}
	if content == game.Outcomes && entries.NextLosing != nil {
		entries.EachLosing(box, func(p game.Position) bool { return add(p, 0) })
		return err
	}
	if err := s.Meter.Afford(readSteps * box.Volume()); err != nil {
		return err
	}
	if err := entries.Each(box, content, add); err != nil {
		return err
	}
	return err
}

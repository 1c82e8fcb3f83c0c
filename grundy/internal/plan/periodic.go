package plan

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// periodicValues carries a table of one heap on by its period, which has no saltus.
type periodicValues struct {
	at     func(game.Position) (int64, error)
	period theorem.Period
	meter  *meter.Meter
	// position has the states of the heaps that are asked for.
	position game.Position
}

func (v *periodicValues) At(p game.Position) (int64, error) {
	copy(v.position, p)
	return v.valueOf(p[0])
}

func (v *periodicValues) valueOf(heap int64) (int64, error) {
	if start := v.period.Preperiod; heap >= start {
		heap = start + (heap-start)%v.period.Length
	}
	v.position[0] = heap
	return v.at(v.position)
}

// Counts implements theorem.Counter, by whole periods.
func (v *periodicValues) Counts(least, most int64, _ game.Content) (tally.Counts, error) {
	var counts tally.Counts
	err := v.addCounts(&counts, least, most)
	return counts, err
}

func (v *periodicValues) addCounts(counts *tally.Counts, least, most int64) error {
	for heap := range v.period.Preperiod + v.period.Length {
		value, err := v.valueOf(heap)
		if err != nil {
			return err
		}
		if value == game.Outside {
			continue
		}
		if err := counts.Add(v.meter, value, v.standsFor(heap, most)-v.standsFor(heap, least-1)); err != nil {
			return err
		}
	}
	return nil
}

// periodicStates counts the heaps in each state of a box.
type periodicStates struct {
	*periodicValues
	states game.Box
}

// Counts implements theorem.Counter.
func (v *periodicStates) Counts(least, most int64, _ game.Content) (tally.Counts, error) {
	var counts tally.Counts
	state := v.position[1:]
	copy(state, v.states.Least)
	for more := true; more; more = v.states.Next(state) {
		if err := v.addCounts(&counts, least, most); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// standsFor counts the heaps up to most that the period reduces to this one.
func (v *periodicValues) standsFor(heap, most int64) int64 {
	switch {
	case most < heap:
		return 0
	case heap < v.period.Preperiod:
		return 1
	}
	return (most-heap)/v.period.Length + 1
}

// Spectrum implements theorem.Counter.
func (v *periodicValues) Spectrum(_, _ int64) (tally.Spectrum, bool) { return tally.Spectrum{}, false }

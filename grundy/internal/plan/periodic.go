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
	heap   [1]int64
}

func (v *periodicValues) At(p game.Position) (int64, error) { return v.valueOf(p[0]) }

func (v *periodicValues) valueOf(heap int64) (int64, error) {
	if start := v.period.Preperiod; heap >= start {
		heap = start + (heap-start)%v.period.Length
	}
	v.heap[0] = heap
	return v.at(v.heap[:])
}

// Counts implements theorem.Counter, by whole periods.
func (v *periodicValues) Counts(least, most int64, _ game.Content) (tally.Counts, error) {
	var counts tally.Counts
	for heap := range v.period.Preperiod + v.period.Length {
		value, err := v.valueOf(heap)
		if err != nil {
			return nil, err
		}
		if err := counts.Add(v.meter, value, v.standsFor(heap, most)-v.standsFor(heap, least-1)); err != nil {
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

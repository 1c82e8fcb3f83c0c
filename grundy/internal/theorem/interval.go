package theorem

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/shape"
)

// interval is the theorem that taking from L to R gives heap n the normal value
// ⌊(n mod (L+R)) / L⌋, and taking L or more, ⌊n / L⌋. By induction: the heaps of
// one value form a block of at most L in each period, no move stays in a block
// or reaches the same block of the period before, and every earlier block of the
// same period is within reach. For L = 1 this is Bachet's game of 1612.
type interval struct {
	least, most int64 // L and R; most is 0 if there is no bound
	// period is L+R. It is 0 if no heap is that large, or if there is no bound.
	period int64
	misere bool
	meter  *meter.Meter
}

func newInterval(g *game.Game, m *meter.Meter) Theorem {
	s, ok := g.Shape.(shape.Interval)
	if !ok {
		return nil
	}
	t := &interval{least: s.Least, most: s.Most, misere: g.Misere, meter: m}
	if overflows := s.Least+s.Most < 0; s.Most > 0 && !overflows {
		t.period = s.Least + s.Most
	}
	return t
}

func (t *interval) Name() string { return "the theorem on taking an interval" }

func (t *interval) Content() game.Content { return game.Values }

// played turns a normal value into one of the game's own play, and back.
func (t *interval) played(value int64) int64 {
	if t.misere {
		return MisereSwap(value)
	}
	return value
}

func (t *interval) At(p game.Position) (int64, error) {
	heap := p[0]
	if t.period > 0 {
		heap %= t.period
	}
	return t.played(heap / t.least), nil
}

// blockLength is the number of heaps in a period that have a normal value. The
// last block may be short.
func (t *interval) blockLength(value int64) int64 {
	if t.period == 0 {
		return t.least
	}
	return max(min(t.least, t.period-value*t.least), 0)
}

func (t *interval) MovesTo(p game.Position, entry int64, yield func(game.Position) bool) error {
	value := t.played(entry)
	highest := p[0] - t.least
	if highest < 0 || value > p[0]/t.least {
		return nil
	}
	var lowest int64
	if t.most > 0 {
		lowest = max(p[0]-t.most, 0)
	}
	// The options lie in two periods at most.
	periodStarts := []int64{0}
	if t.period > 0 {
		latest := highest - highest%t.period
		periodStarts = []int64{latest, latest - t.period}
	}
	offset := value * t.least
	for _, start := range periodStarts {
		if start < 0 || offset > highest-start {
			continue
		}
		first := start + offset
		last := first + min(highest-first, t.blockLength(value)-1)
		for heap := last; heap >= max(first, lowest); heap-- {
			if !yield(game.Position{heap}) {
				return nil
			}
		}
	}
	return nil
}

func (t *interval) Period(content game.Content) (Period, error) {
	var found Period
	switch {
	case t.most == 0:
		found = t.unboundedPeriod(content)
	case t.period == 0:
		return Period{}, &meter.LimitError{Reason: "the period is too large for 64 bits"}
	default:
		found = Period{Length: t.period, Reason: "taking L to R gives heap n the value ⌊(n mod (L+R))/L⌋"}
	}
	if t.misere {
		found.Reason += ", and misère play swaps 0 and 1"
	}
	return found, nil
}

func (t *interval) unboundedPeriod(content game.Content) Period {
	found := Period{Reason: "taking L or more gives heap n the value ⌊n/L⌋"}
	if content == game.Outcomes { // every heap wins after the block of losing ones
		found.Length = 1
		found.Preperiod = t.least
	} else {
		found.Length = t.least
		found.Saltus = 1
	}
	if t.misere { // the first two blocks have changed places
		found.Preperiod = 2 * t.least
	}
	return found
}

func (t *interval) Law(content game.Content) law.Law {
	return law.Blocks{Period: t.period, Width: t.least, Swapped: t.misere, Outcomes: content == game.Outcomes}
}

func (t *interval) Spectrum(least, most int64) (tally.Spectrum, bool) {
	valueIsHeap := t.least == 1 && t.most == 0 && !t.misere
	if !valueIsHeap {
		return tally.Spectrum{}, false
	}
	return tally.OfRange(least, most), true
}

func (t *interval) Counts(least, most int64, content game.Content) (tally.Counts, error) {
	count := func(value int64) int64 { return t.countBelow(most+1, value) - t.countBelow(least, value) }
	if content == game.Outcomes {
		losing := count(t.played(0))
		return tally.Counts{losing, most + 1 - least - losing}, nil
	}
	top := most / t.least
	if t.most > 0 {
		top = min(top, t.most/t.least+1)
	}
	var counts tally.Counts
	for value := top; value >= 0; value-- { // the largest first, so that too many fail at once
		if err := counts.Add(t.meter, t.played(value), count(value)); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// countBelow counts the heaps below n that have a normal value.
func (t *interval) countBelow(n, value int64) int64 {
	length := t.blockLength(value)
	var inWholePeriods int64
	if t.period > 0 {
		inWholePeriods = n / t.period * length
		n %= t.period
	}
	return inWholePeriods + max(min(n-value*t.least, length), 0)
}

package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/repeat"
)

const (
	// leastPeriodicEntries keeps a short run at the start from passing for a period.
	leastPeriodicEntries = 16
	// shortSequence is the length below which repeat.Observe asks for more
	// evidence than there can be, as in the terms of a feature or a family.
	shortSequence = 64
	// leastRepeats is how often a short sequence must show its period.
	leastRepeats = 3
	// preperiodDivisor lets a preperiod take a quarter of a short sequence, as
	// repeat.Observe does for a long one.
	preperiodDivisor = 4
	// mostGrowth bounds saltus/period, so that a value at formula.Reach fits 64 bits.
	mostGrowth = 8
)

// proposePeriod proposes a period of one coordinate, with or without a saltus.
func proposePeriod(s *Sample, b *budget) ([]law.Law, error) {
	if len(s.Entries) < leastPeriodicEntries {
		return nil, nil
	}
	p, ok := findPeriod(s.Entries, b)
	if !ok {
		return nil, nil
	}
	endsInWins := s.Outcomes && p.Period == 1 && p.Terms[p.Preperiod] == 1
	if endsInWins && p.Preperiod > 0 {
		return []law.Law{law.Finite{Periodic: p}}, nil
	}
	return []law.Law{p}, nil
}

// proposePeriodFromFirstEntry does not count the positions before the first
// entry against a period, since a family of games seldom starts at 0.
func proposePeriodFromFirstEntry(s *Sample, b *budget) ([]law.Law, error) {
	first := slices.IndexFunc(s.Entries, func(entry int64) bool { return entry > law.Outside })
	if first < 0 {
		return nil, nil
	}
	p, ok := findPeriod(s.Entries[first:], b)
	if !ok {
		return nil, nil
	}
	p.Preperiod += int64(first)
	p.Terms = s.Entries[:p.Preperiod+p.Period]
	return []law.Law{p}, nil
}

// findPeriod finds a period that the terms show at least three times.
func findPeriod(terms []int64, b *budget) (law.Periodic, bool) {
	if !b.spend(len(terms)) {
		return law.Periodic{}, false
	}
	found, ok := repeat.Observe(terms)
	if !ok && len(terms) < shortSequence {
		found, ok = observeShort(terms)
	}
	if !ok || found.Saltus > mostGrowth*int64(found.Period) {
		return law.Periodic{}, false
	}
	return law.Periodic{
		Period:    int64(found.Period),
		Preperiod: int64(found.Start),
		Saltus:    found.Saltus,
		Terms:     terms[:found.Start+found.Period],
	}, true
}

// observeShort tries each period in turn, following it back from the last term.
func observeShort(terms []int64) (repeat.Arithmetic, bool) {
	last := len(terms) - 1
	for period := 1; leastRepeats*period < last; period++ {
		start := last - period
		saltus := terms[last] - terms[start]
		for start > 0 && terms[start-1+period]-terms[start-1] == saltus {
			start--
		}
		if start <= len(terms)/preperiodDivisor && saltus >= 0 {
			return repeat.Arithmetic{Period: period, Start: start, Saltus: saltus}, true
		}
	}
	return repeat.Arithmetic{}, false
}

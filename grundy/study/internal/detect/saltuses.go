package detect

import (
	"slices"

	"github.com/sprague/sprague/grundy/internal/law"
)

// leastSaltusPeriods is how often each residue must be seen: twice for its saltus, and then to confirm it.
const leastSaltusPeriods = 4

// proposeSaltuses proposes the least period in which each residue class rises evenly.
func proposeSaltuses(s *Sample, b *budget) ([]law.Law, error) {
	if found, ok := findSaltuses(s.Entries, len(s.Entries)/2, b); ok {
		return []law.Law{found}, nil
	}
	return nil, nil
}

// proposeLines is for a short family, whose first results are missing. It proposes a line for each residue.
func proposeLines(s *Sample, b *budget) ([]law.Law, error) {
	first := slices.IndexFunc(s.Entries, func(entry int64) bool { return entry > law.Outside })
	found, ok := findSaltuses(s.Entries, first+(len(s.Entries)-first)/preperiodDivisor, b)
	if !ok {
		return nil, nil
	}
	if cases, ok := found.AsCases(); ok {
		return []law.Law{cases}, nil
	}
	return nil, nil
}

// findSaltuses follows each period back from the last term, for as long as the second difference is 0.
func findSaltuses(terms []int64, mostPreperiod int, b *budget) (law.Saltuses, bool) {
	for period := 1; leastSaltusPeriods*period <= len(terms); period++ {
		start := len(terms) - 2*period
		for start > 0 && b.spend(1) && isEven(terms[start-1], terms[start-1+period], terms[start-1+2*period]) {
			start--
		}
		if start > mostPreperiod || len(terms)-start < leastSaltusPeriods*period || !b.spend(1) {
			continue
		}
		found := law.Saltuses{Preperiod: int64(start), Terms: terms[:start+period], Saltus: make([]int64, period)}
		for n := start; n < start+period; n++ {
			found.Saltus[n%period] = terms[n+period] - terms[n]
		}
		return found, slices.Min(found.Saltus) >= 0 && slices.Max(found.Saltus) <= mostGrowth*int64(period)
	}
	return law.Saltuses{}, false
}

// isEven reports whether three entries of the game are in arithmetic progression.
func isEven(a, b, c int64) bool { return a > law.Outside && b-a == c-b }

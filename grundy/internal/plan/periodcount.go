package plan

import (
	"math/big"

	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// suitsPeriods reports whether a pool is a plain range along an axis, with a summand that rises evenly.
func suitsPeriods(periodic law.Periodic, axis int, pool Pool) bool {
	isEven := pool.Summand == nil || len(pool.Summand.Terms) == 0 && len(pool.Summand.Cases) == 1 &&
		len(pool.Summand.Cases[0].Region) == 0
	size, fits := pool.boxSize()
	isLine := fits && size == pool.Box.Most[axis]-pool.Box.Least[axis]+1
	return periodic.Saltus == 0 && isEven && isLine && pool.Passes == nil && pool.Ascending < 2
}

// countByPeriods counts the heaps that each term stands for, which are an arithmetic progression.
func (p *Planner) countByPeriods(result *Tally, periodic law.Periodic, f Formula, pool Pool, c tally.Counter) error {
	axis := f.Arguments[0]
	least, most := pool.Box.Least[axis], pool.Box.Most[axis]
	wanted := wantedEntry(f.Content, pool)
	var counts tally.Counts
	members, heaps := new(big.Int), new(big.Int) // of the wanted entry: how many, and their sum
	for term, entry := range periodic.Terms {
		first, count := progression(int64(term), periodic, least, most)
		if entry == law.Outside || count == 0 {
			continue
		}
		if err := counts.Add(p.meter, entry, count); err != nil {
			return err
		}
		if entry == wanted {
			last := first + (count-1)*periodic.Period
			ends := new(big.Int).Add(big.NewInt(first), big.NewInt(last))
			heaps.Add(heaps, ends.Rsh(ends.Mul(ends, big.NewInt(count)), 1))
			members.Add(members, big.NewInt(count))
		}
	}
	if pool.Summand != nil {
		result.Sum = sumOf(pool.Summand.Cases[0].Value, pool, axis, members, heaps)
	}
	var err error
	result.Sums, result.Losing, err = c.CountValues(counts.Toward(wanted))
	return err
}

// progression gives the first of the heaps from least to most that have a term's entry by the period, and how many do.
func progression(term int64, periodic law.Periodic, least, most int64) (first, count int64) {
	first = term
	if term < least && term >= periodic.Preperiod {
		first = least + (periodic.Period-(least-term)%periodic.Period)%periodic.Period
	}
	switch {
	case first < least || first > most:
		return 0, 0
	case term < periodic.Preperiod:
		return first, 1
	}
	return first, (most-first)/periodic.Period + 1
}

// sumOf adds up a form over so many positions of a line, whose coordinates along it have some sum.
func sumOf(form relation.Form, pool Pool, axis int, positions, along *big.Int) *big.Int {
	sum := new(big.Int).Mul(big.NewInt(form.Constant), positions)
	for c, coefficient := range form.Unknowns() {
		coordinates := new(big.Int).Mul(big.NewInt(pool.Box.Least[c]), positions)
		if c == axis {
			coordinates.Set(along)
		}
		sum.Add(sum, coordinates.Mul(coordinates, big.NewInt(coefficient)))
	}
	return sum
}

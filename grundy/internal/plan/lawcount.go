package plan

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/tally"
)

const (
	// A count is long, about a second, if it goes through so many positions, or sieves so many rows.
	longCount = 1 << 27
	longSieve = 1 << 22
	// mostCountedValue is the largest value whose positions are counted, for sums of several parts.
	mostCountedValue = 1 << 10
)

// isLongCount reports whether a count is worth an attempt at a law before any table.
func (p *Planner) isLongCount(pool Pool, c tally.Counter) bool {
	volume := tableVolume(p.game, pool.Box)
	if pool.Passes != nil || pool.Value > 0 {
		return volume > longSieve
	}
	if p.game.Heaps > 1 && c.Parts == 1 {
		return volume/float64(slices.Max(pool.Box.Most)+1) > longSieve || volume > longCount*longSieve
	}
	hasTheorem := false
	if p.ladder != nil {
		solving := p.ladder.theorem
		hasTheorem = solving != nil && solving.Content() == game.Values || p.ladder.mustRepeat(pool.Box)
	}
	return volume > longCount && (!hasTheorem || pool.Summand != nil)
}

// countByLaw reports false if there is no law, or it cannot count this.
func (p *Planner) countByLaw(pool Pool, c tally.Counter, effort int64) (result Tally, ok bool) {
	if !p.isCountable(pool, c) {
		return result, false
	}
	law := p.lawFor(pool.Box.Most, pool.content(c.Parts), effort)
	if law == nil && pool.Value > 0 {
		law = p.lawOfValue(pool, effort)
	}
	if law == nil {
		return result, false
	}
	result = Tally{Basis: game.Proved, Method: discover.Method(law)}
	err := p.meter.Within(FullEffort(p.meter), func() error { return result.fill(law, pool, pool.Value, c) })
	return result, err == nil
}

// isCountable reports whether any law could count the sums.
func (p *Planner) isCountable(pool Pool, c tally.Counter) bool {
	return (!p.game.Misere || c.Parts == 1) && (pool.Passes == nil || pool.Where != nil)
}

// lawOfValue is nil unless the positions of the pool's value are proved.
func (p *Planner) lawOfValue(pool Pool, effort int64) *prove.Law {
	finder, err := p.Finder()
	if err != nil || finder.Splits() || !finder.Covers(pool.Box.Most) {
		return nil
	}
	law, _ := p.Discover(discover.Goal{Value: pool.Value}, effort)
	return law
}

func (pool Pool) positions() prove.Pool {
	return prove.Pool{Box: pool.Box, Ascending: pool.Ascending, Where: pool.Where}
}

// fill counts by a law. Of single positions, those with an entry count as losing.
func (t *Tally) fill(law *prove.Law, pool Pool, entry int64, c tally.Counter) error {
	positions := pool.positions()
	size, err := law.Size(positions)
	if err != nil {
		return err
	}
	if c.Parts > 1 {
		counts, ok := histogramOf(law, positions, size)
		if !ok {
			return fmt.Errorf("sums are counted only of fewer than 2^63 positions, with values up to %d", mostCountedValue)
		}
		t.Sums, t.Losing, err = c.CountValues(counts)
		return err
	}
	t.Sums = size
	t.Losing, err = law.Count(positions, entry)
	if err == nil && pool.Summand != nil {
		t.Sum, err = law.Sum(positions, entry, pool.Summand)
	}
	return err
}

// histogramOf reports false unless the values of so many positions are small, and the positions fit an int64.
func histogramOf(law *prove.Law, pool prove.Pool, size *big.Int) (counts tally.Counts, ok bool) {
	left := size.Int64()
	for value := int64(0); size.IsInt64() && left > 0 && value <= mostCountedValue; value++ {
		count, err := law.Count(pool, value)
		if err != nil {
			return nil, false
		}
		counts = append(counts, count.Int64())
		left -= count.Int64()
	}
	return counts, size.IsInt64() && left == 0
}

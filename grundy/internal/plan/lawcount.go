package plan

import (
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
	content := game.Outcomes
	if c.Parts > 1 {
		content = game.Values
	}
	if p.game.Misere && c.Parts > 1 {
		return result, false
	}
	law := p.lawFor(pool.Box.Most, content, effort)
	if law == nil {
		return result, false
	}
	result = Tally{Basis: game.Proved, Method: discover.Method(law)}
	positions := prove.Pool{Box: pool.Box, Ascending: pool.Ascending}
	size, err := law.Size(positions)
	if err != nil {
		return result, false
	}
	if c.Parts > 1 {
		counts, ok := histogramOf(law, positions, size)
		if ok {
			result.Sums, result.Losing, err = c.CountValues(counts)
		}
		return result, ok && err == nil
	}
	result.Sums = size
	if c.Modulus != nil {
		size.Mod(size, c.Modulus)
	}
	result.Losing, err = law.Count(positions, 0)
	if err == nil && pool.Summand != nil {
		result.Sum, err = law.Sum(positions, pool.Summand)
	}
	return result, err == nil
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

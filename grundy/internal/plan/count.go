package plan

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// A Tally is the number of sums, and of those that lose.
type Tally struct {
	Sums, Losing *big.Int
	// Drawn and Undecided are nil unless the game is loopy.
	Drawn, Undecided *big.Int
	Basis            game.Basis
	Method           string
	// Sum is that of the pool's Summand, or nil.
	Sum *big.Int
	// These are as in a Source.
	CheckedTo int64
	Untested  string
}

// Count counts the sums of positions of a pool: by a table if that is short, else by what is proved, else by a
// long table, and at last by the claim or a guess.
func (p *Planner) Count(pool Pool, c tally.Counter, others Formulas) (Tally, error) {
	if p.game.Loopy { // a law of the losses would not tell the wins from the draws
		return p.countByTable(pool, c)
	}
	if p.isLongCount(pool, c) {
		if result, err := p.countByTheorem(pool, c, others); result.Sums != nil || err != nil {
			return result, err
		}
		effort := min(briefProof, FullEffort(p.meter))
		if slices.Max(pool.Box.Most) > longestTable && others.Guess == nil && p.settings.Claim.IsEmpty() {
			effort = FullEffort(p.meter) / lastProofShare
		}
		if result, ok := p.countByLaw(pool, c, effort); ok {
			return result, nil
		}
	}
	result, err := p.countByTable(pool, c)
	if !meter.IsLimit(err) || tableVolume(p.game, pool.Box) < largeTable {
		return result, err
	}
	if result, ok := p.countByLaw(pool, c, FullEffort(p.meter)/lastProofShare); ok {
		return result, nil
	}
	return p.countByFormula(pool, c, others, err)
}

func (p *Planner) countByTable(pool Pool, c tally.Counter) (Tally, error) {
	if _, ok := pool.boxSize(); !ok {
		return Tally{}, &meter.LimitError{Reason: "the range has 2^63 positions or more"}
	}
	if slices.Contains(pool.Box.Most, math.MaxInt64) {
		return Tally{}, &meter.LimitError{Reason: "a range to be counted must end below 2^63 − 1"}
	}
	if err := p.affordVisits(pool); err != nil {
		return Tally{}, err
	}
	if p.game.Loopy {
		return p.countLoopy(pool, c)
	}
	if !p.game.Misere || c.Parts == 1 {
		return p.countByXor(pool, c)
	}
	return p.countMisere(pool, c)
}

// affordVisits refuses at once to put a condition to too many positions, or to add up over a range that
// only a period reaches.
func (p *Planner) affordVisits(pool Pool) error {
	const (
		visitSteps = 20
		// Its end is certain, so it may take so many times the limit.
		patience = 10
		// longestSum is beyond any table of outcomes.
		longestSum = 1 << 40
	)
	if pool.Passes == nil && (pool.Summand == nil || slices.Max(pool.Box.Most) <= longestSum) {
		return nil
	}
	steps := visitSteps * pool.Box.Volume()
	err := p.meter.Within(patience*FullEffort(p.meter), func() error { return p.meter.Allows(steps) })
	return Explain(err, "each position would have to be visited")
}

func (p *Planner) countByXor(pool Pool, c tally.Counter) (Tally, error) {
	content := pool.content(c.Parts)
	source, err := p.Answer(Request{Purpose: pool.purpose(), Box: pool.Box, Content: content})
	if err != nil {
		return Tally{}, err
	}
	result := Tally{Basis: source.Basis, Method: source.Method}
	axis := source.CountedAxis
	if source.Counter != nil && c.Parts > 1 && pool.Passes == nil {
		if spectrum, ok := source.Counter.Spectrum(pool.Box.Least[axis], pool.Box.Most[axis]); ok {
			result.Sums, result.Losing, err = c.Count(spectrum)
			return result, err
		}
	}
	counts, err := p.histogram(source, pool, content)
	if err != nil {
		return Tally{}, err
	}
	result.Sums, result.Losing, err = c.CountValues(counts.Toward(pool.Value))
	return result, err
}

// histogram counts the positions of a pool that have each entry.
func (p *Planner) histogram(source *Source, pool Pool, content game.Content) (tally.Counts, error) {
	axis := source.CountedAxis
	if source.Counter != nil && pool.Passes == nil {
		return source.Counter.Counts(pool.Box.Least[axis], pool.Box.Most[axis], content)
	}
	if source.NextLosing != nil && content == game.Outcomes && pool.Passes == nil {
		var losing int64
		source.EachLosing(pool.Box, func(p game.Position) bool {
			if pool.has(p) {
				losing++
			}
			return true
		})
		return tally.Counts{losing, pool.sizeIn(source.Table) - losing}, nil
	}
	var counts tally.Counts
	var full error
	err := source.Each(pool.Box, content, func(position game.Position, entry int64) bool {
		var kept bool
		kept, full = pool.keeps(position)
		if kept && full == nil {
			full = counts.Add(p.meter, entry, 1)
		}
		return full == nil
	})
	return counts, errors.Join(err, full)
}

func (p *Planner) countTame(pool Pool, c tally.Counter) (result Tally, err error) {
	var all, fickle tally.Counts
	switch {
	case p.settings.Reference:
		return Tally{}, misere.ErrWild
	case p.tameByTheorem():
		source, err := p.Answer(Request{Purpose: pool.purpose(), Box: pool.Box, Content: game.Values})
		if err != nil {
			return Tally{}, err
		}
		misereValues, err := p.histogram(source, pool, game.Values)
		if err != nil {
			return Tally{}, err
		}
		all, fickle = misere.OfNimHeaps(misereValues)
		result = Tally{Basis: source.Basis, Method: source.Method}
	default:
		if all, fickle, err = p.countGenera(pool); err != nil {
			return Tally{}, err
		}
		result = Tally{Basis: game.Computed, Method: exhaustive.GenusMethod}
	}
	result.Sums, result.Losing, err = misere.CountTame(c, all, fickle)
	return result, err
}

// countGenera counts the normal values of all positions, and of the fickle ones.
func (p *Planner) countGenera(pool Pool) (all, fickle tally.Counts, err error) {
	search := p.Search()
	search.PrepareGenera(pool.Box.Most, pool.Box.Volume())
	if err := p.meter.Fits(pool.Box.Volume()); err != nil {
		return nil, nil, err
	}
	err = pool.each(func(position game.Position) error {
		genus, inside, err := search.Genus(position)
		if err != nil || !inside {
			return err
		}
		if err := all.Add(p.meter, genus.Normal, 1); err != nil || !genus.Fickle {
			return err
		}
		return fickle.Add(p.meter, genus.Normal, 1)
	})
	return all, fickle, err
}

// countWild searches every multiset of positions.
func (p *Planner) countWild(pool Pool, c tally.Counter) (Tally, error) {
	search := p.Search()
	result := Tally{Basis: game.Computed, Method: "a search of every sum"}
	loses := func(sum []int64) (bool, error) {
		value, err := search.Forms().Value(sum...)
		return value == 0, err
	}
	err := p.meter.Within(p.meter.Limit(), func() error {
		var forms []int64
		err := pool.each(func(position game.Position) error {
			form, err := search.Form(position)
			if form != game.Outside {
				forms = append(forms, form)
			}
			return err
		})
		if err != nil {
			return err
		}
		result.Sums, result.Losing, err = c.Enumerate(forms, loses)
		return err
	})
	return result, Explain(err, "misère sums that are not tame must be searched one by one")
}

package plan

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy/internal/exhaustive"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/quotient"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// This file reads tables and counts off a quotient.

// tabulatesByQuotient reports whether the options of single heaps are misère sums.
func (p *Planner) tabulatesByQuotient(r Request) bool {
	isTable := r.Purpose != Solving && r.Content != game.Remoteness && !p.settings.Checkpointed
	return isTable && p.SuitsQuotient() && p.SplitsEarly()
}

func (p *Planner) answerByQuotient(r Request) (source *Source, err error) {
	if r.Purpose == Proving {
		return p.proveByQuotient(r)
	}
	search := func() (err error) {
		source, err = p.byLadder(r)
		return err
	}
	err = p.BeforeSearch(r.Box.Most[0], search, func() (bool, error) {
		if !p.Search().IsWild() && p.byQuotient.bound == nil { // then genus theory is quicker
			return false, nil
		}
		effort := FullEffort(p.meter)
		if r.Partial {
			effort /= partialShare
		}
		q, err := p.quotientOf(r.Box, r.Content, effort)
		if _, isShort := errors.AsType[*Shortfall](err); q == nil && r.Partial && (err == nil || isShort) {
			source, err = p.valuesWithGaps(r)
			return source != nil, err
		}
		if q == nil {
			return false, err
		}
		source = p.sourceOfQuotient(q, r.Content, r.Box.Most[0])
		if r.Purpose == Listing {
			return true, affordListing(p.meter, r)
		}
		return true, nil
	})
	return source, err
}

// partialShare is the part of the effort that a table with gaps gives to a quotient. The search gets twice that.
const partialShare = 3

// valuesWithGaps has the values that a search finds within an effort, and then whatever the quotients tell. It
// is nil for a tame game, whose search is sure to end.
func (p *Planner) valuesWithGaps(r Request) (*Source, error) {
	if err := affordListing(p.meter, r); err != nil {
		return nil, err
	}
	searched, err := p.searchValues(r.Box.Most[0], 2*FullEffort(p.meter)/partialShare)
	valueOf := p.Search().Prepare(game.Values, game.Position{0}, 0)
	if err != nil && !meter.IsLimit(err) || !p.Search().IsWild() {
		return nil, errors.Join(p.meter.Cancelled(), unlessLimit(err))
	}
	source := &Source{Content: game.Values, Basis: game.Computed, Method: exhaustive.SumsMethod, Mixed: err != nil}
	if source.Mixed {
		source.Method += fmt.Sprintf(" up to heap %d, and then the misère quotient", searched)
	}
	source.At = func(position game.Position) (int64, error) {
		if position[0] > searched {
			return p.bestEntry(position)
		}
		p.meter.Advance()
		return valueOf(position)
	}
	return source, nil
}

func unlessLimit(err error) error {
	if meter.IsLimit(err) {
		return nil
	}
	return err
}

// bestEntry is the most that the quotients so far tell of a heap.
func (p *Planner) bestEntry(position game.Position) (int64, error) {
	if inside, err := p.game.Contains(position); !inside || err != nil {
		return game.Outside, err
	}
	q := p.RichestQuotient(position[0])
	if q == nil {
		return game.Undecided, nil
	}
	class, _ := q.ClassOf(position[0])
	if value, isKnown := q.Value(class); isKnown {
		return value, nil
	}
	return game.Won, nil
}

// quotientOf has some content for all the heaps of a box, or is nil.
func (p *Planner) quotientOf(box game.Box, content game.Content, effort int64) (*quotient.Heaps, error) {
	if content == game.Outcomes {
		return p.QuotientFor(box.Most[0], 0, effort)
	}
	return p.QuotientWithValues(box.Most[0], effort, func(q *quotient.Heaps) bool {
		return eachHeap(q, box, func(class quotient.Class) bool {
			_, isKnown := q.Value(class)
			return isKnown
		})
	})
}

// QuotientMethod says how a quotient gives the heaps up to one.
func QuotientMethod(q *quotient.Heaps, heap int64) (game.Basis, string) {
	if heap > q.Largest() {
		const method = "the misère quotient, of period %d from heap %d"
		return game.Proved, fmt.Sprintf(method, q.Period.Length, q.Period.Preperiod)
	}
	return game.Computed, "the misère quotient"
}

func (p *Planner) sourceOfQuotient(q *quotient.Heaps, content game.Content, most int64) *Source {
	source := &Source{Content: content}
	source.Basis, source.Method = QuotientMethod(q, most)
	source.At = func(position game.Position) (int64, error) {
		class, inside := q.ClassOf(position[0])
		value, isKnown := q.Value(class)
		switch {
		case !inside:
			return game.Outside, nil
		case !isKnown: // then the outcomes were asked for, or a heap outside the box
			return 1, nil
		}
		return value, nil
	}
	if q.Period != nil {
		source.Counter = &periodicValues{at: source.At, period: *q.Period, meter: p.meter, position: game.Position{0}}
	}
	return source
}

// proveByQuotient gives the period of the entries, which divides that of the classes.
func (p *Planner) proveByQuotient(r Request) (*Source, error) {
	if p.byQuotient.bound == nil {
		return nil, meter.ErrUnfit
	}
	effort := FullEffort(p.meter)
	if r.Effort > 0 {
		effort = r.Effort / lastProofShare
	}
	q, _ := p.quotientOf(game.HeapsUpTo(r.Box.Most[0]), r.Content, effort)
	if q == nil || q.Period == nil {
		return nil, errors.Join(p.meter.Cancelled(), meter.ErrUnfit)
	}
	source := p.sourceOfQuotient(q, r.Content, q.Largest())
	source.CheckedTo = q.Largest()
	entries, err := source.Terms(p.meter, game.HeapsUpTo(q.Largest()), 0, r.Content)
	if err != nil {
		return nil, err
	}
	defer entries.Release(p.meter)
	period := theorem.Least(entries, *q.Period)
	period.Reason = "the periodicity theorem for misère quotients"
	source.Period = &period
	return source, nil
}

// countMisere counts sums of several parts.
func (p *Planner) countMisere(pool Pool, c tally.Counter) (result Tally, err error) {
	search := func() (err error) {
		result, err = p.countTame(pool, c)
		if errors.Is(err, misere.ErrWild) {
			result, err = p.countWild(pool, c)
		}
		return err
	}
	if !p.SuitsQuotient() {
		err = search()
		return result, err
	}
	err = p.BeforeSearch(pool.Box.Most[0], search, func() (bool, error) {
		q, err := p.QuotientFor(pool.Box.Most[0], 0, FullEffort(p.meter))
		if q != nil {
			result, err = p.countClasses(q, pool, c)
		}
		return q != nil, err
	})
	return result, err
}

func (p *Planner) countClasses(q *quotient.Heaps, pool Pool, c tally.Counter) (result Tally, err error) {
	classes := &Source{}
	classes.At = func(position game.Position) (int64, error) {
		if class, inside := q.ClassOf(position[0]); inside {
			return int64(class), nil
		}
		return game.Outside, nil
	}
	if q.Period != nil {
		classes.Counter = &periodicValues{at: classes.At, period: *q.Period, meter: p.meter, position: game.Position{0}}
	}
	counts, err := p.histogram(classes, pool, game.Values)
	if err != nil {
		return Tally{}, err
	}
	sums, err := c.CountIn(func(a, b int) int { return int(q.Times(quotient.Class(a), quotient.Class(b))) }, counts)
	result.Basis, result.Method = QuotientMethod(q, pool.Box.Most[0])
	result.Sums = sums.Total(func(int) bool { return true })
	result.Losing = sums.Total(func(class int) bool { return q.Loses(quotient.Class(class)) })
	return result, err
}

package plan

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/quotient"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// Genera gives the genus of a tame position and of its options.
type Genera struct {
	// Of reports false for a position outside the game.
	Of     func(p game.Position) (genus misere.Genus, inside bool, err error)
	Basis  game.Basis
	Method string
	// MovesTo, if set, finds the options that play like a heap of Nim, without
	// listing them all.
	MovesTo func(p game.Position, nimHeap int64, yield func(game.Position) bool) error
}

// tameByTheorem reports whether Ferguson's theorem makes each heap of a misère game
// play like a heap of Nim.
func (p *Planner) tameByTheorem() bool { return !p.game.HasFirst && theorem.IsSubtraction(p.shaped) }

// Genera finds the genera for a position of a misère game, or returns misere.ErrWild.
func (p *Planner) Genera(position game.Position) (*Genera, error) {
	if p.settings.Reference {
		return nil, misere.ErrWild
	}
	find := p.searchGenera
	if p.tameByTheorem() {
		find = p.subtractionGenera
	}
	genera, err := find(position)
	return genera, p.outOfReach(position, err)
}

func (p *Planner) subtractionGenera(position game.Position) (*Genera, error) {
	source, err := p.Certain(position, game.Values, FullEffort(p.meter))
	if err != nil {
		return nil, err
	}
	genera := &Genera{Basis: source.Basis, Method: source.Method}
	genera.Of = func(p game.Position) (misere.Genus, bool, error) {
		value, err := source.At(p)
		return misere.OfNimHeap(theorem.MisereSwap(value)), true, err
	}
	if source.MovesTo != nil {
		genera.MovesTo = func(p game.Position, nimHeap int64, yield func(game.Position) bool) error {
			return source.MovesTo(p, theorem.MisereSwap(nimHeap), yield)
		}
	}
	return genera, nil
}

func (p *Planner) searchGenera(position game.Position) (*Genera, error) {
	search := p.Search()
	err := p.meter.Within(FullEffort(p.meter), func() error {
		search.PrepareGenera(position, 0)
		_, _, err := search.Genus(position)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Genera{Of: search.Genus, Basis: game.Computed, Method: "verified to be tame"}, nil
}

// Splits reports whether a search for misère values has met a move that splits.
func (p *Planner) Splits() bool { return p.bySearch.made != nil && p.bySearch.made.Splits() }

// An ExponentFunc gives those of the genus of a position in the game, or nil if they are not known.
type ExponentFunc func(game.Position) (misere.Exponents, error)

// Exponents finds those of the positions of a box, in a misère game. Wild positions share one effort.
func (p *Planner) Exponents(box game.Box) (ExponentFunc, error) {
	effort := FullEffort(p.meter) / partialShare
	if p.SuitsQuotient() && p.readForQuotient().bound != nil {
		if of, err := p.quotientExponents(box, effort); of != nil || err != nil {
			return of, err
		}
	}
	if err := p.meter.Fits(box.Volume()); err != nil {
		return nil, err
	}
	if !p.settings.Reference {
		if of, err := p.tameExponents(box); !errors.Is(err, misere.ErrWild) {
			return of, err
		}
	}
	return p.wildExponents(box, 2*effort)
}

// quotientExponents is nil unless one quotient has them all.
func (p *Planner) quotientExponents(box game.Box, effort int64) (ExponentFunc, error) {
	q, err := p.QuotientWithValues(box.Most[0], effort, func(q *quotient.Heaps) bool {
		return eachHeap(q, box, func(class quotient.Class) bool { return q.Exponents(class) != nil })
	})
	if _, isShort := errors.AsType[*Shortfall](err); q == nil && (isShort || err == nil) {
		return nil, nil
	}
	return p.knownExponents, err
}

// knownExponents are those that the quotients so far tell.
func (p *Planner) knownExponents(position game.Position) (misere.Exponents, error) {
	q := p.RichestQuotient(position[0])
	if q == nil {
		return nil, nil
	}
	class, _ := q.ClassOf(position[0])
	return q.Exponents(class), nil
}

func (p *Planner) tameExponents(box game.Box) (ExponentFunc, error) {
	search := p.Search()
	search.PrepareGenera(box.Most, box.Volume())
	of := func(position game.Position) (misere.Exponents, error) {
		p.meter.Advance()
		genus, _, err := search.Genus(position)
		return genus.Exponents(), err
	}
	return of, Pool{Box: box}.each(func(position game.Position) error {
		_, err := of(position)
		return err
	})
}

// wildExponents searches whole sums for one position after another, as far as the effort goes.
func (p *Planner) wildExponents(box game.Box, effort int64) (ExponentFunc, error) {
	search := p.Search()
	searched := func(position game.Position) (misere.Exponents, error) {
		p.meter.Advance()
		form, err := search.Form(position)
		if form == game.Outside || err != nil {
			return nil, err
		}
		return search.Forms().Exponents(form)
	}
	var last game.Position
	err := p.meter.Within(effort, func() error {
		return Pool{Box: box}.each(func(position game.Position) error {
			_, err := searched(position)
			if err == nil {
				last = append(last[:0], position...)
			}
			return err
		})
	})
	of := func(position game.Position) (misere.Exponents, error) {
		if slices.Compare(position, last) <= 0 {
			return searched(position)
		}
		return p.knownExponents(position)
	}
	return of, unlessLimit(err)
}

package plan

import (
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/misere"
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

package grundy

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// A search evaluates the positions of one game by the engine alone. Misère
// values and remoteness do not add up, so where a move splits a position they
// take genus theory or a search of whole sums.
type search struct {
	game      *Game
	meter     *meter.Meter
	reference bool
	forms     *forms // made when needed, or shared between the games of a sum

	mex, remote, genus, form engine
	splits, wild             bool
}

func newSearch(g *Game, m *meter.Meter, reference bool) *search {
	s := &search{game: g, meter: m, reference: reference}
	for _, e := range []*engine{&s.mex, &s.remote, &s.genus, &s.form} {
		e.game, e.meter = g, m
	}
	s.mex.misere = g.Misere
	s.remote.fold, s.genus.fold = &remoteFold{losingParity: losingParity(g)}, &genusFold{}
	return s
}

func losingParity(g *Game) uint32 {
	if g.Misere {
		return 1
	}
	return 0
}

// value is the Grundy value of p under the game's own play, or outside.
func (s *search) value(p Position) (int64, error) {
	if !s.splits || !s.game.Misere {
		v, err := s.mex.value(p)
		if err == nil || !errors.Is(err, errSplits) {
			return v, err
		}
		s.splits = true
	}
	if !s.wild && !s.reference {
		code, err := s.genus.value(p)
		if code == Outside {
			return Outside, nil
		} else if !errors.Is(err, errWild) {
			return decodeGenus(code).misere(), err
		}
		s.wild = true
	}
	form, err := s.formOf(p)
	if err != nil || form == Outside {
		return form, err
	}
	return s.forms.misere.value(sumOf(form))
}

// remoteness is the remoteness of p, or outside.
func (s *search) remoteness(p Position) (int64, error) {
	if !s.splits {
		r, err := s.remote.value(p)
		if !errors.Is(err, errSplits) {
			return r, err
		}
		s.splits = true
	}
	form, err := s.formOf(p)
	if err != nil || form == Outside {
		return form, err
	}
	return s.forms.remote[losingParity(s.game)].value(sumOf(form))
}

func (s *search) formOf(p Position) (int64, error) {
	if s.forms == nil {
		s.forms = newForms(s.meter)
	}
	s.form.fold = s.forms
	return s.form.value(p)
}

// reserve gives the engine an array for the positions up to corner, unless
// that would be far larger than the wanted number of positions. A hash table
// serves otherwise.
func (s *search) reserve(e *engine, corner Position, wanted float64) {
	g := s.game
	if len(corner) == 0 || len(corner) != len(g.Coordinates) || e.memo.Size != nil && len(e.memo.Size) != len(corner) {
		return
	}
	size, volume := make([]int64, len(corner)), 1.0
	longest := slices.Max(corner[:g.Heaps()])
	for c, x := range corner {
		switch role := g.Coordinates[c].Role; {
		case role == Last || role == Heap && g.Unordered:
			x = max(x, longest)
		case role != Heap:
			x = max(x, 1)
		}
		if e.memo.Size != nil {
			x = max(x, e.memo.Size[c]-1)
		}
		size[c], volume = x+1, volume*(float64(x)+1)
	}
	spare := float64(1 << 26) // pages that stay untouched cost nothing
	if len(corner) == 1 {
		spare = 1 << 30
	}
	if volume <= max(spare, 16*wanted) && s.meter.Fits(2*volume) == nil || volume <= 2*wanted {
		_ = e.memo.Reserve(s.meter, size) // if it does not fit, the hash table will say so
	}
}

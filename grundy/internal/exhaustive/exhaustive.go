// Package exhaustive evaluates a game from its moves alone.
//
// One engine of package search is enough, until a move splits a position under
// misère play or when remoteness is asked, for neither adds up by xor. Misère
// values then come from genus theory, as long as every position is tame. What is
// left takes a search of whole sums.
//
// Outcomes have an engine of their own, which is quicker, until a move splits a
// position: the outcome of a sum needs the values of its parts.
package exhaustive

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/misere"
	"github.com/sprague/sprague/grundy/internal/search"
)

// The names of the methods, as users read them.
const (
	PlainMethod = "memoized search"
	GenusMethod = "genus theory, every position verified to be tame"
	SumsMethod  = "memoized search over whole sums"
)

// A Search holds all that has been searched of one game.
type Search struct {
	game  *game.Game
	meter *meter.Meter
	// reference turns off genus theory and the listing of rows.
	reference bool

	values, remoteness, genera *search.Engine
	outcomes                   *search.Engine // nil once they are known to need values
	restored                   bool           // values has some from a checkpoint, which outcomes has yet to learn

	forms  *misere.Forms  // made when needed, or shared between the games of a sum
	formOf *search.Engine // set with forms

	splits bool // a move has left several parts where that matters
	wild   bool // a position has turned out not to be tame
}

// New returns an empty search.
func New(g *game.Game, m *meter.Meter, reference bool) *Search {
	return &Search{
		game:       g,
		meter:      m,
		reference:  reference,
		values:     search.New(g, m),
		outcomes:   search.NewOutcomes(g, m, search.ThoroughSteps),
		remoteness: search.NewRemoteness(g, m),
		genera:     misere.NewGenusEngine(g, m),
	}
}

// Lend has the search for values ask known about each new position first.
func (s *Search) Lend(known search.Known) { s.values.Lend(known) }

// Splits reports whether the search has had to add up parts by other means than xor.
func (s *Search) Splits() bool { return s.splits }

// IsWild reports whether the search for misère values has met a position that is not tame.
func (s *Search) IsWild() bool { return s.wild }

// An EntryFunc gives the entry of a position, or game.Outside if it is not in the game.
type EntryFunc = func(game.Position) (int64, error)

// Prepare makes room for the entries of the positions up to corner, of which
// about so many are wanted, and returns the function that gives them. The content
// is values or remoteness.
func (s *Search) Prepare(content game.Content, corner game.Position, wanted float64) EntryFunc {
	s.engine(content).Reserve(corner, wanted)
	if content == game.Remoteness {
		return s.remotenessOf
	}
	return s.valueOf
}

func (s *Search) engine(content game.Content) *search.Engine {
	switch content {
	case game.Remoteness:
		return s.remoteness
	case game.Outcomes:
		return s.outcomes
	}
	return s.values
}

// valueOf is the Grundy value of p under the game's own play.
func (s *Search) valueOf(p game.Position) (int64, error) {
	if !s.splits || !s.game.Misere {
		value, err := s.values.Value(p)
		if err == nil || !errors.Is(err, search.ErrSplits) {
			return value, err
		}
		s.splits = true
	}
	if !s.wild && !s.reference {
		genus, inside, err := s.Genus(p)
		if err == nil && !inside {
			return game.Outside, nil
		}
		if !errors.Is(err, misere.ErrWild) {
			return genus.Misere(), err
		}
		s.wild = true
	}
	form, err := s.Form(p)
	if err != nil || form == game.Outside {
		return form, err
	}
	return s.forms.Value(form)
}

func (s *Search) remotenessOf(p game.Position) (int64, error) {
	if !s.splits {
		remoteness, err := s.remoteness.Value(p)
		if !errors.Is(err, search.ErrSplits) {
			return remoteness, err
		}
		s.splits = true
	}
	form, err := s.Form(p)
	if err != nil || form == game.Outside {
		return form, err
	}
	return s.forms.Remoteness(s.game.Misere, form)
}

// PrepareGenera is Prepare for the entries of Genus.
func (s *Search) PrepareGenera(corner game.Position, wanted float64) {
	s.genera.Reserve(corner, wanted)
}

// Genus is that of p, if p is inside the game. It fails with misere.ErrWild
// unless all that play reaches from p is tame.
func (s *Search) Genus(p game.Position) (genus misere.Genus, inside bool, err error) {
	code, err := s.genera.Value(p)
	return misere.DecodeGenus(code), code != game.Outside, err
}

// Forms is the table in which Form numbers positions.
func (s *Search) Forms() *misere.Forms {
	if s.forms == nil {
		s.UseForms(misere.NewForms(s.meter))
	}
	return s.forms
}

// UseForms has Form number positions in a table that other games may share.
func (s *Search) UseForms(forms *misere.Forms) {
	if s.forms != forms {
		s.forms = forms
		s.formOf = forms.Engine(s.game)
	}
}

// Form is the number of the game tree of p, or game.Outside.
func (s *Search) Form(p game.Position) (int64, error) {
	s.Forms()
	return s.formOf.Value(p)
}

package grundy

import (
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// This file solves what does not add up by xor: misère sums, and remoteness.

// solveMisere uses genus theory if every part is tame, and else searches.
func (s *Solver) solveMisere(pieces []piece, q Question, answer *Solution) error {
	err := errWild
	if !s.opt.Reference {
		err = s.solveTame(pieces, q, answer)
	}
	if errors.Is(err, errWild) {
		err = s.solveWild(pieces, q, answer)
	}
	return err
}

// genusOf returns a function that gives the genus of c and of its options, or
// false for a position outside the game.
func (s *Solver) genusOf(c *piece) (func(Position) (genus, bool, error), error) {
	effort := min(s.meter.Limit(), 1<<60)
	if c.subtraction() && !c.game.hasFirst() { // tame, by Ferguson's theorem
		o, err := c.certain(c.p, true, 3*effort, effort)
		c.oracle = o
		return func(p Position) (genus, bool, error) {
			v, err := o.value(p)
			return genus{c.played(v), v < 2}, true, err
		}, outOfReach(c, err)
	}
	search := c.search()
	c.oracle = &oracle{basis: Computed, method: "verified to be tame"}
	err := s.meter.Within(effort, func() error {
		search.reserve(&search.genus, c.p, 0)
		_, err := search.genus.value(c.p)
		return err
	})
	return func(p Position) (genus, bool, error) {
		code, err := search.genus.value(p)
		return decodeGenus(code), code != Outside, err
	}, outOfReach(c, err)
}

func (s *Solver) solveTame(pieces []piece, q Question, answer *Solution) (err error) {
	lookups, own := make([]func(Position) (genus, bool, error), len(pieces)), make([]genus, len(pieces))
	sum, firm := noGame(), 0
	for i := range pieces {
		c := &pieces[i]
		if lookups[i], err = s.genusOf(c); err == nil {
			own[i], _, err = lookups[i](c.p)
		}
		if err != nil {
			return err
		}
		if sum = sum.plus(own[i]); !own[i].fickle {
			firm++
		}
		v := own[i].misere()
		answer.Parts[i] = Value{Losing: v == 0, Grundy: v, Basis: c.oracle.basis, Method: c.oracle.method}
	}
	answer.Value = Value{Losing: sum.misere() == 0, Grundy: sum.misere(), Method: "genus theory, as every part is tame"}
	return s.listMoves(pieces, q, answer, func(i int, l *lister) error {
		c := &pieces[i]
		rest := genus{sum.normal ^ own[i].normal, firm == 0 || firm == 1 && !own[i].fickle}
		if c.oracle.moves != nil {
			// Beside fickle parts a heap must flip their xor, and else equal it.
			return c.oracle.moves(c.p, c.played(rest.misere()), l.picker)
		}
		l.wins = func(parts []Position) (bool, error) {
			after := rest
			for _, p := range parts {
				g, legal, err := lookups[i](p)
				if err != nil || !legal {
					return false, err
				}
				after = after.plus(g)
			}
			return after.misere() == 0, nil
		}
		return l.list(c.p)
	})
}

// formsOf numbers the pieces in one table of forms.
func (s *Solver) formsOf(pieces []piece) (numbers []int64, err error) {
	if s.forms == nil {
		s.forms = newForms(s.meter)
	}
	for _, c := range pieces {
		search := c.search()
		if search.forms != s.forms {
			search.forms, search.form = s.forms, engine{game: c.game, meter: s.meter}
		}
		form, err := search.formOf(c.p)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, form)
	}
	return numbers, nil
}

func (s *Solver) solveWild(pieces []piece, q Question, answer *Solution) error {
	var numbers []int64
	err := s.meter.Within(s.meter.Limit(), func() (err error) {
		if numbers, err = s.formsOf(pieces); err != nil {
			return err
		}
		for i, form := range numbers {
			v, err := s.forms.misere.value(sumOf(form))
			if answer.Parts[i] = (Value{Losing: v == 0, Grundy: v, Basis: Computed, Method: "memoized search"}); err != nil {
				return err
			}
		}
		v, err := s.forms.misere.value(sumOf(numbers...))
		answer.Value = Value{Losing: v == 0, Grundy: v, Method: "a search of the whole sum"}
		return err
	})
	if limit, ok := errors.AsType[*LimitError](err); ok {
		return &LimitError{Limit: limit.Limit, Reason: "a misère sum that is not tame must be searched whole, and " + limit.Reason}
	} else if err != nil {
		return err
	}
	return s.listMoves(pieces, q, answer, func(i int, l *lister) error {
		l.wins = func(parts []Position) (bool, error) {
			after := slices.Concat(numbers[:i], numbers[i+1:])
			for _, p := range parts {
				form, err := pieces[i].search().formOf(p)
				if err != nil || form == Outside {
					return false, err
				}
				after = append(after, form)
			}
			v, err := s.forms.misere.value(sumOf(after...))
			return v == 0, err
		}
		return l.list(pieces[i].p)
	})
}

func (s *Solver) remoteness(pieces []piece) (r int64, err error) {
	c := &pieces[0]
	if len(pieces) == 1 && c.subtraction() && !c.game.hasFirst() {
		o, err := c.tableOracle(c.p, Remoteness, 3*min(s.meter.Limit(), 1<<60))
		if err == nil {
			return o.value(c.p)
		} else if !errors.Is(err, meter.ErrUnfit) {
			return 0, outOfReach(c, err)
		}
	}
	err = s.meter.Within(s.meter.Limit(), func() error {
		if len(pieces) == 1 {
			c.search().reserve(&c.search().remote, c.p, 0)
			r, err = c.search().remoteness(c.p)
			return err
		}
		numbers, err := s.formsOf(pieces)
		if err == nil {
			r, err = s.forms.remote[losingParity(c.game)].value(sumOf(numbers...))
		}
		return err
	})
	if limit, ok := errors.AsType[*LimitError](err); ok {
		err = &LimitError{Limit: limit.Limit, Reason: "remoteness needs a search of the whole game, and " + limit.Reason}
	}
	return r, err
}

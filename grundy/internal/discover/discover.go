// Package discover looks for a law that package prove accepts.
//
// It computes ever larger tables. From each it guesses an automaton in every numeration that
// is still in the running, and for one heap also a period. A wrong guess is dear to refute, so
// only one that foretells the rest of its table is put to the prover.
package discover

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/guess"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

const (
	// The first table has firstVolume positions, and each has growth times as many as the last.
	firstVolume = 256
	growth      = 6
	// Shorter words than these say too little.
	leastLength = 3
	// mostTuples bounds the positions that are read from one.
	mostTuples = 1 << 22
	// A numeration is out of the running once a guess has more states than this.
	mostSetStates   = 700
	mostGraphStates = 250
	// An automaton may have so many transitions. A period is seldom wrong, and gets more.
	guessedCells  = 1 << 23
	periodicCells = 1 << 26
	// A guess gets briefEffort at first, and all that is left once it has foretold another table.
	briefEffort = 10_000_000
)

// A Goal is what is to be proved: all values, or the positions of each up to Value.
type Goal struct {
	All   bool
	Value int64
}

// A Tabulator gives the entries of a box.
type Tabulator func(box game.Box, content game.Content) (game.Table, error)

// A Finder looks for the laws of one game.
type Finder struct {
	*prove.Rules
	Game     *game.Game
	Meter    *meter.Meter
	Tabulate Tabulator

	claimTerms []relation.Term // which a law must be compared with
}

// A Failure says why no law was proved.
type Failure struct{ Reason string }

func (f *Failure) Error() string { return f.Reason }

// A search is for one goal.
type search struct {
	*Finder
	goal       Goal
	candidates []*candidate
	period     prove.Period // the latest that was tried
	// reached is the side of the largest table, and setback what became of the latest guess, if there was one.
	reached int64
	setback string
}

// A candidate is a numeration, with its latest guess.
type candidate struct {
	numeration.System
	length int
	tried  []*automaton.DFA
	// isPending says that a brief try did not decide them.
	isPending bool
	isOut     bool
}

// Find takes at most so many steps. Its error is a *Failure, unless the work was cancelled.
func (f *Finder) Find(goal Goal, effort int64) (law *prove.Law, err error) {
	s := &search{Finder: f, goal: goal}
	for _, system := range f.Systems(goal) {
		s.candidates = append(s.candidates, &candidate{System: system})
	}
	err = f.Meter.Within(effort, func() error {
		for volume := float64(firstVolume); law == nil && err == nil && len(s.candidates) > 0; volume *= growth {
			law, err = s.try(f.sideFor(volume))
			s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c.isOut })
		}
		return err
	})
	switch {
	case law != nil:
		return law, nil
	case f.Meter.Cancelled() != nil:
		return nil, f.Meter.Cancelled()
	case err != nil && !meter.IsLimit(err):
		return nil, &Failure{Reason: "no table could be made: " + err.Error()}
	}
	return nil, &Failure{Reason: s.reason()}
}

func (s *search) reason() string {
	if s.setback == "" {
		return fmt.Sprintf("no automaton settled in the tables up to %d", max(s.reached-1, 0))
	}
	if doubt := s.Doubt(); doubt != "" {
		return fmt.Sprintf("%s; that may be as a condition is not linear, at %s", s.setback, doubt)
	}
	return s.setback
}

// sideFor is that of a table whose unbounded coordinates make about so many positions.
func (f *Finder) sideFor(volume float64) int64 {
	dimensions := 0.0
	for _, most := range f.Most {
		if most == prove.Unbounded {
			dimensions++
		}
	}
	return int64(math.Ceil(math.Pow(volume, 1/dimensions)))
}

// try gives nil if the table of a side leads to no law.
func (s *search) try(side int64) (*prove.Law, error) {
	tables, err := s.tables(side)
	if meter.IsLimit(err) {
		return s.decidePending()
	}
	if err != nil {
		return nil, err
	}
	s.reached = side
	if s.Game.Width == 1 && (s.goal.All || s.goal.Value == 0) {
		if law, err := s.tryPeriod(side); law != nil || err != nil {
			return law, err
		}
	}
	for _, c := range s.candidates {
		if law, err := s.tryCandidate(c, tables); law != nil || err != nil {
			return law, err
		}
	}
	return nil, nil
}

func (f *Finder) theory(system numeration.System, cells int) *prove.Theory {
	return f.In(&automaton.Algebra{System: system, Meter: f.Meter, MostCells: cells})
}

func (s *search) tryCandidate(c *candidate, tables []*guess.Table) (*prove.Law, error) {
	t := s.theory(c.System, guessedCells)
	if c.isPending {
		c.isPending = false
		agrees := func(table *guess.Table, d *automaton.DFA) bool { return table.Agrees(t.Algebra, d) }
		if slices.EqualFunc(tables, c.tried, agrees) {
			return s.decide(s.lawOf(t, c.tried))
		}
	}
	length := tables[0].Length(t.Algebra)
	if length < leastLength {
		return nil, nil
	}
	if length <= c.length {
		// A longer word no longer fits the guesser.
		c.isOut = c.Weights[min(length+2, len(c.Weights)-1)] < tables[0].Side
		return nil, nil
	}
	c.length = length
	tracks, most := t.Position, mostSetStates
	if s.goal.All {
		tracks, most = append(slices.Clip(t.Position), prove.Value), mostGraphStates
	}
	var guessed []*automaton.DFA
	for _, table := range tables {
		d, states := table.Guess(t.Algebra, tracks, most)
		c.isOut = states > most
		if d == nil {
			return nil, s.spent(t.Err)
		}
		guessed = append(guessed, d)
	}
	if slices.EqualFunc(guessed, c.tried, (*automaton.DFA).Equal) {
		return nil, nil
	}
	c.tried = guessed
	law := s.lawOf(t, guessed)
	err := s.Meter.Within(briefEffort, func() error {
		_, err := law.Holds()
		return err
	})
	if meter.IsLimit(err) {
		c.isPending = true
		return nil, s.spent(err)
	}
	return s.decide(law)
}

func (s *search) lawOf(t *prove.Theory, guessed []*automaton.DFA) *prove.Law {
	if s.goal.All {
		return t.OfValues(logic.Given("grundy", guessed[0]))
	}
	var sets []*logic.Predicate
	for value, d := range guessed {
		sets = append(sets, logic.Given(fmt.Sprint("value", value), d))
	}
	return t.OfSets(sets)
}

// decidePending is for when there can be no further table.
func (s *search) decidePending() (*prove.Law, error) {
	for _, c := range s.candidates {
		if !c.isPending {
			continue
		}
		if law, err := s.decide(s.lawOf(s.theory(c.System, guessedCells), c.tried)); law != nil || err != nil {
			return law, err
		}
	}
	return nil, &meter.LimitError{Reason: "the next table is too large"}
}

// spent is nil for an error that leaves steps for other guesses.
func (f *Finder) spent(err error) error {
	if err == nil {
		return nil
	}
	return f.Meter.Step(1)
}

// decide gives the law if it holds, and else notes why not.
func (s *search) decide(law *prove.Law) (*prove.Law, error) {
	holds, err := law.Holds()
	if holds {
		return law, nil
	}
	s.setback = fmt.Sprintf("an automaton in %s fits the table up to %d, but ", law.Phrase(), s.reached-1)
	var failure game.Position
	if err == nil {
		failure, err = law.Failure()
	}
	limit, isLimit := errors.AsType[*meter.LimitError](err)
	switch {
	case isLimit:
		s.setback += "deciding it is too much work: " + limit.Reason
	case err != nil:
		s.setback += err.Error()
	case failure == nil:
		s.setback += "fails far out"
	default:
		s.setback += fmt.Sprint("fails at ", s.Game.Shown(failure))
		// No table will reach a far failure, and one within the table is no fault of the guess.
		if size := slices.Max(failure); size > growth*mostTuples || size < s.reached && s.Doubt() != "" {
			return nil, &meter.LimitError{Reason: "no other guess can do better"}
		}
	}
	return nil, s.spent(err)
}

package discover

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/express"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// A Slice is the entries of the positions that have some coordinates fixed.
type Slice struct {
	// Fixed has relation.Free for each of the others, which are the arguments of a law.
	Fixed   game.Position
	Content game.Content
	// Value, among outcomes, is that of the positions whose entry is 0.
	Value int64
}

// Goal is the least law that covers the slice.
func (s Slice) Goal(f *Finder) Goal {
	if s.Content == game.Values || f.Splits() {
		return Goal{All: true}
	}
	return Goal{Value: s.Value}
}

// free lists the coordinates that are not fixed.
func (s Slice) free() (free []int) {
	for c, x := range s.Fixed {
		if x == relation.Free {
			free = append(free, c)
		}
	}
	return free
}

// truth holds of the arguments of a position in the game and its entry, by a law that covers the slice.
func (s Slice) truth(proved *prove.Law) *logic.Predicate {
	entry := relation.Unknown(prove.Value)
	if s.Content == game.Values {
		return s.within(proved.Graph.Of(append(slices.Clip(proved.Position), prove.Value)...), prove.Value)
	}
	loses := proved.Positions(s.Value)
	wins := logic.And(proved.Domain.Of(proved.Position...), logic.Not(loses))
	graph := logic.Or(logic.And(loses, logic.Zero(entry)), logic.And(wins, logic.Zero(entry.Shift(-1))))
	return s.within(graph, prove.Value)
}

// within is a formula on positions as a predicate of the arguments, and of some more variables.
func (s Slice) within(f logic.Formula, more ...int) *logic.Predicate {
	for c, x := range s.Fixed {
		if x != relation.Free {
			f = logic.Exists([]int{c}, f, logic.Zero(relation.Unknown(c).Shift(-x)))
		}
	}
	return logic.Define("", append(s.free(), more...), f)
}

// A Judgement is what has been decided of an observed law. It may be nothing.
type Judgement struct {
	// By is nil unless the law is the same as this one.
	By *prove.Law
	// Counterexample is nil unless the law is wrong for those arguments.
	Counterexample []int64
}

// Judge puts an observed law itself to the game's equation, if it speaks of all positions, within so many steps.
func (f *Finder) Judge(s Slice, observed law.Law, effort int64) (j Judgement) {
	if len(s.free()) < f.Game.Width || s.Content == game.Outcomes && f.Splits() || s.Value > 0 {
		return j
	}
	err := f.Meter.Within(effort, func() error {
		for _, system := range f.Systems(Goal{}) {
			t := f.theory(system, guessedCells)
			graph, err := express.Graph(t.Algebra, observed, f.Game.Width, nil)
			if err == nil {
				j, err = judge(s, observed, t, graph)
			}
			if !errors.Is(err, express.ErrUnsaid) {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Judgement{}
	}
	return j
}

func judge(s Slice, observed law.Law, t *prove.Theory, graph *logic.Predicate) (Judgement, error) {
	withValue := append(slices.Clip(t.Position), prove.Value)
	claimed := logic.Define("claimed", withValue, logic.And(t.Domain.Of(t.Position...), graph.Of(withValue...)))
	var candidate *prove.Law
	if s.Content == game.Values {
		candidate = t.OfValues(claimed)
	} else {
		candidate = t.OfSets([]*logic.Predicate{logic.Define("value0", t.Position, t.Where(claimed, 0))})
	}
	holds, err := candidate.Holds()
	if err != nil {
		return Judgement{}, err
	}
	if holds { // which does not yet say that the law has an entry wherever a position wins
		isSame, _, err := express.CompareGraphs(t.Algebra, graph, s.truth(candidate))
		if !isSame {
			return Judgement{}, err
		}
		return Judgement{By: candidate}, nil
	}
	if t.Doubt() != "" {
		return Judgement{}, nil
	}
	failure, err := candidate.Failure()
	if failure == nil || err != nil {
		return Judgement{}, err
	}
	actual, err := candidate.Mex(failure)
	return confirm(observed, failure, actual), err
}

// confirm has a counterexample only if the law, when it is evaluated, does not give the actual entry.
func confirm(observed law.Law, arguments []int64, actual int64) Judgement {
	program, err := observed.Func().Compile()
	if err != nil || slices.Max(arguments) > formula.Reach {
		return Judgement{}
	}
	entry, err := program.Eval(arguments...)
	if err != nil || entry == actual {
		return Judgement{}
	}
	return Judgement{Counterexample: arguments}
}

// Compare judges an observed law by a proved one that covers the slice, within so many steps.
func (s Slice) Compare(observed law.Law, proved *prove.Law, effort int64) (j Judgement) {
	err := attempt(proved, effort, func() error {
		truth := s.truth(proved)
		isSame, suspect, err := express.Compare(proved.Algebra, observed, truth)
		if isSame {
			j.By = proved
		}
		if suspect == nil || err != nil {
			return err
		}
		if actual, found := proved.Image(truth.Automaton(proved.Algebra), suspect); found {
			j = confirm(observed, suspect, actual)
		}
		return nil
	})
	if err != nil {
		return Judgement{}
	}
	return j
}

// JudgeLine judges the observed law of a slice with one free coordinate, by a law of just the rows
// that play can reach from it. Those may be automatic where the game is not.
func (f *Finder) JudgeLine(s Slice, observed law.Law, effort int64) Judgement {
	free := s.free()
	if len(free) != 1 || f.Game.Width == 1 {
		return Judgement{}
	}
	through := slices.Clone(s.Fixed)
	through[free[0]] = 0
	narrow := *f
	narrow.Rules = f.Below(through, free[0])
	if narrow.Rules == nil {
		return Judgement{}
	}
	proved, err := narrow.Find(s.Goal(f), effort)
	if err != nil {
		return Judgement{}
	}
	return s.Compare(observed, proved, effort)
}

// attempt does some work with a proved law, whose algebra can go on even if that meets a limit.
func attempt(proved *prove.Law, effort int64, work func() error) error {
	err := proved.Meter.Within(effort, work)
	err = cmp.Or(err, proved.Err, proved.Obstacle)
	proved.Err = nil
	return err
}

// Automaton is a proved law that covers the slice, as a law of its arguments. It is
// nil if that takes more than so many steps, or its formula might overflow.
func (s Slice) Automaton(proved *prove.Law, effort int64) law.Law {
	a := law.Automaton{Coordinates: len(s.free()), Numeration: proved.Phrase(), Weights: proved.Weights}
	err := attempt(proved, effort, func() error {
		accepted := s.within(proved.Positions(s.Value))
		if s.Content == game.Values {
			accepted = s.truth(proved)
			a.HasValues = true
			a.Weights = a.Weights[:len(a.Weights)-1] // so that any digits make a value within 64 bits
			if !s.staysBelow(proved, accepted, proved.Weights[len(a.Weights)]) {
				return errors.New("a value may be too large")
			}
		}
		d := accepted.Automaton(proved.Algebra)
		a.Accept = d.Accept
		for _, next := range d.Next {
			a.Next = append(a.Next, int64(next))
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return a
}

// staysBelow reports whether the arguments within the reach of a formula, and their values, are surely below a bound.
func (s Slice) staysBelow(proved *prove.Law, graph *logic.Predicate, bound int64) bool {
	const (
		slack = 1 << 16
		reach = formula.Reach + formula.Reach/100 // as claims go a little further
	)
	factor := (bound - slack) / reach
	exceeds := []logic.Formula{graph.Of(graph.Parameters...)}
	for _, c := range s.free() {
		excess := relation.Unknown(prove.Value).Plus(-factor, relation.Unknown(c))
		exceeds = append(exceeds, logic.AtLeastZero(excess.Shift(-slack)))
	}
	return factor > 0 && logic.Evaluate(proved.Algebra, logic.And(exceeds...)).IsEmpty()
}

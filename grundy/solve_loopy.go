package grundy

import (
	"errors"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/loopy"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/plan"
)

// mostSetbacks leaves an optional effort about a millisecond.
const mostSetbacks = 10

// A loopySum has a part in which play may go on for ever.
type loopySum struct {
	*sum
	values []loopy.Value
	// sources has one for each part that ends, unless the sum is played out.
	sources []*plan.Source

	// whole, if set, holds the sum as one position, from which its outcome and its moves come.
	whole    *loopy.Graph
	position game.Position
	// isPlayedOut says that the outcome came from there.
	isPlayedOut bool
	// deadline is the count of steps at which the parts have spent their effort.
	deadline int64
}

// solveLoopy adds up the values of the parts by Smith's rule. That gives no remoteness, and does not hold under
// misère play, so those take a graph of the whole sum.
func (s *sum) solveLoopy() error {
	l := &loopySum{sum: s, values: make([]loopy.Value, len(s.terms)), sources: make([]*plan.Source, len(s.terms))}
	l.deadline = s.solver.meter.Steps() + s.solver.fullEffort()
	isMisere := s.terms[0].game.Misere
	for i := range s.terms {
		if err := l.findValue(i, isMisere); err != nil {
			return err
		}
	}
	s.solution.Value = exportValue(loopy.Sum(l.values), Computed, "Smith's rule for sums")
	switch {
	case len(s.terms) == 1:
		s.solution.Value = s.solution.Parts[0]
		l.whole = s.terms[0].planner.Graph()
		l.position = s.terms[0].position
		l.isPlayedOut = true
	case isMisere || s.solution.Question.Remoteness || s.solution.Undecided:
		l.join()
		defer l.whole.Release()
		if err := l.playOut(isMisere); err != nil {
			return err
		}
	}
	if s.solution.Question.Remoteness {
		if err := l.findRemoteness(); err != nil {
			return err
		}
	}
	return l.findMoves()
}

func (s *Solver) fullEffort() int64 { return plan.FullEffort(s.meter) }

// optionalEffort halves with each setback, so that a batch does not keep trying.
func (s *Solver) optionalEffort() int64 {
	return s.fullEffort() / plan.ValuesShare >> min(s.setbacks, mostSetbacks)
}

// note passes on the error of an optional effort.
func (s *Solver) note(isComplete bool, err error) error {
	const halvings = 2
	if !isComplete {
		s.setbacks += halvings
	}
	return err
}

func (l *loopySum) findValue(i int, isMisere bool) error {
	t := l.terms[i]
	if !t.isLoopy() {
		source, err := t.planner.Solve(plan.Question{Position: t.position, Effort: l.solver.fullEffort()})
		if err != nil {
			return err
		}
		l.sources[i] = source
		l.values[i].Entry, err = source.At(t.position)
		l.solution.Parts[i] = valueOf(l.values[i].Entry, Basis(source.Basis), source.Method)
		l.solution.Parts[i].CheckedTo = source.CheckedTo
		return err
	}
	effort := loopy.Effort{Outcomes: max(l.deadline-t.meter.Steps(), 0), Values: l.solver.optionalEffort()}
	switch {
	case len(l.terms) == 1:
	case isMisere: // then the sum does not rest on its parts
		effort.Outcomes = effort.Values
	default:
		effort.Values = effort.Outcomes / 2
		effort.Outcomes /= 2
	}
	graph := t.planner.Graph()
	if err := l.solver.note(graph.Decide(t.position, game.Values, effort)); err != nil {
		return err
	}
	known, err := graph.Known(t.position)
	l.values[i] = known.Value
	l.solution.Parts[i] = exportValue(known.Value, Computed, loopy.Method)
	return err
}

// join makes the graph of the whole sum.
func (l *loopySum) join() {
	games := make([]*game.Game, len(l.terms))
	for i, t := range l.terms {
		games[i] = t.rules
	}
	l.whole = loopy.New(loopy.SumOf(games), l.solver.meter)
	l.position = loopy.Join(l.positions())
}

func (l *loopySum) positions() []game.Position {
	positions := make([]game.Position, len(l.terms))
	for i, t := range l.terms {
		positions[i] = append(game.Position{}, t.position...)
	}
	return positions
}

// playOut takes the outcome from the whole sum, unless Smith's rule has given it.
func (l *loopySum) playOut(isMisere bool) error {
	if !isMisere && !l.solution.Undecided {
		return nil
	}
	effort := loopy.Effort{Outcomes: l.solver.fullEffort(), Values: l.solver.optionalEffort()}
	if !isMisere { // the parts have had the effort
		effort = loopy.Effort{Outcomes: effort.Values}
	}
	err := l.solver.note(l.whole.Decide(l.position, game.Values, effort))
	if !isMisere && (meter.IsLimit(err) || errors.Is(err, loopy.ErrSplitInSum)) {
		return nil
	}
	if err != nil {
		return err
	}
	known, err := l.whole.Known(l.position)
	l.solution.Value = exportValue(known.Value, Computed, loopy.Method+" of the whole sum")
	l.isPlayedOut = true
	return err
}

func (l *loopySum) findRemoteness() error {
	effort := loopy.Effort{Outcomes: l.solver.fullEffort(), Remoteness: l.solver.fullEffort()}
	if l.solution.Drawn || l.solution.Undecided {
		return nil
	}
	if _, err := l.whole.Decide(l.position, game.Remoteness, effort); err != nil {
		return err
	}
	remoteness, err := l.whole.Table(game.Remoteness).At(l.position)
	l.solution.Remoteness = max(remoteness, Unknown)
	return err
}

// findMoves goes by the remoteness where it can, and else by the values.
func (l *loopySum) findMoves() error {
	if l.solution.Question.MaxMoves <= 0 || l.solution.Undecided {
		return nil
	}
	if l.solution.Losing {
		return l.listMoves(nil)
	}
	if l.isPlayedOut && !l.whole.HasSplits() {
		if err := l.movesByRemoteness(); !errors.Is(err, loopy.ErrSplitRemoteness) {
			return err
		}
	}
	return l.movesByValues()
}

package discover

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/repeat"
)

// mostTerms bounds the preperiod and the period together.
const mostTerms = 1 << 14

// Observe gives the period that the heaps below a side seem to have, in a game of one coordinate, with their table.
func (f *Finder) Observe(side int64, content game.Content) (p prove.Period, table game.Table, err error) {
	box := game.HeapsUpTo(side - 1)
	table, err = f.Tabulate(box, content)
	if err == nil {
		err = f.Meter.Step(readSteps * side)
	}
	if err != nil {
		return p, table, err
	}
	terms, err := table.Terms(f.Meter, box, 0, content)
	if err != nil {
		return p, table, err
	}
	defer terms.Release(f.Meter)
	entries := make([]int64, terms.Len())
	terms.Read(entries, 0, 1, 1)
	if seen, ok := repeat.Observe(entries); ok {
		p = prove.Period{Terms: entries[:seen.Start+seen.Period], Length: int64(seen.Period), Saltus: seen.Saltus}
	}
	return p, table, nil
}

func (s *search) tryPeriod(side int64) (*prove.Law, error) {
	p, _, err := s.Observe(side, s.goal.content())
	if err != nil || !isShort(p) || slices.Equal(p.Terms, s.period.Terms) {
		return nil, err
	}
	s.period = p
	return s.decide(s.periodicLaw(p, s.goal.content()))
}

func isShort(p prove.Period) bool { return p.Length > 0 && len(p.Terms) <= mostTerms && p.Saltus >= 0 }

func (f *Finder) periodicLaw(p prove.Period, content game.Content) *prove.Law {
	t := f.theory(f.Systems(Goal{})[0], periodicCells)
	graph := t.Periodic(p)
	if content == game.Values {
		return t.OfValues(graph)
	}
	return t.OfSets([]*logic.Predicate{logic.Define("value0", t.Position, t.Where(graph, 0))})
}

// A Line is the positions that differ from one along an axis, with what is asked of them.
type Line struct {
	Through game.Position
	Axis    int
	Content game.Content
}

// ProvePeriod gives a law that shows a period to hold along a line, or nil, within so many steps. It fails
// only if the work is cancelled.
func (f *Finder) ProvePeriod(p prove.Period, line Line, effort int64) (*prove.Law, error) {
	if !isShort(p) || !f.Covers(line.Through) || f.Most[line.Axis] != prove.Unbounded {
		return nil, nil
	}
	var law *prove.Law
	var holds bool
	err := f.Meter.Within(effort, func() (err error) {
		if f.Game.Width == 1 && (line.Content == game.Values || !f.Splits()) {
			law = f.periodicLaw(p, line.Content)
			holds, err = law.Holds()
			holds = holds && (line.Content == game.Values || agrees(law, p, line))
			return err
		}
		// The law of a few rows may be automatic where that of the game is not.
		narrow := *f
		narrow.Rules = cmp.Or(f.Below(line.Through, line.Axis), f.Rules)
		law, err = narrow.Find(Goal{All: line.Content == game.Values || f.Splits()}, min(effort, lineEffort))
		holds = err == nil && agrees(law, p, line)
		return err
	})
	if err != nil || !holds {
		return nil, f.Meter.Cancelled()
	}
	return law, nil
}

// lineEffort is that for finding a law that a period may follow from: about half a second.
const lineEffort = 100_000_000

func agrees(law *prove.Law, p prove.Period, line Line) bool {
	differs := law.OtherAlong(line.Through, line.Axis, p, line.Content)
	return logic.Evaluate(law.Algebra, differs).IsEmpty() && law.Err == nil
}

// Method completes the words "proved by".
func Method(law *prove.Law) string {
	states := law.Main().Automaton(law.Algebra).States()
	if states == 1 {
		return "an automaton of 1 state in " + law.Phrase()
	}
	return fmt.Sprintf("an automaton of %d states in %s", states, law.Phrase())
}

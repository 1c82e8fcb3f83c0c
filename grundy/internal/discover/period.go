package discover

import (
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

// ProvePeriod gives a law that shows a period to hold, or nil, within so many steps. It fails only if the work is cancelled.
func (f *Finder) ProvePeriod(p prove.Period, content game.Content, effort int64) (*prove.Law, error) {
	if !isShort(p) {
		return nil, nil
	}
	law := f.periodicLaw(p, content)
	var holds bool
	err := f.Meter.Within(effort, func() (err error) {
		if content == game.Values || !f.Splits() {
			holds, err = law.Holds()
			return err
		}
		law, err = f.Find(Goal{All: true}, effort)
		if err != nil {
			return err
		}
		differs := law.OtherOutcome(law.Where(law.Periodic(p), 0))
		holds = logic.Evaluate(law.Algebra, differs).IsEmpty()
		return law.Err
	})
	if err != nil || !holds {
		return nil, f.Meter.Cancelled()
	}
	return law, nil
}

// Method completes the words "proved by".
func Method(law *prove.Law) string {
	states := law.Main().Automaton(law.Algebra).States()
	if states == 1 {
		return "an automaton of 1 state in " + law.Phrase()
	}
	return fmt.Sprintf("an automaton of %d states in %s", states, law.Phrase())
}

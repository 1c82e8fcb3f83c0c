package plan

import (
	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

const (
	// A period is first looked for among so many heaps, and then among so many times more, up to lastEarly.
	firstEarly  = 400
	earlyGrowth = 6
	lastEarly   = 15_000
	// Each of those tables may take this part of the effort.
	earlyShare = 8
)

// mayProvePeriod is false where a theorem will do, or would if the period were true.
func (p *Planner) mayProvePeriod(box game.Box) bool {
	if p.game.Width > 1 || p.game.Whole == nil {
		return false
	}
	if p.ladder == nil {
		return true
	}
	return p.ladder.theorem == nil && !p.ladder.mustRepeat(box)
}

// mustRepeat reports whether a bound proves any period that there is. With splits into three, there may be a saltus.
func (l *ladder) mustRepeat(box game.Box) bool {
	const threeParts = 3
	return l.boundFor(box) && l.bound.Parts < threeParts
}

// earlyPeriod is nil unless a small table shows a period that an automaton proves.
func (p *Planner) earlyPeriod(r Request) (*Source, error) {
	if r.Content == game.Remoteness || !p.mayProvePeriod(r.Box) {
		return nil, nil
	}
	finder, err := p.Finder()
	if err != nil {
		return nil, nil
	}
	effort := FullEffort(p.meter)
	if r.Effort > 0 {
		effort = min(effort, r.Effort)
	}
	var tried int
	for side := int64(firstEarly); side <= lastEarly && side/earlyGrowth <= r.Box.Most[0]; side *= earlyGrowth {
		heaps := min(side-1, r.Box.Most[0]) + 1
		var period prove.Period
		var table game.Table
		err := p.meter.Within(min(briefProof, effort/earlyShare), func() (err error) {
			period, table, err = finder.Observe(heaps, r.Content)
			return err
		})
		if err != nil {
			break
		}
		if len(period.Terms) == tried {
			continue
		}
		tried = len(period.Terms)
		line := discover.Line{Through: game.Position{0}, Content: r.Content}
		if proved, err := p.ProvePeriod(period, line, effort); proved != nil || err != nil {
			const method = "a table of the first heaps"
			source := &Source{Table: table, Content: r.Content, Basis: game.Computed, Method: method}
			source.Period = proved
			source.CheckedTo = heaps - 1
			return source, err
		}
	}
	return nil, p.meter.Cancelled()
}

// ProvePeriod is nil unless an automaton proves a period along a line.
func (p *Planner) ProvePeriod(period prove.Period, line discover.Line, effort int64) (*theorem.Period, error) {
	finder, err := p.Finder()
	if err != nil || line.Content == game.Remoteness {
		return nil, nil
	}
	law, err := finder.ProvePeriod(period, line, effort)
	if law == nil {
		return nil, err
	}
	proved := &theorem.Period{Length: period.Length, Saltus: period.Saltus}
	proved.Preperiod = int64(len(period.Terms)) - period.Length
	proved.Reason = "the game's equation holds for " + discover.Method(law)
	return proved, nil
}

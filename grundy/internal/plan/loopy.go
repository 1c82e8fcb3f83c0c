package plan

import (
	"errors"
	"fmt"
	"math"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/loopy"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/tally"
)

// ValuesShare is the part of an effort that goes to values that may be out of all reach, where the outcomes are not:
// those of a loopy game whose moves go up without end, and those of wild misère sums.
const ValuesShare = 5

// byRetrograde answers for a loopy game.
type byRetrograde struct {
	// tables is the graph of the latest table, and positions that of all that were solved.
	tables, positions *loopy.Graph
}

// Graph is that of a loopy game, for positions to be solved.
func (p *Planner) Graph() *loopy.Graph {
	if p.byRetrograde.positions == nil {
		p.byRetrograde.positions = loopy.New(p.game, p.meter)
	}
	return p.byRetrograde.positions
}

// answerLoopy tries the ladder first: a kernel fits only a box in which play ends.
func (p *Planner) answerLoopy(r Request) (*Source, error) {
	source, err := p.byShape(r)
	if r.Purpose == Proving || !errors.Is(err, meter.ErrUnfit) && !meter.IsLimit(err) {
		return source, err
	}
	b := &p.byRetrograde
	if b.tables != nil {
		b.tables.Release()
	}
	b.tables = loopy.New(p.game, p.meter)
	steps := FullEffort(p.meter)
	if r.SearchEffort > 0 {
		steps = r.SearchEffort
	}
	effort := loopy.Effort{Outcomes: steps, Values: steps / ValuesShare, Remoteness: steps}
	if r.Purpose == Counting {
		effort.Values = steps
	}
	table, err := b.tables.Fill(r.Box, r.Content, effort)
	if err != nil {
		return nil, err
	}
	return &Source{Table: table, Content: r.Content, Basis: game.Computed, Method: loopy.Method, Mixed: true}, nil
}

// countLoopy adds up the values of the parts by Smith's rule.
func (p *Planner) countLoopy(pool Pool, c tally.Counter) (Tally, error) {
	if p.game.Misere && c.Parts > 1 {
		return Tally{}, errors.New("no rule adds up the parts of a loopy game under misère play, " +
			"so such sums can only be solved one at a time")
	}
	content := pool.content(c.Parts)
	source, err := p.Answer(Request{Purpose: pool.purpose(), Box: pool.Box, Content: content})
	if err != nil {
		return Tally{}, err
	}
	values := newValueNumbers()
	counts, err := p.countValues(source, pool, content, values)
	if err != nil {
		return Tally{}, err
	}
	sums, err := c.CountIn(values.plus, counts)
	if err != nil {
		return Tally{}, err
	}
	having := func(outcome game.Outcome) func(int) bool {
		return func(class int) bool {
			return game.OutcomeOf(game.Toward(pool.Value, values.all[class].Entry)) == outcome
		}
	}
	return Tally{
		Sums:      sums.Total(func(int) bool { return true }),
		Losing:    sums.Total(having(game.Loss)),
		Drawn:     sums.Total(having(game.Draw)),
		Undecided: sums.Total(having(game.Unsettled)),
		Basis:     source.Basis,
		Method:    source.Method,
	}, nil
}

func (p *Planner) countValues(
	source *Source, pool Pool, content game.Content, values *valueNumbers,
) (counts tally.Counts, err error) {
	if pool.Box.Volume() > math.MaxUint32 { // which only a period or a theorem has
		histogram, err := p.histogram(source, pool, content)
		for entry := 0; entry < len(histogram) && err == nil; entry++ {
			err = counts.Add(p.meter, int64(values.number(loopy.Value{Entry: int64(entry)})), histogram[entry])
		}
		return counts, err
	}
	var fault error
	err = source.Each(pool.Box, content, func(position game.Position, entry int64) bool {
		value := loopy.Value{Entry: entry}
		var kept bool
		kept, fault = pool.keeps(position)
		if kept && fault == nil && game.IsInfinite(entry) && pool.Value == 0 {
			value.Finite, fault = source.Finite(position)
		}
		if kept && fault == nil {
			fault = counts.Add(p.meter, int64(values.number(value)), 1)
		}
		return fault == nil
	})
	return counts, errors.Join(err, fault)
}

// valueNumbers makes generalized values a tally.Monoid.
type valueNumbers struct {
	all     []loopy.Value
	numbers map[valueKey]int
}

type valueKey struct {
	entry  int64
	finite string
}

func newValueNumbers() *valueNumbers {
	return &valueNumbers{all: []loopy.Value{{}}, numbers: map[valueKey]int{{}: 0}}
}

func (v *valueNumbers) number(value loopy.Value) int {
	key := valueKey{entry: value.Entry}
	if len(value.Finite) > 0 {
		key.finite = fmt.Sprint(value.Finite)
	}
	number, ok := v.numbers[key]
	if !ok {
		number = len(v.all)
		v.numbers[key] = number
		v.all = append(v.all, value)
	}
	return number
}

func (v *valueNumbers) plus(a, b int) int { return v.number(v.all[a].Plus(v.all[b])) }

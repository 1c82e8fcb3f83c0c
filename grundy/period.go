package grundy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/discover"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/plan"
	"github.com/sprague/sprague/grundy/internal/prove"
	"github.com/sprague/sprague/grundy/internal/repeat"
)

// A Period says that g(n+Length) = g(n) + Saltus for all n from Preperiod on,
// with the least Length and then the least Preperiod, counted from heap 0.
type Period struct {
	// Length is 0 if no period was found; then only Table and CheckedTo are set.
	Length, Preperiod, Saltus int64
	// Basis is Proved or Observed.
	Basis Basis
	// Theorem says what proves the period, or is empty.
	Theorem string
	// Table holds the entries that were computed, up to CheckedTo.
	Table     *Table
	CheckedTo int64
}

// FindPeriod finds the period of a table's entries along the one range
// of the box that is not fixed. It always starts at 0, and stops as soon as it
// has a proof. Without one, it reports a period only if it holds over the last
// three quarters of the table, and they are at least 4 periods and 24 entries.
func FindPeriod(ctx context.Context, g *Game, box Box, content Content, opt Options) (Period, error) {
	c, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Period{}, err
	}
	defer c.finish()
	if err := content.validate(); err != nil {
		return Period{}, err
	}
	axis := 0
	if len(box) > 1 {
		free := box.Free()
		if len(free) != 1 {
			return Period{}, fmt.Errorf("a period runs along one coordinate: fix all the others of %v", box)
		}
		axis = free[0]
	}
	box[axis].Min = 0
	var found Period
	err = c.checkpointed(func() error {
		source, err := c.prove(box, content)
		if err != nil {
			return err
		}
		found, err = c.period(box, axis, content, source)
		if err == nil && found.Basis == Observed {
			err = c.proveObserved(&found, axis)
		}
		return err
	})
	return found, err
}

// prove asks the planner for a proof. The source is nil if no theorem applies.
func (c *computation) prove(box Box, content Content) (*plan.Source, error) {
	source, err := c.planner.Answer(plan.Request{
		Purpose: plan.Proving,
		Box:     c.game.whole(box),
		Content: game.Content(content),
		Effort:  c.opt.Effort,
	})
	if errors.Is(err, meter.ErrUnfit) {
		return nil, nil
	}
	return source, err
}

// period is the one that prove has found, or else the one that a table shows.
func (c *computation) period(box Box, axis int, content Content, proof *plan.Source) (Period, error) {
	if proof == nil || len(c.game.Coordinates) > 1 && proof.Period == nil {
		t, err := c.survey(box, content, nil)
		if err != nil {
			return Period{}, err
		}
		return c.observePeriod(t, axis)
	}
	t := newTable(c.game, box.shortened(proof.CheckedTo), content, proof)
	if proof.Period == nil {
		return c.observePeriod(t, axis)
	}
	return Period{
		Length:    proof.Period.Length,
		Preperiod: proof.Period.Preperiod,
		Saltus:    proof.Period.Saltus,
		Basis:     Proved,
		Theorem:   proof.Period.Reason,
		Table:     t,
		CheckedTo: proof.CheckedTo,
	}, nil
}

// proveObserved puts a period to the prover, if it is short enough.
func (c *computation) proveObserved(p *Period, axis int) error {
	const mostTerms = 1 << 14
	if p.Preperiod+p.Length > mostTerms || c.rules.Whole == nil {
		return nil
	}
	period := prove.Period{Length: p.Length, Saltus: p.Saltus}
	whole := p.Table.whole
	line := discover.Line{Through: whole.Start(), Axis: whole.Axes[axis], Content: game.Content(p.Table.Content)}
	position := whole.Start()
	for position[line.Axis] = 0; position[line.Axis] < p.Preperiod+p.Length; position[line.Axis]++ {
		entry, err := p.Table.entries.At(position)
		if err != nil {
			return err
		}
		if p.Table.Content == Outcomes {
			entry = min(entry, 1)
		}
		period.Terms = append(period.Terms, entry)
	}
	proved, err := c.planner.ProvePeriod(period, line, c.effort())
	if proved != nil {
		p.Basis = Proved
		p.Theorem = proved.Reason
	}
	return err
}

func (c *computation) observePeriod(t *Table, axis int) (Period, error) {
	if t.Mixed {
		return c.observeLoopyPeriod(t, axis)
	}
	return c.observeEntries(t, axis)
}

// observeLoopyPeriod numbers what is no number above all values, and reads only as far as the entries are known.
func (c *computation) observeLoopyPeriod(t *Table, axis int) (Period, error) {
	const firstOther = 1 << 30
	known := *t
	known.Box = slices.Clone(t.Box)
	var entries []int64
	others := map[string]int64{}
	var fault error
	err := t.Each(func(p Position, entry int64) bool {
		if entry < Outside {
			var value Value
			value, fault = t.ValueAt(p)
			if value.Undecided || t.Content == Values && value.Infinite == nil || t.Content == Remoteness && !value.Drawn {
				known.Box[axis].Max = max(p[axis]-1, 0)
				return false
			}
			name := value.Symbol()
			if others[name] == 0 {
				others[name] = firstOther + int64(len(others))
			}
			entry = others[name]
		}
		for int64(len(entries)) < p[axis] {
			entries = append(entries, Outside)
		}
		entries = append(entries, entry)
		return fault == nil
	})
	if err := cmp.Or(err, fault); err != nil {
		return Period{}, err
	}
	numbered := newTable(c.game, known.Box, Values, &plan.Source{})
	numbered.entries.At = func(p game.Position) (int64, error) {
		if heap := p[t.whole.Axes[axis]]; heap < int64(len(entries)) {
			return entries[heap], nil
		}
		return Outside, nil
	}
	found, err := c.observeEntries(numbered, axis)
	found.Table = &known
	return found, err
}

func (c *computation) observeEntries(t *Table, axis int) (Period, error) {
	terms, err := t.entries.Terms(c.meter, t.whole, t.whole.Axes[axis], game.Content(t.Content))
	if err != nil {
		return Period{}, err
	}
	defer terms.Release(c.meter)
	if err := c.meter.Fits(float64(terms.Len() * terms.Width())); err != nil { // for their differences
		return Period{}, err
	}
	found := Period{Table: t, CheckedTo: t.Box[axis].Max}
	seen, ok := observe(terms)
	if anyInGame := terms.Largest() > 0; ok && anyInGame {
		found.Length = int64(seen.Period)
		found.Preperiod = int64(seen.Start)
		found.Saltus = seen.Saltus
		found.Basis = Observed
	}
	return found, nil
}

func observe(terms *cells.Array) (repeat.Arithmetic, bool) {
	switch terms.Width() {
	case 1:
		return repeat.Observe(terms.U8)
	case 2:
		return repeat.Observe(terms.U16)
	}
	return repeat.Observe(terms.U32)
}

package grundy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/repeat"
	"github.com/sprague/sprague/grundy/shape"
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
	e, box, err := start(ctx, g, box, opt)
	if err != nil {
		return Period{}, err
	}
	defer e.finish()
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
	err = e.checkpointed(func() (err error) {
		found, err = e.period(box, axis, content)
		return err
	})
	return found, err
}

func (e *evaluator) period(box Box, axis int, content Content) (found Period, err error) {
	err = meter.ErrUnfit
	if len(box) == 1 && content != Remoteness && !e.game.hasFirst() {
		found, err = e.prove(box[0], content, e.opt.Effort)
	}
	if errors.Is(err, meter.ErrUnfit) {
		found.Table, err = e.survey(box, content, nil)
	}
	if err != nil {
		return Period{}, err
	}
	if found.CheckedTo = found.Table.Box[axis].Max; found.Length > 0 {
		return found, nil
	}
	terms, err := e.terms(found.Table, axis)
	if err != nil {
		return Period{}, err
	}
	defer terms.Release(e.meter)
	if a, ok := observe(terms); ok && terms.Largest() > 0 {
		found.Length, found.Preperiod, found.Saltus, found.Basis = int64(a.Period), int64(a.Start), a.Saltus, Observed
	}
	return found, nil
}

// terms copies a table along its axis, with 1 added so that 0 can stand for a
// position outside the game.
func (e *evaluator) terms(t *Table, axis int) (*cells.Array, error) {
	terms := &cells.Array{}
	err := terms.Resize(e.meter, int(min(t.Box[axis].Max, 1<<61))+1)
	if err != nil {
		return nil, err
	}
	failed := t.Each(func(p Position, entry int64) bool {
		err = terms.Set(e.meter, int(p[axis]), uint32(entry+1))
		return err == nil
	})
	if err = errors.Join(err, failed); err == nil {
		err = e.meter.Fits(float64(terms.Len() * terms.Width())) // for their differences
	}
	return terms, err
}

func observe(a *cells.Array) (repeat.Arithmetic, bool) {
	switch a.Width() {
	case 1:
		return repeat.Observe(a.U8)
	case 2:
		return repeat.Observe(a.U16)
	}
	return repeat.Observe(a.U32)
}

func findRepeat(a *cells.Array, window int) (shift, start int, ok bool) {
	switch a.Width() {
	case 1:
		return repeat.Find(a.U8, window)
	case 2:
		return repeat.Find(a.U16, window)
	}
	return repeat.Find(a.U32, window)
}

// A criterion is a theorem of this form: if the values repeat with period p
// from heap n₀ on, within the first parts·(n₀+p) + take heaps, they always do.
//
// For a finite subtraction set, parts is 1 and take is the largest amount: so
// many values in a row decide all that follow.
//
// For a take-and-break code (Guy and Smith), parts is the most heaps that a
// move leaves, but at least 2, take is the most that it takes, and n₀ counts
// as at least 1. Any later move leaves a heap that can lose or gain p. If
// equal heaps are forbidden, parts is 3, to leave room to step round them.
type criterion struct {
	parts, take int
	theorem     string
}

func (e *evaluator) criterion() (c criterion, ok bool) {
	switch s := e.shape.(type) {
	case shape.Amounts:
		c = criterion{1, 1, "as many values in a row as the largest amount came again"}
		if len(s) > 0 {
			c.take = int(min(s[len(s)-1], 1<<60))
		}
		return c, true
	case shape.TakeAndBreak:
		c = criterion{2, len(s.Digits) - 1, "Guy and Smith's periodicity theorem"}
		if s.Unequal || slices.Max(s.Digits) >= 8 {
			c.parts = 3
		}
		return c, s.Repeat == 0 && !e.game.Misere
	}
	return c, false
}

// needs is the number of heaps that prove a period.
func (c criterion) needs(period, start int) int {
	if c.parts > 1 {
		start = max(start, 1)
	}
	return c.parts*(start+period) + c.take
}

// test looks for a proof in the terms. Failing that, period and start are a
// hint of what may be proved next, or 0.
func (c criterion) test(terms *cells.Array) (period, start int, proved bool) {
	n := terms.Len()
	if n <= c.take {
		return 0, 0, false
	}
	period, start, proved = findRepeat(terms, n-(n-c.take)/c.parts)
	return period, start, proved && n >= c.needs(period, start)
}

// prove computes heaps until a theorem proves their period, the range ends or
// the effort is spent. It returns meter.ErrUnfit if no theorem applies.
func (e *evaluator) prove(r Range, content Content, effort int64) (found Period, err error) {
	if s, ok := e.shape.(shape.Interval); ok {
		return e.intervalPeriod(s, r, content)
	}
	c, ok := e.criterion()
	if !ok {
		return found, meter.ErrUnfit
	}
	end := int64(math.MaxInt64)
	if effort > 0 {
		end = e.meter.Steps() + effort
	}
	last := int(min(r.Max, 1<<61)) + 1
	e.meter.Total = 0
	for n := min(max(e.heaps.Len(), 64+4*min(c.take, 64)), last); ; {
		if found.Table == nil {
			err = e.extend(n)
		} else if err = e.meter.Within(end-e.meter.Steps(), func() error { return e.extend(n) }); effort > 0 && meter.IsLimit(err) {
			return found, nil
		}
		if err != nil {
			return found, err
		}
		found.Table = &Table{Game: e.game, Box: Box{{r.Name, 0, int64(n - 1)}}, Content: content, Basis: Computed}
		e.readHeaps(found.Table)
		period, start, proved, err := e.testPeriod(c, found.Table)
		if proved {
			found.Length, found.Preperiod, found.Basis, found.Theorem = int64(period), int64(start), Proved, c.theorem
		}
		if proved || err != nil || n == last {
			return found, err
		}
		next := n + max(n/4, min(n, 4096))
		if period > 0 && n-period-start > n/64 {
			next = min(next, max(c.needs(period, start), n+n/64+1))
		}
		n = min(next, last)
	}
}

// testPeriod applies a criterion to a table of the kernel's values.
func (e *evaluator) testPeriod(c criterion, t *Table) (period, start int, proved bool, err error) {
	n := int(t.Box[0].Max) + 1
	values := e.heaps.Prefix(n)
	if t.Content == Values || c.parts > 1 {
		if period, start, proved = c.test(&values); t.Content == Values || !proved {
			return period, start, proved, nil
		}
	}
	outcomes, err := e.terms(t, 0)
	if err != nil {
		return 0, 0, false, err
	}
	defer outcomes.Release(e.meter)
	if c.parts == 1 { // outcomes decide outcomes, as values decide values
		period, start, proved = c.test(outcomes)
		return period, start, proved, nil
	}
	// The outcomes have the values' period, so one that holds for as long as
	// that holds for ever.
	period, start, proved = findRepeat(outcomes, period)
	return period, start, proved, nil
}

func (e *evaluator) intervalPeriod(s shape.Interval, r Range, content Content) (found Period, err error) {
	found = Period{Basis: Proved, Theorem: "taking L to R gives heap n the value ⌊(n mod (L+R))/L⌋", Length: s.Least + s.Most}
	switch {
	case found.Length < 0:
		return found, &LimitError{Reason: "the period is too large for 64 bits"}
	case s.Most > 0:
	case content == Outcomes && e.game.Misere:
		found.Length, found.Preperiod = 1, 2*s.Least
	case content == Outcomes:
		found.Length, found.Preperiod = 1, s.Least
	case e.game.Misere:
		found.Saltus, found.Preperiod = 1, 2*s.Least
	default:
		found.Saltus = 1
	}
	if s.Most == 0 {
		found.Theorem = "taking L or more gives heap n the value ⌊n/L⌋"
	}
	if e.game.Misere {
		found.Theorem += ", and misère play swaps 0 and 1"
	}
	found.Table, err = e.table(Box{{r.Name, 0, min(r.Max, 255)}}, content)
	return found, err
}

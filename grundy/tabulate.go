package grundy

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy/internal/meter"
)

// Tabulate computes the table of a box.
func Tabulate(ctx context.Context, g *Game, box Box, content Content, opt Options) (*Table, error) {
	e, box, err := start(ctx, g, box, opt)
	if err != nil {
		return nil, err
	}
	defer e.finish()
	if err := content.validate(); err != nil {
		return nil, err
	}
	var t *Table
	err = e.checkpointed(func() (err error) {
		t, err = e.survey(box, content, nil)
		return err
	})
	return t, err
}

// survey makes the table of the box, or under a limited effort, of as much of
// it as that allows. It works up through smaller tables, and stops at one that
// enough, if set, accepts.
func (e *evaluator) survey(box Box, content Content, enough func(*Table) (bool, error)) (*Table, error) {
	if e.opt.Effort <= 0 {
		t, err := e.table(box, content)
		if err == nil && enough != nil {
			_, err = enough(t)
		}
		return t, err
	}
	var best *Table
	free := int64(max(len(box.Free()), 1))
	end := e.meter.Steps() + e.opt.Effort
	for span := max(8/free-2, 1); ; span += max((span+1)/free, 1) {
		part, done := slices.Clone(box), false
		for i, r := range part {
			part[i].Max = r.Min + min(span, r.Max-r.Min)
		}
		attempt := func() error {
			t, err := e.table(part, content)
			if err == nil && enough != nil {
				done, err = enough(t)
			}
			if err == nil {
				best = t
			}
			return err
		}
		var err error
		if best == nil {
			err = attempt() // the smallest table is owed, whatever it costs
		} else if err = e.meter.Within(end-e.meter.Steps(), attempt); meter.IsLimit(err) {
			return best, nil
		}
		if err != nil || done || slices.Equal(part, box) {
			return best, err
		}
	}
}

// table makes the table of an ordered box by the best means at hand.
func (e *evaluator) table(box Box, content Content) (*Table, error) {
	t := &Table{Game: e.game, Box: box, Content: content, Basis: Computed}
	err := meter.ErrUnfit
	if box[0].Min > 1<<22 && len(box) == 1 && content != Remoteness {
		err = e.byPeriod(t)
	}
	if errors.Is(err, meter.ErrUnfit) {
		err = e.byKernel(t)
	}
	if errors.Is(err, meter.ErrUnfit) {
		t = &Table{Game: e.game, Box: box, Content: content, Basis: Computed} // without what a kernel began
		err = e.bySearch(t)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// byPeriod reaches far heaps through a proved period, where there is one.
func (e *evaluator) byPeriod(t *Table) error {
	if _, ok := e.criterion(); !ok || e.game.hasFirst() {
		return meter.ErrUnfit
	}
	o, err := e.heapOracle(t.Box[0].Max, 2*e.meter.Limit())
	if err != nil {
		if meter.IsLimit(err) {
			return meter.ErrUnfit
		}
		return err
	}
	t.Basis, t.Method, t.at = o.basis, o.method, o.value
	return e.affordFormula(t)
}

// affordFormula holds a table that a theorem gives to the size of a stored one.
func (e *evaluator) affordFormula(t *Table) error {
	bytes := t.Box.volume()
	if t.Content == Outcomes {
		bytes /= 8
	}
	return cmp.Or(e.meter.Fits(bytes), e.meter.Afford(t.Box.volume()))
}

func (e *evaluator) bySearch(t *Table) error {
	volume := t.Box.volume()
	if err := e.meter.Fits(volume); err != nil {
		return err
	}
	s, widen := e.search(), e.game.widen(t.Box)
	p, corner := t.Box.corners()
	t.Method = "memoized search"
	entry, engine := s.value, &s.mex
	if t.Content == Remoteness {
		entry, engine = s.remoteness, &s.remote
	} else if err := e.lendLaterMoves(t); err != nil {
		return err
	}
	s.reserve(engine, widen(corner), volume)
	t.at = func(p Position) (int64, error) {
		e.meter.Advance()
		return entry(widen(p))
	}
	e.meter.Total = int64(volume)
	rows := e.newRows(t, engine)
	for done, ticked, more := 0, e.meter.Steps(), true; more; done, more = done+1, t.Box.next(p) {
		if count, err := rows.fill(p, widen); err != nil {
			return err
		} else if count > 0 {
			done += count - 1
		} else if _, err := t.at(p); err != nil {
			return err
		}
		if e.meter.Advance(); e.meter.Steps()-ticked > 1<<18 {
			if err := e.meter.Tick(done); err != nil {
				return err
			}
			ticked = e.meter.Steps()
		}
	}
	if s.splits && t.Content != Remoteness && e.game.Misere {
		t.Method = genusMethod
		if s.wild || s.reference {
			t.Method = "memoized search over whole sums"
		}
	}
	if memo := &engine.memo; !s.splits && !e.game.Unordered && memo.Index(widen(corner)) >= 0 {
		t.at = func(p Position) (int64, error) { return int64(memo.Cells.At(memo.Index(widen(p)))) - valued, nil }
		t.read = func(p Position, entries []int64) {
			step := 1
			for _, size := range memo.Size[e.game.coordinate(t.Box[len(p)-1].Name)+1:] {
				step *= int(size)
			}
			memo.Cells.Read(entries, memo.Index(widen(p)), step, valued)
		}
	}
	return nil
}

// lendLaterMoves lets a kernel value the positions after a first move, which
// leaves the engine only the openings.
func (e *evaluator) lendLaterMoves(t *Table) error {
	if !e.game.hasFirst() || len(e.game.Coordinates) != e.game.Heaps()+1 {
		return nil
	}
	later := &Table{Game: e.game, Box: slices.Clone(t.Box[:e.game.Heaps()])}
	for i := range later.Box {
		later.Box[i].Min = 0
	}
	if err := e.byShape(later); errors.Is(err, meter.ErrUnfit) {
		return nil
	} else if err != nil {
		return err
	}
	t.Method += ", after the first move " + later.Method
	e.search().mex.known = func(p Position) (uint32, bool, error) {
		if p[len(p)-1] != 0 {
			return 0, false, nil
		}
		v, err := later.At(e.game.shown(p))
		return uint32(v), err == nil && v < 1<<28, nil
	}
	return nil
}

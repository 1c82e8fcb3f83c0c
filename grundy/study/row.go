package study

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sprague/sprague/grundy"
)

// rowOf studies one member of a family.
func rowOf(ctx context.Context, m Member, opt grundy.Options) Row {
	task, err := m.Make()
	row := Row{
		Number:  m.Number,
		Labels:  task.Labels,
		Period:  grundy.Period{CheckedTo: grundy.Unknown},
		Largest: grundy.Unknown,
		At:      grundy.Unknown,
		Err:     err,
	}
	if err == nil && ctx.Err() == nil {
		row.Err = row.fill(ctx, task, opt)
	}
	return row
}

// fill does each part of the task, whether or not the others fail.
func (r *Row) fill(ctx context.Context, task Task, opt grundy.Options) error {
	return cmp.Or(r.fillPeriod(ctx, task, opt), r.fillVerdict(ctx, task, opt), r.fillAt(ctx, task, opt))
}

func (r *Row) fillPeriod(ctx context.Context, task Task, opt grundy.Options) error {
	p, err := periodOrTable(ctx, task, opt)
	if err != nil {
		return err
	}
	if err := r.summarizeTable(p); err != nil {
		return err
	}
	r.Period = p
	r.Period.Table = nil
	if repeatsExactly(p) && periodEnd(p) > p.CheckedTo {
		return r.summarizeLongPeriod(ctx, task, opt)
	}
	return nil
}

func (r *Row) fillVerdict(ctx context.Context, task Task, opt grundy.Options) error {
	if task.Check == nil {
		return nil
	}
	verdict, err := grundy.Check(ctx, task.Game, task.Check, opt)
	if err != nil {
		return err
	}
	r.Verdict = &verdict
	return nil
}

func (r *Row) fillAt(ctx context.Context, task Task, opt grundy.Options) error {
	if task.At == nil {
		return nil
	}
	value, err := valueAt(ctx, task.Game, task.At, opt)
	if err != nil {
		return fmt.Errorf("at: %w", err)
	}
	if value.Grundy == grundy.Unknown {
		if value.Infinite != nil {
			return fmt.Errorf("at: the value is no number, but %v (%s)", value.Infinite, value.Basis)
		}
		return fmt.Errorf("at: only the outcome is known, %s (%s)", value.Outcome(), value.Basis)
	}
	r.At = value.Grundy
	r.AtBasis = value.Basis
	r.AtCheckedTo = value.CheckedTo
	return nil
}

// periodOrTable gives only a table where the box has several free coordinates.
func periodOrTable(ctx context.Context, task Task, opt grundy.Options) (grundy.Period, error) {
	if len(task.Box.Free()) <= 1 {
		return grundy.FindPeriod(ctx, task.Game, task.Box, task.Content, opt)
	}
	t, err := grundy.Tabulate(ctx, task.Game, task.Box, task.Content, opt)
	if err != nil {
		return grundy.Period{}, err
	}
	return grundy.Period{Table: t, CheckedTo: reach(t.Box)}, nil
}

// repeatsExactly reports whether there is a period, and it has no saltus.
func repeatsExactly(p grundy.Period) bool { return p.Length > 0 && p.Saltus == 0 }

// periodEnd is the last heap of the first period.
func periodEnd(p grundy.Period) int64 { return p.Preperiod + p.Length - 1 }

// summarizeTable sets Largest and Density from the entries that were computed.
func (r *Row) summarizeTable(p grundy.Period) error {
	t := p.Table
	axis := 0
	free := t.Box.Free()
	if len(free) > 0 {
		axis = free[0]
	}
	onePeriod := repeatsExactly(p) && periodEnd(p) <= p.CheckedTo
	end := periodEnd(p)
	var counted, losing float64
	var undecided error
	err := t.Each(func(at grundy.Position, entry int64) bool {
		if t.Outcome(entry) == grundy.Undecided {
			undecided = &grundy.LimitError{Reason: fmt.Sprintf("the effort did not decide %v", at)}
			return false
		}
		if t.Content == grundy.Values {
			r.Largest = max(r.Largest, entry)
		}
		if onePeriod && at[axis] < p.Preperiod {
			return true
		}
		counted++
		if t.Loses(entry) {
			losing++
		}
		return !onePeriod || at[axis] < end
	})
	r.Density = losing / max(counted, 1)
	return cmp.Or(err, undecided)
}

// summarizeLongPeriod sets Largest and Density for a period that is longer than
// the table. Only the theorem on taking an interval proves one, and there the
// largest value is the last of the period.
func (r *Row) summarizeLongPeriod(ctx context.Context, task Task, opt grundy.Options) error {
	end := periodEnd(r.Period)
	onePeriod := grundy.Box{{Name: task.Box[0].Name, Min: r.Period.Preperiod, Max: end}}
	tally, err := grundy.Count(ctx, task.Game, onePeriod, grundy.Sums{}, opt)
	if err != nil {
		return err
	}
	r.Density = float64(tally.Losing.Int64()) / float64(r.Period.Length)
	if task.Content != grundy.Values {
		return nil
	}
	last, err := valueAt(ctx, task.Game, task.Game.Position(end), opt)
	if err != nil {
		return err
	}
	r.Largest = max(r.Largest, last.Grundy)
	return nil
}

// valueAt solves one position.
func valueAt(ctx context.Context, g *grundy.Game, p grundy.Position, opt grundy.Options) (grundy.Value, error) {
	solution, err := grundy.NewSolver(opt).Solve(ctx, []grundy.Part{{Game: g, Position: p}}, grundy.Question{})
	if err != nil {
		return grundy.Value{}, err
	}
	return solution.Value, nil
}

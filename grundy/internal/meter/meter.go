// Package meter keeps a computation within its steps, its memory and its
// context, and reports its progress.
//
// A step is a few nanoseconds of work. Steps are counted, never timed, so that
// a limit is reached at the same place on every machine.
package meter

import (
	"context"
	"fmt"
	"math"
)

const (
	// pollEvery is the number of steps between two looks at the limits and the
	// context: seldom enough to cost nothing, and too short a time to notice.
	pollEvery = 1 << 14
	// mostAfforded cuts an estimate, so that the count of steps does not overflow.
	mostAfforded = 1e15
)

// A Meter is used by one goroutine at a time.
type Meter struct {
	Workers int
	Report  func(done, total int64) // may be nil
	Total   int64                   // what Tick counts up to
	// Final, if set, is where Tick notes how much of a table is final.
	Final *int
	// Save, if set, is called now and then by Tick and Step, to save the work.
	Save func() error

	ctx      context.Context
	memory   int64 // bytes allowed
	held     int64 // bytes accounted for
	limit    int64 // steps allowed without progress
	steps    int64 // taken so far
	advanced int64 // the count of steps at the last progress
	budget   int64 // of the innermost Within,
	end      int64 // and the count of steps at which that is spent
	nextPoll int64 // the count of steps at which Step looks at the limits again
}

// New returns a meter with the given limits, for one worker.
func New(ctx context.Context, memory, steps int64) *Meter {
	return &Meter{ctx: ctx, memory: memory, limit: steps, end: math.MaxInt64, Workers: 1}
}

// Restart points the meter at the context of a new request.
func (m *Meter) Restart(ctx context.Context) {
	m.ctx = ctx
	m.nextPoll = 0
	m.Advance()
}

// Limit is the number of steps allowed without progress.
func (m *Meter) Limit() int64 { return m.limit }

// Steps is the number of steps taken so far.
func (m *Meter) Steps() int64 { return m.steps }

// Step counts work. Once it has failed, it fails until the cause is gone.
func (m *Meter) Step(n int64) error {
	m.steps += n
	if m.steps < m.nextPoll {
		return nil
	}
	return m.poll()
}

func (m *Meter) poll() error {
	switch {
	case m.ctx.Err() != nil:
		return m.ctx.Err()
	case m.steps > m.end:
		return m.overBudget()
	case m.steps-m.advanced > m.limit:
		reason := fmt.Sprintf("%d steps went by without progress; play may never end", m.limit)
		return &LimitError{Limit: Steps, Reason: reason}
	}
	if m.Save != nil {
		if err := m.Save(); err != nil {
			return err
		}
	}
	m.nextPoll = min(m.steps+pollEvery, m.end)
	return nil
}

// Advance notes progress, which renews the allowance of steps.
func (m *Meter) Advance() { m.advanced = m.steps }

// Afford counts, before it is done, work whose size is known.
func (m *Meter) Afford(steps float64) error {
	steps = min(steps, mostAfforded)
	if steps > float64(m.end-m.steps) {
		return m.overBudget()
	}
	m.steps += int64(steps)
	m.Advance()
	return nil
}

func (m *Meter) overBudget() error {
	return &LimitError{Limit: Steps, Reason: fmt.Sprintf("this takes more than %d steps", m.budget)}
}

// Within runs f, whose steps fail once there are more than budget of them.
func (m *Meter) Within(budget int64, f func() error) error {
	outerBudget, outerEnd := m.budget, m.end
	if budget < m.end-m.steps {
		m.budget = budget
		m.end = m.steps + budget
		m.nextPoll = 0
	}
	err := f()
	m.budget, m.end = outerBudget, outerEnd
	m.Advance()
	return err
}

// Tick reports that the first done entries are final, and says whether to stop.
func (m *Meter) Tick(done int) error {
	m.Advance()
	if m.Report != nil {
		m.Report(int64(done), m.Total)
	}
	if m.Final != nil {
		*m.Final = max(*m.Final, done)
	}
	if err := m.ctx.Err(); err != nil {
		return err
	}
	if m.Save == nil {
		return nil
	}
	return m.Save()
}

// TickAndFit is Tick and then Fits, for work whose space grows as it goes.
func (m *Meter) TickAndFit(done int, bytes float64) error {
	if err := m.Tick(done); err != nil {
		return err
	}
	return m.Fits(bytes)
}

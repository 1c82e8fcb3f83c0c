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
	// It is two months of work, so a higher limit is no help beyond it.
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
	// MachineMemory, if set, gives the bytes beyond which a higher limit is no help.
	MachineMemory func() int64

	ctx      context.Context
	memory   int64 // bytes allowed
	held     int64 // bytes accounted for
	limit    int64 // steps allowed without progress
	steps    int64 // taken so far
	advanced int64 // the count of steps at the last progress
	prepaid  int64 // what is left of the latest Afford
	budget   int64 // of the innermost Within,
	end      int64 // and the count of steps at which that is spent
	nextPoll int64 // the count of steps at which Step looks at the limits again
	// abandoned is why the rest of the innermost Within is not worth doing.
	abandoned  error
	projection *projection // set during WithinProjected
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

// Left is the number of steps before the innermost Within fails.
func (m *Meter) Left() int64 { return m.end - m.steps }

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
	case m.abandoned != nil:
		return m.abandoned
	case m.steps > m.end:
		return m.overBudget()
	case m.steps-m.advanced > m.limit:
		reason := fmt.Sprintf("%d steps went by without finishing a position", m.limit)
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

// Cancelled is the error of the context, if it has one.
func (m *Meter) Cancelled() error { return m.ctx.Err() }

// Advance notes progress, which renews the allowance of steps.
func (m *Meter) Advance() { m.advanced = m.steps }

// Afford counts, before it is done, work whose size is known.
func (m *Meter) Afford(steps float64) error {
	if err := m.Allows(steps); err != nil {
		return err
	}
	m.prepaid = int64(min(steps, mostAfforded))
	m.steps += m.prepaid
	m.Advance()
	return nil
}

// Work counts the real work of a kernel whose cost depends on the values that it
// finds. Only what goes beyond the latest Afford is charged again.
func (m *Meter) Work(steps int64) error {
	covered := min(steps, m.prepaid)
	m.prepaid -= covered
	m.Advance() // a kernel always comes to an end
	return m.Step(steps - covered)
}

// Allows is Afford without the counting, for work that counts its own steps.
func (m *Meter) Allows(steps float64) error {
	switch {
	case steps > max(mostAfforded, float64(m.limit)):
		return &LimitError{Reason: fmt.Sprintf("this takes %.2g steps or more, which is months of work", steps)}
	case min(steps, mostAfforded) > float64(m.Left()):
		return m.overBudget()
	}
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
	m.abandoned = nil
	m.Advance()
	return err
}

// Abandon makes every further Step of the innermost Within fail with err.
func (m *Meter) Abandon(err error) {
	m.abandoned = err
	m.nextPoll = 0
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
	if m.projection != nil && m.projection.exceeds(m, done) {
		return m.overBudget()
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

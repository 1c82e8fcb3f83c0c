// Package meter keeps a computation within its steps, its memory and its
// context, and reports its progress.
//
// A step is a few nanoseconds of work. Steps are counted, never timed, so that
// a limit is reached at the same place on every machine.
package meter

import (
	"context"
	"errors"
	"fmt"
	"math"
)

// The limits that a caller can raise.
const (
	Steps  = "steps"
	Memory = "memory"
)

// LimitError says that a computation would go beyond a limit.
type LimitError struct {
	// Limit is "steps" or "memory" if raising that option would help.
	Limit string
	// Reason says what was asked, and what the limit is.
	Reason string
}

func (e *LimitError) Error() string { return "beyond a limit: " + e.Reason }

// IsLimit reports whether err is or wraps a [LimitError].
func IsLimit(err error) bool {
	_, ok := errors.AsType[*LimitError](err)
	return ok
}

// ErrUnfit is a kernel's answer to moves that turn out not to suit it.
var ErrUnfit = errors.New("the kernel does not fit these moves")

const pollEvery = 1 << 14

// A Meter is used by one goroutine at a time.
type Meter struct {
	Workers int
	Report  func(done, total int64) // may be nil
	Total   int64                   // what Tick counts up to
	// Final, if set, is where Tick notes how much of a table is final.
	Final *int
	// Save, if set, is called now and then by Tick and Step, to save the work.
	Save func() error

	ctx             context.Context
	memory, held    int64
	limit           int64 // steps allowed without progress
	steps, advanced int64
	budget, end     int64 // of the innermost Within
	nextPoll        int64
}

// New returns a meter with the given limits, for one worker.
func New(ctx context.Context, memory, steps int64) *Meter {
	return &Meter{ctx: ctx, memory: memory, limit: steps, end: math.MaxInt64, Workers: 1}
}

// Restart points the meter at the context of a new request.
func (m *Meter) Restart(ctx context.Context) {
	m.ctx, m.nextPoll = ctx, 0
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
		return &LimitError{Steps, fmt.Sprintf("%d steps went by without progress; play may never end", m.limit)}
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
	if steps = min(steps, 1e15); steps > float64(m.end-m.steps) {
		return m.overBudget()
	}
	m.steps += int64(steps)
	m.Advance()
	return nil
}

func (m *Meter) overBudget() error {
	return &LimitError{Steps, fmt.Sprintf("this takes more than %d steps", m.budget)}
}

// Within runs f, whose steps fail once there are more than budget of them.
func (m *Meter) Within(budget int64, f func() error) error {
	outerBudget, outerEnd := m.budget, m.end
	if budget < m.end-m.steps {
		m.budget, m.end, m.nextPoll = budget, m.steps+budget, 0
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
	if err := m.ctx.Err(); err != nil || m.Save == nil {
		return err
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

// Fits checks that working space of this size may be allocated.
func (m *Meter) Fits(bytes float64) error {
	if need := float64(m.held) + bytes; need > float64(m.memory) {
		return &LimitError{Memory, fmt.Sprintf("this needs %s of memory or more, and %s is allowed", size(need), size(float64(m.memory)))}
	}
	return nil
}

// Hold accounts for memory that stays allocated, or frees it if negative.
func (m *Meter) Hold(bytes int64) error {
	if bytes > 0 {
		if err := m.Fits(float64(bytes)); err != nil {
			return err
		}
	}
	m.held += bytes
	return nil
}

// Held is the memory accounted for so far.
func (m *Meter) Held() int64 { return m.held }

func size(bytes float64) string {
	for _, unit := range []string{"B", "kB", "MB", "GB", "TB", "PB"} {
		if bytes < 999.5 {
			return fmt.Sprintf("%.3g %s", bytes, unit)
		}
		bytes /= 1000
	}
	return fmt.Sprintf("%.3g EB", bytes)
}

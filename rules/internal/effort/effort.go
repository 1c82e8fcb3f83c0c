// Package effort counts the steps and the memory of evaluating a rule, and
// keeps the evaluation's first fault.
//
// Evaluators do not return an error from each operation. The first fault is
// kept in the [Meter], the operation gives 0, and every loop asks the meter
// whether to go on.
package effort

import (
	"errors"
	"fmt"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Limits on evaluating a rule; docs/limits.md lists them.
const (
	maxDepth = 1_500_000 // levels of expression in all calls under way
	// MaxMembers is the most members of a set that has to be listed.
	MaxMembers = 1 << 26
	// MaxRemembered is the most results that recursive functions may keep.
	MaxRemembered = 1 << 22
	// unmeteredSteps bounds an evaluation that no computation is metering.
	unmeteredSteps = 500_000_000
)

const (
	// reportEvery is the steps between reports: rare enough to cost nothing,
	// and often enough for Ctrl-C to act at once.
	reportEvery = 1 << 12
	// LongList is the length above which a list is worth reporting as memory.
	LongList = 1 << 14
	// growingMemberBytes allows for the copies of a list as it grows.
	growingMemberBytes = 3 * NumberBytes
	// NumberBytes is the size of a member of a list.
	NumberBytes = 8
	// A remembered result is an entry of a large map.
	resultSteps = 100
	resultBytes = 240
	// The stack that a call needs, in the frames of an operator.
	levelsPerCall   = 3
	numbersPerLevel = 8
)

// An Account leads to the computation that a game is working for.
type Account struct {
	// Spend is the function that [grundy.Game.Meter] was given, or nil.
	Spend func(steps, bytes int64) error
}

// A Meter watches one evaluation at a time.
type Meter struct {
	// Steps is the work of this evaluation. Code that cannot loop adds to it
	// directly; a loop calls Step.
	Steps    int64
	reportAt int64
	// Err is the first fault of this evaluation.
	Err error

	budget  int64 // the value of Steps at which the evaluation must end
	held    int64 // bytes reported to the account
	account *Account
	source  *syntax.Source
	where   func() string
}

// NewMeter makes a meter for the rule in source. The text that where gives is
// added to each fault, to name the position.
func NewMeter(source *syntax.Source, account *Account, where func() string) Meter {
	return Meter{source: source, account: account, where: where}
}

// Reset starts an evaluation.
func (m *Meter) Reset() {
	m.Err = nil
	m.Steps = 0
	m.reportAt = reportEvery
	m.budget = unmeteredSteps
}

// End finishes an evaluation, and returns its fault.
func (m *Meter) End() error {
	if m.unreported() > 0 && m.account.Spend != nil {
		m.Stop(m.account.Spend(m.unreported(), 0))
	}
	return m.Err
}

func (m *Meter) unreported() int64 { return m.Steps - (m.reportAt - reportEvery) }

// Step counts work, and reports whether the evaluation may go on.
func (m *Meter) Step(n int64) bool {
	m.Steps += n
	if m.Steps >= m.reportAt {
		m.report()
	}
	return m.Err == nil
}

func (m *Meter) report() {
	metered := m.account.Spend != nil
	if metered {
		m.Stop(m.account.Spend(m.unreported(), 0))
	}
	m.reportAt = m.Steps + reportEvery
	probing := m.budget != unmeteredSteps
	if m.Steps > m.budget && (probing || !metered) {
		reason := fmt.Sprintf("%s: one evaluation takes more than %d steps", m.source.Name, m.budget)
		m.Stop(tooFar{&grundy.LimitError{Reason: reason}})
	}
}

// Hold accounts for memory that the evaluator keeps.
func (m *Meter) Hold(bytes int64) {
	if m.account.Spend == nil {
		return
	}
	if err := m.account.Spend(0, bytes); err != nil {
		m.Stop(err)
		return
	}
	m.held += bytes
}

// Release gives back all the memory that is held.
func (m *Meter) Release() { m.Hold(-m.held) }

// Room reports whether a list of so many numbers may be made.
func (m *Meter) Room(at syntax.Pos, members int) bool {
	if members > MaxMembers {
		m.Beyond(at, "a set has more than %d members", MaxMembers)
	} else if members > LongList {
		before := m.held
		m.Hold(growingMemberBytes * int64(members))
		m.Hold(before - m.held)
	}
	return m.Err == nil
}

// CheckDepth refuses a call that would reach so many levels of expression.
func (m *Meter) CheckDepth(function *syntax.Name, levels int) {
	if levels > maxDepth {
		m.tooDeep(function)
	}
}

func (m *Meter) tooDeep(function *syntax.Name) {
	m.Beyond(function.Pos, "the calls of %s nest too deep; does its recursion end?", function.Text)
}

// CallLevels is how many levels of expression a call nests like, if its body is
// so high and it saves so many numbers of an outer call.
func CallLevels(height, saved int) int { return height + levelsPerCall + saved/numbersPerLevel }

// Remember accounts for one more result of a function, beside those that are
// kept, and reports whether it may be kept too.
func (m *Meter) Remember(function *syntax.Name, kept, keyBytes, members int) bool {
	if kept >= MaxRemembered {
		m.Beyond(function.Pos, "%s has more than %d results to remember", function.Text, MaxRemembered)
	}
	if !m.Step(resultSteps) {
		return false
	}
	m.Hold(int64(resultBytes + keyBytes + NumberBytes*members))
	return true
}

// Stop makes err the fault, unless there is one already.
func (m *Meter) Stop(err error) {
	if m.Err == nil {
		m.Err = err
	}
}

// Fail records a fault in the rule. It returns 0, to stand for the result.
func (m *Meter) Fail(at syntax.Pos, format string, args ...any) int64 {
	if m.Err == nil {
		m.Err = m.source.Errorf(at, "%s%s", fmt.Sprintf(format, args...), m.where())
	}
	return 0
}

// tooFar marks a fault that looking ahead may cause in a sound rule.
type tooFar struct{ error }

func (e tooFar) Unwrap() error { return e.error }

// FailFar is Fail for a fault that looking ahead may cause in a sound rule.
func (m *Meter) FailFar(at syntax.Pos, message string) {
	if m.Err == nil {
		m.Fail(at, "%s", message)
		m.Err = tooFar{m.Err}
	}
}

// overflow marks the fault of a number that is too large.
type overflow struct{ error }

func (e overflow) Unwrap() error { return e.error }

// Overflow is Fail for a number that is too large.
func (m *Meter) Overflow(at syntax.Pos) int64 {
	if m.Err == nil {
		m.FailFar(at, "overflow: the result is too large for 64 bits")
		m.Err = overflow{m.Err}
	}
	return 0
}

// RetractOverflow takes back the fault if it is an overflow, and reports whether it was.
func (m *Meter) RetractOverflow() bool {
	_, is := errors.AsType[overflow](m.Err)
	if is {
		m.Err = nil
	}
	return is
}

// Beyond is Fail for one of the fixed limits.
func (m *Meter) Beyond(at syntax.Pos, format string, args ...any) int64 {
	if m.Err == nil {
		m.Fail(at, format, args...)
		m.Err = tooFar{&grundy.LimitError{Reason: m.Err.Error()}}
	}
	return 0
}

// Probe runs f for a bounded number of steps, and reports whether it finished.
// Running out of steps, bits or depth is then no fault.
func (m *Meter) Probe(steps int64, f func()) bool {
	if m.Err != nil {
		return false
	}
	outer := m.budget
	m.budget = m.Steps + steps
	f()
	m.budget = outer
	if _, ok := errors.AsType[tooFar](m.Err); ok {
		m.Err = nil
		return false
	}
	return m.Err == nil
}

// Try is Probe for numbers that the rule may never meet, so no fault in the rule counts.
func (m *Meter) Try(steps int64, f func()) bool {
	if m.Err != nil {
		return false
	}
	finished := m.Probe(steps, f)
	if _, ok := errors.AsType[*syntax.Error](m.Err); ok {
		m.Err = nil
	}
	return finished
}

// GiveUp ends the probe that is under way as unfinished.
func (m *Meter) GiveUp() { m.Stop(tooFar{errors.New("the probe was given up")}) }

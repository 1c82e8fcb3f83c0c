package compile

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// Limits on evaluating a rule; docs/limits.md lists them.
const (
	maxDepth    = 1_500_000 // levels of expression in all calls under way
	maxMembers  = 1 << 26   // of a set that has to be listed
	maxRemember = 1 << 22   // results of recursive functions
	maxBits     = 1 << 20   // of a number in a claim
	// looseSteps bounds an evaluation that no computation is metering.
	looseSteps = 500_000_000
)

// A machine evaluates the closures of one game, one evaluation at a time.
type machine struct {
	*Game
	// vars holds the coordinates, then constants, parameters and variables.
	vars   []int64
	stack  []int64
	caches []cache
	// epoch changes with the position; what is cached for ever has epoch 1.
	epoch, epochs uint64
	memos         []map[memoKey]cache
	remembered    int
	held          int64 // bytes reported to the meter
	depth         int
	placed        bool // whether the coordinates mean anything

	steps, pollAt, budget int64
	err                   error

	exact bool // whether numbers may outgrow 64 bits
	bigs  []*big.Int
	boxes map[string]int64

	emitter
	row     rowEmitter
	bulk    *bulk // made when first needed
	listing *collector
	ends    ends
}

type cache struct {
	epoch  uint64
	number int64
	set    set
}

type memoKey struct {
	a, b int64
	rest string
}

func (g *Game) newMachine(exact bool) *machine {
	return &machine{Game: g, vars: append([]int64(nil), g.slots...), caches: make([]cache, g.caches), epochs: 1, exact: exact}
}

// begin starts an evaluation at p, or at no position if p is nil.
func (m *machine) begin(p []int64) {
	copy(m.vars, p)
	m.epochs++
	m.epoch, m.placed, m.err = m.epochs, p != nil, nil
	m.steps, m.pollAt, m.budget = 0, 0x1000, looseSteps
	if m.remembered > maxRemember/2 || len(m.bigs) > 1<<16 {
		m.forget()
	}
}

func (m *machine) forget() {
	clear(m.caches)
	m.memos, m.remembered, m.bigs, m.boxes = nil, 0, nil, nil
	m.hold(-m.held)
}

// end finishes an evaluation, and returns its fault.
func (m *machine) end() error {
	if m.steps > m.pollAt-0x1000 && m.spend != nil {
		m.stop(m.spend(m.steps-(m.pollAt-0x1000), 0))
	}
	return m.err
}

// step counts work, and reports whether the evaluation may go on.
func (m *machine) step(n int64) bool {
	if m.steps += n; m.steps >= m.pollAt {
		m.poll()
	}
	return m.err == nil
}

func (m *machine) poll() {
	if m.spend != nil {
		m.stop(m.spend(m.steps-(m.pollAt-0x1000), 0))
	}
	if m.pollAt = m.steps + 0x1000; m.steps > m.budget && (m.spend == nil || m.budget != looseSteps) {
		m.stop(errBudget{&grundy.LimitError{Reason: fmt.Sprintf("%s: one evaluation takes more than %d steps", m.src.Name, m.budget)}})
	}
}

// hold accounts for memory that the machine keeps.
func (m *machine) hold(bytes int64) {
	if m.spend != nil {
		err := m.spend(0, bytes)
		if m.stop(err); err == nil {
			m.held += bytes
		}
	}
}

// room checks that a list of so many numbers may be made.
func (m *machine) room(at syntax.Pos, members int) bool {
	if members > maxMembers {
		m.beyond(at, "a set has more than %d members", maxMembers)
	} else if members > 1<<14 {
		before := m.held
		m.hold(24 * int64(members)) // it is copied as it grows
		m.hold(before - m.held)
	}
	return m.err == nil
}

func (m *machine) stop(err error) {
	if m.err == nil {
		m.err = err
	}
}

// fail records a fault in the rule, naming the position at which it showed.
func (m *machine) fail(at syntax.Pos, format string, args ...any) int64 {
	if m.err == nil {
		m.err = m.src.Errorf(at, "%s%s", fmt.Sprintf(format, args...), m.where())
	}
	return 0
}

func (m *machine) where() string {
	if !m.placed {
		return ""
	}
	var words []string
	for c, coordinate := range m.coordinates {
		if coordinate.Role != grundy.First {
			words = append(words, fmt.Sprintf("%s = %v", coordinate.Name, m.unbox(m.vars[c])))
		}
	}
	return " (at " + strings.Join(words, ", ") + ")"
}

// errBudget is a fault that looking too far ahead may cause: see probe.
type errBudget struct{ error }

func (e errBudget) Unwrap() error { return e.error }

func (m *machine) overflow(at syntax.Pos) int64 {
	if m.err == nil {
		m.fail(at, "overflow: the result is too large for 64 bits")
		m.err = errBudget{m.err}
	}
	return 0
}

func (m *machine) beyond(at syntax.Pos, format string, args ...any) int64 {
	if m.err == nil {
		m.fail(at, format, args...)
		m.err = errBudget{&grundy.LimitError{Reason: m.err.Error()}}
	}
	return 0
}

// probe runs f for a bounded number of steps, and reports whether it finished.
// Running out of steps, bits or depth is then no fault.
func (m *machine) probe(steps int64, f func()) bool {
	if m.err != nil {
		return false
	}
	outer := m.budget
	m.budget = m.steps + steps
	f()
	m.budget = outer
	if _, ok := errors.AsType[errBudget](m.err); ok {
		m.err = nil
		return false
	}
	return m.err == nil
}

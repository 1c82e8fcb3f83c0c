package eval

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
)

// maxBigs is how many big integers may pile up between evaluations.
const maxBigs = 1 << 16

// A Machine runs the closures of one game, one evaluation at a time. Begin
// starts an evaluation, and End gives its fault.
type Machine struct {
	number.Arithmetic
	ir.Layout
	game *Game

	vars   []int64 // by slot
	placed bool    // whether the coordinates mean anything
	// stack holds arguments, tuples that are being tested, and the variables of outer calls.
	stack   []int64
	listing *[]int64 // the members of the set in braces that is being listed

	caches []cache
	// epoch stands for the position, and epochs is the latest that was given out.
	epoch, epochs epoch

	calls   calls
	out     output
	columns *columns // made when first needed
}

// A cache is a value that holds during one epoch.
type cache struct {
	epoch epoch
	result
}

// A result is a number or a set.
type result struct {
	number int64
	set    set.Set
}

type epoch uint64

const (
	never   epoch = 0
	forever epoch = 1
)

func (g *Game) newMachine() *Machine {
	m := &Machine{
		Layout: g.Layout,
		game:   g,
		vars:   slices.Clone(g.Slots),
		caches: make([]cache, g.program.caches),
		epochs: forever,
	}
	m.Meter = effort.NewMeter(g.Source, g.account, m.where)
	for i, value := range g.Values {
		m.vars[g.Functions[i].Slot] = value.Number
	}
	return m
}

func (m *Machine) where() string {
	if !m.placed {
		return ""
	}
	return m.game.Describe(&m.Arithmetic, m.vars)
}

// Begin starts an evaluation at p, or at no position if p is nil.
func (m *Machine) Begin(p []int64) {
	copy(m.vars, p)
	m.placed = p != nil
	m.newEpoch()
	m.Reset()
	m.Steps += evaluationSteps
	if m.calls.remembered > effort.MaxRemembered/2 || m.Bigs() > maxBigs {
		m.forget()
	}
}

func (m *Machine) newEpoch() {
	m.epochs++
	m.epoch = m.epochs
}

func (m *Machine) forget() {
	clear(m.caches)
	m.calls = calls{}
	m.DropBigs()
	m.Release()
}

func (m *Machine) isFresh(c *cache) bool { return c.epoch == forever || c.epoch == m.epoch }

// lifetime is the epoch for a value that was just worked out.
func (m *Machine) lifetime(constant bool) epoch {
	switch {
	case m.Err != nil:
		return never
	case constant:
		return forever
	}
	return m.epoch
}

// push evaluates numbers onto the stack, and returns where they start.
func (m *Machine) push(values []Number) int {
	base := len(m.stack)
	for _, value := range values {
		x := value.Of(m) // which may move the stack
		m.stack = append(m.stack, x)
	}
	return base
}

// value evaluates a node of the rule that is a number or a set.
func (m *Machine) value(n *ir.Node) ir.Value {
	if n.Type.Set {
		return ir.Value{IsSet: true, Set: m.Set(n)}
	}
	return ir.Value{Number: m.game.program.numbers[n].Of(m)}
}

// Number is the closure of a number. A node that is not the rule's own has none.
func (m *Machine) Number(n *ir.Node) (Number, bool) {
	compiled, ok := m.game.program.numbers[n]
	return compiled, ok
}

// Set evaluates a node that the rule uses as a set.
func (m *Machine) Set(n *ir.Node) set.Set { return m.game.program.sets[n](m) }

// Assign gives a variable a value.
func (m *Machine) Assign(slot int, x int64) { m.vars[slot] = x }

// Stopped reports whether a stop holds at the position, or there is a fault.
func (m *Machine) Stopped() bool {
	m.Steps += m.game.program.stopSteps
	for _, stop := range m.game.program.stops {
		if stop.Of(m) != 0 {
			return true
		}
	}
	return m.Err != nil
}

// List gives the options of one move at the position.
func (m *Machine) List(move *ir.Move, to grundy.Moves) {
	m.out.to = to
	m.out.hasty = nil
	m.game.program.moves[move.Index](m)
}

// listAll gives the options of the lines that apply at p.
func (m *Machine) listAll(p grundy.Position, to grundy.Moves) {
	m.out.to = to
	m.out.hasty = hastyOf(to)
	opening := m.IsOpening(p)
	lines := m.game.program.lines
	for i := range lines {
		// A line that has never given a move is still tried, or it would draw a warning.
		if lines[i].first != opening || m.isSatisfied() && m.game.used[i] {
			continue
		}
		m.out.moved = false
		for _, move := range lines[i].moves {
			move(m)
		}
		m.resume()
		if m.out.moved {
			m.game.used[i] = true
		}
	}
}

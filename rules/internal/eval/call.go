package eval

import (
	"encoding/binary"
	"slices"

	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/set"
)

const (
	// recallSteps is the cost of finding a remembered result.
	recallSteps = 45
	// cheapSteps is about the cost of remembering one. What took fewer is worked out
	// again, which keeps a million unrelated calls from filling the memory.
	cheapSteps = 100
)

// A function is a compiled body: a set if it has members, and else a number.
type function struct {
	*ir.Function
	number  Number
	members setFunc
	steps   int64 // for one call
}

// calls is what a machine keeps for its functions.
type calls struct {
	depth      int                 // in levels of expression
	results    []map[inputs]result // of recursive functions, by their index
	remembered int
}

// inputs is what the result of a call depends on. Two numbers need no allocation.
type inputs struct {
	first, second int64
	rest          string
}

// function compiles a body. Calls reach it through a pointer, so it need not be compiled before them.
func (c compiler) function(f *ir.Function) {
	compiled := function{Function: f, steps: callSteps + stepsFor(f.Body)}
	if f.GivesSet() {
		compiled.members = c.set(f.Body)
	} else {
		compiled.number = c.number(f.Body)
	}
	c.functions[f.Index] = compiled
}

func (c compiler) call(n *ir.Node) func(*Machine) result {
	f := &c.functions[n.Func.Index]
	args := c.allNumbers(n.Args)
	return func(m *Machine) result {
		base := m.push(args)
		value := m.call(f, base)
		m.stack = m.stack[:base]
		return value
	}
}

// call applies f to the arguments that lie on the stack from base on.
func (m *Machine) call(f *function, base int) (value result) {
	isClaim := f.Role == ir.Claim
	if isClaim && m.Unordered {
		slices.SortFunc(m.stack[base:base+m.Heaps], m.Compare)
	}
	var key inputs
	if f.Recursive {
		if m.calls.results == nil {
			m.calls.results = make([]map[inputs]result, len(m.game.Functions))
		}
		key = m.inputsOf(f, base)
		if known, ok := m.calls.results[f.Index][key]; ok {
			m.Step(recallSteps)
			return known
		}
	}
	started := m.Steps
	m.CheckDepth(f.Name, m.calls.depth+f.Height)
	if !m.Step(f.steps) {
		return result{set: set.Empty()}
	}

	// Variables have fixed slots, so a call that may be inside another one of
	// the same function keeps the outer values, as a claim keeps the position.
	saved := len(m.stack)
	outerEpoch := m.epoch
	if f.Recursive {
		m.stack = append(m.stack, f.Locals[0].In(m.vars)...)
		m.stack = append(m.stack, f.Locals[1].In(m.vars)...)
	}
	if isClaim {
		m.stack = append(m.stack, m.vars[:m.Length]...)
		copy(m.vars, m.game.start)
		m.newEpoch()
	}
	for i, slot := range f.Args {
		m.vars[slot] = m.stack[base+i]
	}

	levels := effort.CallLevels(f.Height, len(m.stack)-saved)
	deep := effort.NeedsNewStack(m.calls.depth, levels)
	m.calls.depth += levels
	switch {
	case deep:
		value = m.bodyOnNewStack(f)
	case f.members != nil:
		value.set = f.members(m)
	default:
		value.number = f.number.Of(m)
	}
	m.calls.depth -= levels

	if isClaim {
		copy(m.vars, m.stack[len(m.stack)-m.Length:])
		m.epoch = outerEpoch
	}
	if f.Recursive {
		saved += copy(f.Locals[0].In(m.vars), m.stack[saved:])
		copy(f.Locals[1].In(m.vars), m.stack[saved:])
	}
	if f.Recursive && m.Steps-started >= cheapSteps {
		m.remember(f, key, value)
	}
	return value
}

func (m *Machine) bodyOnNewStack(f *function) (value result) {
	effort.OnNewStack(func() {
		if f.members != nil {
			value.set = f.members(m)
		} else {
			value.number = f.number.Of(m)
		}
	})
	return value
}

// inputsOf names a call by its arguments, and by the position if f reads that.
func (m *Machine) inputsOf(f *function, base int) inputs {
	values := m.stack[base:]
	if f.ReadsPosition && f.Role != ir.Claim {
		values = append(values, m.vars[:m.Length]...)
	}
	if len(values) == 1 {
		return inputs{first: values[0]}
	}
	var rest []byte
	for _, x := range values[2:] {
		rest = binary.AppendVarint(rest, x)
	}
	return inputs{first: values[0], second: values[1], rest: string(rest)}
}

func (m *Machine) remember(f *function, key inputs, value result) {
	if !m.Remember(f.Name, m.calls.remembered, len(key.rest), len(value.set.List)) {
		return
	}
	if m.calls.results[f.Index] == nil {
		m.calls.results[f.Index] = map[inputs]result{}
	}
	m.calls.results[f.Index][key] = value
	m.calls.remembered++
}

package compile

import (
	encoding "encoding/binary"
	"slices"
)

// compileFunction compiles a body. Calls reach it through f, so it need not
// be compiled before them.
func (c *compiler) compileFunction(f *function) {
	f.loops[0] = len(c.slots)
	defer func() { f.loops[1] = len(c.slots) }()
	switch k := f.body.kind(); {
	case k.set && f.role != "claim":
		f.contents = c.set(f.body)
	case f == c.claims["losing"]:
		f.number = c.condition(f.body)
	default:
		f.number = c.number(f.body)
	}
}

// call compiles a call, whose result is a number or a set.
func (c *compiler) call(n *node) func(*machine) cache {
	args := c.numbers(n.args)
	return func(m *machine) cache {
		base := len(m.stack)
		for _, arg := range args {
			x := arg.get(m)
			m.stack = append(m.stack, x)
		}
		result := m.call(n.fn, base)
		m.stack = m.stack[:base]
		return result
	}
}

// call applies f to the arguments that lie on the stack from base on.
func (m *machine) call(f *function, base int) (result cache) {
	if f.role == "claim" && m.file.Unordered != nil {
		slices.SortFunc(m.stack[base:base+m.heaps], m.compare)
	}
	var key memoKey
	if f.recursive {
		if m.memos == nil {
			m.memos = make([]map[memoKey]cache, len(m.functions))
		}
		key = m.key(f, base)
		if result, ok := m.memos[f.index][key]; ok {
			m.step(8)
			return result
		}
	}
	if m.depth+f.height > maxDepth {
		m.beyond(f.def.Name.Pos, "the calls of %s nest too deep; does its recursion end?", f.def.Name.Text)
	}
	if !m.step(int64(f.height)) {
		return cache{set: emptySet()}
	}
	// Variables have fixed slots, so a call that may be inside another one of
	// the same function keeps the outer values, as a claim keeps the position.
	saved, epoch := len(m.stack), m.epoch
	if f.recursive {
		m.stack = append(m.stack, m.vars[f.from:f.to]...)
		m.stack = append(m.stack, m.vars[f.loops[0]:f.loops[1]]...)
	}
	if f.role == "claim" {
		m.stack = append(m.stack, m.vars[:len(m.start)]...)
		copy(m.vars, m.start)
		m.epochs++
		m.epoch = m.epochs
	}
	for i, slot := range f.args {
		m.vars[slot] = m.stack[base+i]
	}
	weight := f.height + 3 + (len(m.stack)-saved)/8
	if m.depth += weight; f.contents != nil {
		result.set = f.contents(m)
	} else {
		result.number = f.number.get(m)
	}
	m.depth -= weight
	if f.role == "claim" {
		copy(m.vars, m.stack[len(m.stack)-len(m.start):])
		m.epoch = epoch
	}
	if f.recursive {
		saved += copy(m.vars[f.from:f.to], m.stack[saved:])
		copy(m.vars[f.loops[0]:f.loops[1]], m.stack[saved:])
		m.remember(f, key, result)
	}
	return result
}

// key names a call by its arguments, and by the position if f sees that.
func (m *machine) key(f *function, base int) (key memoKey) {
	values := m.stack[base:]
	if f.coordinates && f.role != "claim" {
		values = append(values, m.vars[:len(m.start)]...)
	}
	if key.a = values[0]; len(values) > 1 {
		key.b = values[1]
		var rest []byte
		for _, x := range values[2:] {
			rest = encoding.AppendVarint(rest, x)
		}
		key.rest = string(rest)
	}
	return key
}

func (m *machine) remember(f *function, key memoKey, result cache) {
	if m.remembered >= maxRemember {
		m.beyond(f.def.Name.Pos, "%s has more than %d results to remember", f.def.Name.Text, maxRemember)
	}
	if !m.step(60) {
		return
	}
	if m.memos[f.index] == nil {
		m.memos[f.index] = map[memoKey]cache{}
	}
	m.memos[f.index][key] = result
	m.remembered++
	m.hold(int64(240 + len(key.rest) + 8*len(result.set.list)))
}

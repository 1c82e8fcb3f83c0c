package compile

import (
	"maps"
	"slices"
)

// A column evaluates an expression in many lanes at once, for the members of a
// for or the positions of a row. That spreads the cost of the closures.
//
// Columns do only what is easy. A lane that overflows, divides by zero or is
// otherwise in doubt is left to the ordinary closures, which know whether it
// is ever reached and what to say.
type column func(m *machine) []int64

const (
	lanes      = 256
	maxColumns = 600     // in a program
	safe       = 1 << 61 // no column has a larger number, so sums cannot wrap
)

// bulk is the part of a machine that columns use.
type bulk struct {
	along   []int64 // the members, or the coordinate axis of the positions
	axis    int
	buffers [][lanes]int64
	gcds    map[int]*gcdTable // by buffer
	doubts  [lanes]bool
	doubted bool
	// For the options that are handed on:
	members, counts [lanes]int64
	firsts, steps   [][]int64
	parts           [][][]int64
}

func (m *machine) beginBulk() *bulk {
	if m.bulk == nil {
		m.bulk = &bulk{buffers: make([][lanes]int64, m.columns), gcds: map[int]*gcdTable{}}
	} else if m.bulk.doubted {
		m.bulk.doubts, m.bulk.doubted = [lanes]bool{}, false
	}
	return m.bulk
}

func (b *bulk) buffer(index int) []int64 { return b.buffers[index][:len(b.along)] }

// doubt gives up on a lane, and returns a harmless number for it.
func (b *bulk) doubt(lane int) int64 {
	b.doubts[lane], b.doubted = true, true
	return 0
}

// checked doubts the numbers that are not safe.
func (b *bulk) checked(x []int64) {
	for i, v := range x {
		if uint64(v+safe) >= 2*safe {
			x[i] = b.doubt(i)
		}
	}
}

// repeat has x in every lane. It must be the only user of its buffer.
func (b *bulk) repeat(index int, x int64) []int64 {
	if all := &b.buffers[index]; all[0] != x {
		for i := range all {
			all[i] = x
		}
	}
	if uint64(x+safe) >= 2*safe {
		b.doubtAll()
		return b.repeat(index, 0)
	}
	return b.buffer(index)
}

func (b *bulk) doubtAll() {
	for i := range b.along {
		b.doubt(i)
	}
}

// A widener compiles expressions to columns. What it cannot sets failed.
type widener struct {
	*compiler
	row    bool           // whether the lanes differ in their position
	bound  map[int]column // the variables in which they differ
	failed bool
}

func (w *widener) varies(n *node) bool {
	d := n.depends()
	return w.row && d.coordinates || slices.ContainsFunc(d.vars, func(slot int) bool { return w.bound[slot] != nil })
}

func (w *widener) newBuffer() int {
	if w.failed = w.failed || w.columns == maxColumns; w.failed {
		return 0
	}
	w.columns++
	return w.columns - 1
}

func (w *widener) all(nodes []*node) []column {
	all := make([]column, len(nodes))
	for i, n := range nodes {
		all[i] = w.column(n)
	}
	return all
}

func (w *widener) column(n *node) column {
	out := w.newBuffer()
	switch {
	case w.failed || w.err != nil || n.kind() != kind{width: 1}:
		w.failed = true
		return nil
	case !w.varies(n):
		return w.uniform(n, out)
	case n.op == "var":
		return w.bound[n.slot]
	case n.op == "coordinate":
		return func(m *machine) []int64 {
			if n.slot == m.bulk.axis {
				return m.bulk.along
			}
			return m.bulk.repeat(out, m.vars[n.slot])
		}
	case n.op == "call":
		return w.inline(n)
	case n.op == "chain":
		all := w.relation(n.ops[0], n.args[0], n.args[1], out)
		for i, op := range n.ops[1:] {
			all = w.pair("and", all, w.relation(op, n.args[i+1], n.args[i+2], w.newBuffer()), out)
		}
		return all
	case n.op == "?":
		return choice(w.all(n.args), out)
	}
	args := w.all(n.args)
	if w.failed = w.failed || len(args) == 0; w.failed {
		return nil
	}
	result := w.pair(n.op, args[0], append(args, nil)[1], out)
	for _, arg := range args[min(2, len(args)):] { // of min, max and gcd
		result = w.pair(n.op, result, arg, w.newBuffer())
	}
	return result
}

// uniform compiles what is the same in all lanes.
func (w *widener) uniform(n *node, out int) column {
	value := w.number(n)
	if value.fn == nil {
		return func(m *machine) []int64 { return m.bulk.repeat(out, m.vars[value.slot]) }
	}
	return func(m *machine) []int64 {
		var x int64
		m.try(func() { x = value.fn(m) })
		return m.bulk.repeat(out, x)
	}
}

// try runs ordinary closures for a column. They might never have been reached,
// so they get few steps, and a fault is only a doubt.
func (m *machine) try(f func()) bool {
	earlier := m.err
	ok := m.probe(20_000, f)
	if m.err = earlier; !ok {
		m.bulk.doubtAll()
	}
	return ok
}

// inline compiles the body of a function, with columns for its arguments.
func (w *widener) inline(n *node) column {
	if w.failed = w.failed || n.fn.role != "let" || n.fn.recursive; w.failed {
		return nil
	}
	args, buffers := w.all(n.args), make([]int, len(n.args))
	outer := w.bound
	w.bound = maps.Clone(outer)
	for i := range args {
		buffers[i] = w.newBuffer()
		w.bound[n.fn.args[i]] = func(m *machine) []int64 { return m.bulk.buffer(buffers[i]) }
	}
	body := w.column(n.fn.body)
	w.bound = outer
	return func(m *machine) []int64 {
		for i, arg := range args {
			copy(m.bulk.buffer(buffers[i]), arg(m))
		}
		return body(m)
	}
}

func (w *widener) relation(op string, left, right *node, out int) column {
	x := w.column(left)
	if op != "in" && op != "not in" {
		return w.pair(op, x, w.column(right), out)
	} else if w.failed = w.failed || w.varies(right); w.failed {
		return nil
	}
	contents, want := w.set(right), op == "in"
	return func(m *machine) []int64 {
		xs, z := x(m), m.bulk.buffer(out)
		var s set
		if m.try(func() { s = contents(m) }) {
			m.try(func() { m.hasEach(right.at, s, xs, z, want) })
		}
		return z
	}
}

func choice(args []column, out int) column {
	return func(m *machine) []int64 {
		test, x, y, z := args[0](m), args[1](m), args[2](m), m.bulk.buffer(out)
		for i := range z {
			v := y[i]
			if test[i] != 0 {
				v = x[i]
			}
			z[i] = v
		}
		return z
	}
}

// pair compiles an operation on two columns, or on one if y is nil.
func (w *widener) pair(op string, x, y column, out int) column {
	loop := laneLoop(op, out)
	w.failed = w.failed || loop == nil
	return func(m *machine) []int64 {
		xs, z := x(m), m.bulk.buffer(out)
		ys := xs
		if y != nil {
			ys = y(m)
		}
		m.steps += 1 + int64(len(z))/4
		loop(m, xs, ys, z)
		return z
	}
}

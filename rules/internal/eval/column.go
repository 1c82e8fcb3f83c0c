package eval

import (
	"maps"
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/lane"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/set"
)

const (
	// maxBuffers bounds the memory of a machine's columns to about a megabyte.
	maxBuffers = 600
	// uniformSteps bounds work that is the same in all lanes, as it might never have been reached.
	uniformSteps = 20_000
	lanesPerStep = 4
)

// A column evaluates an expression in every lane of a batch: for the members of a
// for, or the positions of a row.
type column func(m *Machine) []int64

// columns is the part of a machine that columns use.
type columns struct {
	lane.Batch
	along [lane.Max]int64 // the array of Batch.Along
	parts [][][]int64     // the options of a batch of members
	row   row
}

func (m *Machine) beginColumns() *columns {
	if m.columns == nil {
		m.columns = &columns{Batch: lane.NewBatch(&m.Arithmetic, m.game.program.buffers)}
	}
	m.columns.ClearDoubts()
	return m.columns
}

// stepColumn counts one pass over so many lanes.
func (m *Machine) stepColumn(lanes int) { m.Steps += 1 + int64(lanes)/lanesPerStep }

// tryForAll runs ordinary closures for a column. A fault is then only a doubt.
func (m *Machine) tryForAll(f func()) bool {
	earlier := m.Err
	ok := m.Probe(uniformSteps, f)
	m.Err = earlier
	if !ok {
		m.columns.DoubtAll()
	}
	return ok
}

// A vectorizer compiles expressions to columns. What it cannot sets failed.
type vectorizer struct {
	compiler
	byPosition bool           // whether the lanes differ in their position
	variables  map[int]column // those in which they differ, by slot
	one        int            // the slot of a variable that is 1 in every lane, or ir.NoSlot
	failed     bool
}

func (v *vectorizer) fail() column {
	v.failed = true
	return nil
}

func (v *vectorizer) varies(n *ir.Node) bool {
	differs := func(slot int) bool { return v.variables[slot] != nil }
	return v.byPosition && n.ReadsPosition || slices.ContainsFunc(n.Vars, differs)
}

// newBuffers reserves so many buffers, and returns the first.
func (v *vectorizer) newBuffers(count int) int {
	if v.buffers+count > maxBuffers {
		v.failed = true
	}
	if v.failed {
		return 0
	}
	v.buffers += count
	return v.buffers - count
}

func (v *vectorizer) allColumns(nodes []*ir.Node) []column {
	all := make([]column, len(nodes))
	for i, n := range nodes {
		all[i] = v.column(n)
	}
	return all
}

func (v *vectorizer) column(n *ir.Node) column {
	out := v.newBuffers(1)
	if v.failed || !n.Type.IsNumber() {
		return v.fail()
	}
	if !v.varies(n) {
		return v.uniform(n, out)
	}
	switch n.Form {
	case ir.Variable:
		return v.variables[n.Slot]
	case ir.Coordinate:
		return coordinateColumn(n.Slot, out)
	case ir.Call:
		return v.inline(n)
	case ir.Chain:
		return v.chainColumn(n.Links, out)
	case ir.Choice:
		return choiceColumn(v.allColumns(n.Args), out)
	}
	if n.Is(op.Multiply) { // as in the first option of k*b for k in 1..
		if one := slices.IndexFunc(n.Args, v.isOne); one >= 0 {
			return v.column(n.Args[1-one])
		}
	}
	args := v.allColumns(n.Args)
	if len(args) == 1 {
		return v.apply(n.Op, args[0], nil, out)
	}
	result := v.apply(n.Op, args[0], args[1], out)
	for _, arg := range args[2:] {
		result = v.apply(n.Op, result, arg, v.newBuffers(1))
	}
	return result
}

func (v *vectorizer) isOne(n *ir.Node) bool { return n.Form == ir.Variable && n.Slot == v.one }

func coordinateColumn(c, out int) column {
	return func(m *Machine) []int64 {
		if c == m.columns.row.axis {
			return m.columns.Along
		}
		return m.columns.Repeat(out, m.vars[c])
	}
}

// uniform compiles what is the same in all lanes.
func (v *vectorizer) uniform(n *ir.Node, out int) column {
	value := v.number(n)
	if value.closure == nil {
		return func(m *Machine) []int64 { return m.columns.Repeat(out, m.vars[value.slot]) }
	}
	return func(m *Machine) []int64 {
		var x int64
		m.tryForAll(func() { x = value.closure(m) })
		return m.columns.Repeat(out, x)
	}
}

// inline compiles the body of a function, with columns for its arguments.
func (v *vectorizer) inline(n *ir.Node) column {
	if n.Func.Role != ir.Let || n.Func.Recursive {
		return v.fail()
	}
	args := v.allColumns(n.Args)
	first := v.newBuffers(len(args))
	outer := v.variables
	v.variables = maps.Clone(outer)
	for i, slot := range n.Func.Args {
		v.variables[slot] = func(m *Machine) []int64 { return m.columns.Buffer(first + i) }
	}
	body := v.column(n.Func.Body)
	v.variables = outer
	return func(m *Machine) []int64 {
		for i, arg := range args {
			copy(m.columns.Buffer(first+i), arg(m))
		}
		return body(m)
	}
}

func (v *vectorizer) chainColumn(links []ir.Link, out int) column {
	all := v.linkColumn(links[0], out)
	for _, link := range links[1:] {
		next := v.linkColumn(link, v.newBuffers(1))
		all = v.apply(v.rule.Ops.Named(op.And), all, next, out)
	}
	return all
}

func (v *vectorizer) linkColumn(link ir.Link, out int) column {
	left := v.column(link.Left)
	if link.Entries == nil {
		return v.apply(link.Op, left, v.column(link.Right), out)
	}
	if v.failed || v.varies(link.Right) {
		return v.fail()
	}
	members := v.set(link.Right)
	want := link.WantsMember()
	return func(m *Machine) []int64 {
		x := left(m)
		z := m.columns.Buffer(out)
		var s set.Set
		if m.tryForAll(func() { s = members(m) }) {
			m.tryForAll(func() { m.columns.Member(link.Right.At, s, x, z, want) })
		}
		return z
	}
}

func choiceColumn(args []column, out int) column {
	return func(m *Machine) []int64 {
		test := args[0](m)
		then := args[1](m)
		otherwise := args[2](m)
		z := m.columns.Buffer(out)
		for i := range z {
			x := otherwise[i]
			if test[i] != 0 {
				x = then[i]
			}
			z[i] = x
		}
		return z
	}
}

// apply compiles an operator on two columns, or on one if right is nil.
func (v *vectorizer) apply(o *op.Op, left, right column, out int) column {
	loop := o.Loop()
	if loop == nil {
		return v.fail()
	}
	return func(m *Machine) []int64 {
		x := left(m)
		y := x
		if right != nil {
			y = right(m)
		}
		z := m.columns.Buffer(out)
		m.stepColumn(len(z))
		loop(&m.columns.Batch, x, y, out)
		return z
	}
}

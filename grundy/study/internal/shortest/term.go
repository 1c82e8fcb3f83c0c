package shortest

import (
	"math"

	"github.com/sprague/sprague/grundy/formula"
)

// A term is a leaf, or an operator with one or two operands.
type term struct {
	op          *operator
	left, right *term

	leaf    *formula.Expr
	program *formula.Program
	// known has a leaf's value at each point that has been a probe.
	known map[int]int32

	cost int
	// bound holds for its size at all positions within formula.Reach.
	bound float64

	// These are for the probes of one round.
	values      []int32
	least, most int32
}

// unfit stands at a probe for a leaf that has no value there, or one too large.
const unfit = math.MinInt32

func newLeaf(leaf Leaf) (*term, error) {
	program, err := formula.Func{{Then: leaf.Expr}}.Compile()
	t := &term{leaf: leaf.Expr, program: program, known: map[int]int32{}, cost: leaf.Cost, bound: leaf.Bound}
	if t.bound == 0 {
		t.bound = formula.Reach
	}
	return t, err
}

// constants lists the numbers that terms may have. The larger ones cost more.
func constants() []Leaf {
	const largest, cheap, middling = 16, 3, 10
	var all []Leaf
	for x := range int64(largest + 1) {
		cost := 1
		if x > cheap {
			cost++
		}
		if x > middling {
			cost++
		}
		all = append(all, Leaf{Expr: number(x), Cost: cost, Bound: max(float64(x), 1)})
	}
	return all
}

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func apply(op string, args ...*formula.Expr) *formula.Expr { return &formula.Expr{Op: op, Args: args} }

func (t *term) isConstant() bool { return t.leaf != nil && t.leaf.Op == "number" }

func (t *term) is(name string) bool { return t.op != nil && t.op.name == name }

// at reports false where an operator meets a number that it does not take.
func (t *term) at(p *Point) (int64, bool) {
	if t.isConstant() {
		return t.leaf.Value, true
	}
	if t.leaf != nil {
		value, err := t.program.EvalList(p.List, p.Args...)
		return value, err == nil
	}
	x, ok := t.left.at(p)
	y := int64(1)
	if ok && t.right != nil {
		y, ok = t.right.at(p)
	}
	if !ok || !t.op.takes(x, y) {
		return 0, false
	}
	return t.op.apply(x, y), true
}

func (t *term) expr() *formula.Expr {
	switch {
	case t.leaf != nil:
		return t.leaf
	case t.op.write != nil && t.right == nil:
		return t.op.write(t.left.expr(), nil)
	case t.op.write != nil:
		return t.op.write(t.left.expr(), t.right.expr())
	case t.right == nil:
		return apply(t.op.name, t.left.expr())
	}
	return apply(t.op.name, t.left.expr(), t.right.expr())
}

// permuted is the term with each argument i read in the place of order[i]. It is nil if a leaf is anything
// but a number or an argument.
func (t *term) permuted(order []int, arguments []*term) *term {
	switch {
	case t.isConstant():
		return t
	case t.leaf != nil && t.leaf.Op == "argument":
		return arguments[order[t.leaf.Value]]
	case t.leaf != nil:
		return nil
	}
	image := &term{op: t.op, cost: t.cost, left: t.left.permuted(order, arguments)}
	if t.right != nil {
		image.right = t.right.permuted(order, arguments)
	}
	if image.left == nil || t.right != nil && image.right == nil {
		return nil
	}
	return image
}

package threshold

import (
	"cmp"
	"slices"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

const (
	// oneValueSteps is the effort for one expression in one trial.
	oneValueSteps = 4000
	// visitSteps is the cost of setting up an evaluation and noting its outcome.
	visitSteps = 10
	// faultSteps is the cost of making the message of a fault.
	faultSteps = 60
)

// evaluate works out an expression with the variables as they are.
func (t *trials) evaluate(n *ir.Node) (ir.Value, bool) {
	from, costly := t.costlyFrom[n]
	if t.steps >= t.limit || costly && t.size >= from {
		return ir.Value{}, false
	}
	v, steps, ok := t.evaluator.Value(n, oneValueSteps)
	t.steps += visitSteps + min(steps, 2*oneValueSteps)
	if ok {
		return v, true
	}
	t.steps += faultSteps
	if steps > oneValueSteps {
		t.costlyFrom[n] = t.size
	}
	return ir.Value{}, false
}

// visit notes what an expression and all its parts do, and gives its value if it
// is a number. It visits the parts that and, or and ?: would skip as well, so that
// a rare guard does not hide the one behind it.
func (t *trials) visit(n *ir.Node) (x int64, ok bool) {
	switch {
	case n.Form == ir.Const:
		return n.Value, true
	case t.steps >= t.limit:
		return 0, false
	case n.Form == ir.Coordinate:
		return t.position[n.Slot], true
	case !n.IsConstant():
		t.visitParts(n)
	}
	if !n.Type.IsNumber() {
		return 0, false
	}
	v, ok := t.evaluate(n)
	if ok && n.Form != ir.Variable && !n.IsConstant() {
		t.note(watchKey{node: n, aspect: value}, v.Number)
	}
	return v.Number, ok
}

func (t *trials) visitParts(n *ir.Node) {
	t.steps++
	if n.Form == ir.List {
		t.visitList(n.List)
		return
	}
	const usualArgs = 4
	args := make([]int64, 0, usualArgs)
	known := true // whether every argument that is a number has a value
	for _, arg := range n.Args {
		x, ok := t.visit(arg)
		args = append(args, x)
		known = known && (ok || !arg.Type.IsNumber())
	}
	switch {
	case !known:
	case n.Is(op.Pick):
		t.note(watchKey{node: n, aspect: choice}, min(max(args[0], 0), int64(len(args))))
	case n.Form == ir.Call:
		t.visitBody(n.Func, args)
	case n.Form == ir.Chain:
		t.noteSides(n, args)
	case n.Is(op.Min) && len(args) > 1:
		t.noteChoice(n, args, slices.Min(args))
	case n.Is(op.Max) && len(args) > 1:
		t.noteChoice(n, args, slices.Max(args))
	}
}

func (t *trials) visitList(list *ir.WrittenList) {
	chosen, _ := t.choose(list.Clauses)
	if !chosen {
		return
	}
	for _, item := range list.Items {
		t.visit(item)
	}
	if list.Except != nil {
		t.visit(list.Except)
	}
}

// visitBody visits a function, unless this call of it lies within another.
func (t *trials) visitBody(f *ir.Function, args []int64) {
	if slices.Contains(t.calls, f) {
		return
	}
	for i, slot := range f.Args {
		t.evaluator.Assign(slot, args[i])
	}
	t.calls = append(t.calls, f)
	t.visit(f.Body)
	t.calls = t.calls[:len(t.calls)-1]
}

// noteChoice notes which argument is the result, unless several are.
func (t *trials) noteChoice(n *ir.Node, args []int64, result int64) {
	i := slices.Index(args, result)
	if !slices.Contains(args[i+1:], result) {
		t.note(watchKey{node: n, aspect: choice}, int64(i))
	}
}

// noteSides notes which side of each comparison is the larger.
func (t *trials) noteSides(chain *ir.Node, terms []int64) {
	for i, link := range chain.Links {
		if link.Entries != nil {
			t.noteReach(chain, i)
			continue
		}
		order := cmp.Compare(terms[i], terms[i+1])
		if order != 0 {
			t.note(watchKey{node: chain, aspect: side, index: i * ir.MaxCoordinates}, int64(order))
		}
	}
}

// noteReach notes whether what a link looks up in a constant set has reached its greatest member.
func (t *trials) noteReach(chain *ir.Node, index int) {
	link := chain.Links[index]
	if !link.Right.IsConstant() {
		return
	}
	for i, greatest := range t.greatestOf(link.Right) {
		entry, ok := t.evaluate(link.Entries[i])
		if ok && entry.Number >= greatest {
			t.note(watchKey{node: chain, aspect: side, index: index*ir.MaxCoordinates + i}, 1)
		}
	}
}

// greatestOf is the greatest number in each entry of a constant set's members, or nil if it has none.
func (t *trials) greatestOf(n *ir.Node) []int64 {
	greatest, known := t.greatest[n]
	if known {
		return greatest
	}
	members, ok := t.evaluate(n)
	if ok && members.IsSet && members.Set.Stream == nil {
		for entries := range slices.Chunk(numbersOf(members), n.Type.MemberWidth()) {
			if greatest == nil {
				greatest = slices.Clone(entries)
			}
			for i, x := range entries {
				greatest[i] = max(greatest[i], x)
			}
		}
	}
	t.greatest[n] = greatest
	return greatest
}

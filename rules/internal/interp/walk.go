package interp

import (
	"encoding/binary"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/set"
)

// The cost of one turn of a loop, and of visiting one node.
const (
	loopSteps = 6
	nodeSteps = 2
)

// A walker evaluates nodes at one position at a time.
type walker struct {
	number.Arithmetic
	rule    *ir.Rule
	binding ir.Binding
	vars    []int64
	placed  bool // whether the coordinates mean anything
	depth   int

	// These spare the work that would otherwise grow without bound.
	constants map[*ir.Node]ir.Value
	here      map[*ir.Node]ir.Value // what depends on the position of this evaluation
	results   map[call]ir.Value     // of recursive functions
	tested    map[*ir.Stop]bool
}

// A call is a function with all that its result depends on.
type call struct {
	function *ir.Function
	inputs   string
}

func newWalker(rule *ir.Rule, binding ir.Binding, account *effort.Account) *walker {
	w := &walker{
		rule:      rule,
		binding:   binding,
		vars:      slices.Clone(rule.Slots),
		constants: map[*ir.Node]ir.Value{},
		here:      map[*ir.Node]ir.Value{},
		results:   map[call]ir.Value{},
		tested:    map[*ir.Stop]bool{},
	}
	w.Meter = effort.NewMeter(rule.Source, account, func() string {
		if !w.placed {
			return ""
		}
		return rule.Describe(&w.Arithmetic, w.vars)
	})
	return w
}

// begin starts an evaluation at p, or at no position if p is nil.
func (w *walker) begin(p grundy.Position) {
	copy(w.vars, p)
	w.placed = p != nil
	w.Reset()
	clear(w.here)
	if len(w.results) > effort.MaxRemembered/2 {
		clear(w.results)
		w.Release()
	}
}

func (w *walker) holds(n *ir.Node) bool { return w.number(n) != 0 }

func (w *walker) numbers(nodes []*ir.Node) []int64 {
	values := make([]int64, len(nodes))
	for i, n := range nodes {
		values[i] = w.number(n)
	}
	return values
}

func (w *walker) number(n *ir.Node) int64 {
	w.Steps += nodeSteps
	switch n.Form {
	case ir.Const:
		return n.Value
	case ir.Big:
		return w.FromBig(n.At, n.Big)
	case ir.Coordinate, ir.Variable:
		return w.vars[n.Slot]
	case ir.Call:
		return w.call(n).Number
	case ir.Choice:
		return w.number(w.chosen(n))
	case ir.Chain:
		return number.Truth(w.chain(n))
	}
	switch n.Op.Class {
	case op.Special:
		return w.special(n)
	case op.Aggregate:
		return w.aggregate(n)
	}
	x := w.number(n.Args[0])
	var y int64
	if len(n.Args) > 1 {
		y = w.number(n.Args[1])
	}
	return n.Op.Apply(&w.Arithmetic, n.At, x, y)
}

func (w *walker) chosen(choice *ir.Node) *ir.Node {
	if w.holds(choice.Args[0]) {
		return choice.Args[1]
	}
	return choice.Args[2]
}

func (w *walker) chain(n *ir.Node) bool {
	for _, link := range n.Links {
		if !w.Step(1) || !w.link(link) {
			return false
		}
	}
	return true
}

func (w *walker) link(link ir.Link) bool {
	if link.Entries != nil {
		return w.isMember(link.Entries, link.Right) == link.WantsMember()
	}
	return link.Op.Accepts.Has(w.Compare(w.number(link.Left), w.number(link.Right)))
}

func (w *walker) special(n *ir.Node) int64 {
	switch n.Op.Name {
	case op.Not:
		return number.Truth(!w.holds(n.Args[0]))
	case op.And:
		return number.Truth(w.holds(n.Args[0]) && w.holds(n.Args[1]))
	case op.Or:
		return number.Truth(w.holds(n.Args[0]) || w.holds(n.Args[1]))
	case op.Pick:
		index := w.number(n.Args[0])
		choices := n.Args[1:]
		if !op.Picks(&w.Arithmetic, n.At, index, len(choices)) {
			return 0
		}
		return w.number(choices[index])
	}
	return w.Fail(n.At, "the reference engine cannot evaluate %s", n.Op.Name)
}

func (w *walker) aggregate(n *ir.Node) int64 {
	if len(n.Args) == 1 {
		return n.Op.OfSet(&w.Arithmetic, n.At, w.set(n.Args[0]), n.Args[0].Type.MemberWidth())
	}
	result := w.number(n.Args[0])
	for _, arg := range n.Args[1:] {
		result = n.Op.Combine(&w.Arithmetic, n.At, result, w.number(arg))
	}
	return result
}

// once evaluates a node that has no free variable only once, or once for each position.
func (w *walker) once(n *ir.Node, evaluate func() ir.Value) ir.Value {
	known := w.constants
	if n.ReadsPosition {
		known = w.here
	}
	value, ok := known[n]
	if ok {
		return value
	}
	value = evaluate()
	if w.Err == nil && len(n.Vars) == 0 {
		known[n] = value
	}
	return value
}

func (w *walker) call(n *ir.Node) ir.Value {
	f := n.Func
	if value, ok := w.binding.Replaces(f); ok {
		return value
	}
	if len(n.Args) == 0 {
		return w.once(n, func() ir.Value { return w.enter(f, nil) })
	}
	args := w.numbers(n.Args)
	if !f.Recursive {
		return w.enter(f, args)
	}
	key := w.key(f, args)
	if result, ok := w.results[key]; ok {
		w.Step(loopSteps)
		return result
	}
	result := w.enter(f, args)
	if w.Remember(f.Name, len(w.results), len(key.inputs), len(result.Set.List)) {
		w.results[key] = result
	}
	return result
}

func (w *walker) key(f *ir.Function, args []int64) call {
	if f.ReadsPosition {
		args = slices.Concat(args, w.vars[:w.rule.Length])
	}
	var inputs []byte
	for _, x := range args {
		inputs = binary.AppendVarint(inputs, x)
	}
	return call{function: f, inputs: string(inputs)}
}

// enter evaluates a function's body, and puts back the variables of any outer call of it.
func (w *walker) enter(f *ir.Function, args []int64) ir.Value {
	w.CheckDepth(f.Name, w.depth+f.Height)
	if !w.Step(int64(f.Height)) {
		return ir.Value{Set: set.Empty()}
	}
	written := f.Locals[0].In(w.vars)
	added := f.Locals[1].In(w.vars)
	outer := slices.Concat(written, added)
	for i, slot := range f.Args {
		w.vars[slot] = args[i]
	}
	levels := effort.CallLevels(f.Height, len(outer))
	body := w.value
	if effort.NeedsNewStack(w.depth, levels) {
		body = w.valueOnNewStack
	}
	w.depth += levels
	result := body(f.Body)
	w.depth -= levels
	copy(written, outer)
	copy(added, outer[len(written):])
	return result
}

func (w *walker) value(n *ir.Node) ir.Value {
	if n.Type.Set {
		return ir.Value{IsSet: true, Set: w.set(n)}
	}
	return ir.Value{Number: w.number(n), Set: set.Empty()}
}

func (w *walker) valueOnNewStack(n *ir.Node) (value ir.Value) {
	effort.OnNewStack(func() { value = w.value(n) })
	return value
}

package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
)

// mostTerms bounds those of a layer, as every form may have a coefficient for each.
const mostTerms = 128

// An opaqueKey tells whether two opaque terms are the same.
type opaqueKey struct {
	node    *ir.Node
	isTruth bool
	inputs  []int64 // the order of the heaps, then the values of the node's variables
	term    relation.Form
}

// isKnown reports whether the layer decides a node. If so, the machine is ready to evaluate it.
func (r *reader) isKnown(n *ir.Node, s scope) bool {
	if !r.known.decide(n) || !s.fixes(n) {
		return false
	}
	r.machine.Begin(r.known.position())
	for _, slot := range n.Vars {
		r.machine.Assign(slot, s[slot].Constant)
	}
	return true
}

func (r *reader) knownNumber(n *ir.Node, s scope) (value int64, ok bool) {
	if n.Form == ir.Const {
		return n.Value, true
	}
	compiled, ok := r.machine.Number(n)
	if !ok || !r.isKnown(n, s) {
		return 0, false
	}
	ok = r.machine.Probe(constantSteps, func() { value = compiled.Of(r.machine) })
	return value, ok
}

func (r *reader) knownSet(n *ir.Node, s scope) (found set.Set, ok bool) {
	if n.Type.Endless || !r.machine.HasSet(n) || !r.isKnown(n, s) {
		return found, false
	}
	ok = r.machine.Probe(constantSteps, func() { found = r.machine.Set(n) })
	return found, ok && found.Stream == nil
}

// knownMembers lists a set that the layer decides, if it has at most so many members.
func (r *reader) knownMembers(n *ir.Node, most int, s scope) ([][]relation.Form, bool) {
	found, ok := r.knownSet(n, s)
	width := n.Type.MemberWidth()
	value := ir.Value{IsSet: true, Set: found}
	if !ok || value.Size() > float64(most*width) {
		return nil, false
	}
	forms := make([]relation.Form, int(value.Size()))
	for i := range forms {
		forms[i] = relation.Constant(value.Member(int64(i)))
	}
	return slices.Collect(slices.Chunk(forms, width)), true
}

func (r *reader) addTerm(term relation.Term) (relation.Form, bool) {
	if len(r.layer.Terms) == mostTerms {
		return relation.Form{}, false
	}
	r.layer.Terms = append(r.layer.Terms, term)
	return relation.Unknown(relation.FirstTerm + len(r.layer.Terms) - 1), true
}

func isQuotient(t relation.Term, dividend relation.Form, divisor int64) bool {
	return t.Divisor == divisor && t.Dividend.Equal(dividend)
}

func (r *reader) quotientTerm(dividend relation.Form, divisor int64) (relation.Form, bool) {
	i := slices.IndexFunc(r.layer.Terms, func(t relation.Term) bool { return isQuotient(t, dividend, divisor) })
	if i >= 0 {
		return relation.Unknown(relation.FirstTerm + i), true
	}
	return r.addTerm(relation.Term{Dividend: dividend, Divisor: divisor})
}

// quotientVariable is the variable of the present move that stands for a quotient.
func (r *reader) quotientVariable(dividend relation.Form, divisor int64) (relation.Form, bool) {
	i := slices.IndexFunc(r.variables, func(v variable) bool { return isQuotient(v.quotient, dividend, divisor) })
	if i >= 0 {
		return relation.Unknown(relation.FirstVariable + i), true
	}
	return r.addVariable(variable{slot: ir.NoSlot, quotient: relation.Term{Dividend: dividend, Divisor: divisor}})
}

// loopVariable is the variable of the present move that stands for that of a for.
func (r *reader) loopVariable(slot int) (relation.Form, bool) {
	i := slices.IndexFunc(r.variables, func(v variable) bool { return v.slot == slot })
	if i >= 0 {
		return relation.Unknown(relation.FirstVariable + i), true
	}
	return r.addVariable(variable{slot: slot})
}

func (r *reader) addVariable(v variable) (relation.Form, bool) {
	if len(r.variables) == relation.MaxVariables {
		return relation.Form{}, false
	}
	r.variables = append(r.variables, v)
	return relation.Unknown(relation.FirstVariable + len(r.variables) - 1), true
}

// opaqueTerm is a term for a number that only the position decides.
func (r *reader) opaqueTerm(n *ir.Node, s scope) (relation.Form, bool) { return r.opaque(n, false, s) }

// opaqueTruth is a term that is 1 where such a number is not 0, and else 0.
func (r *reader) opaqueTruth(n *ir.Node, s scope) (relation.Form, bool) { return r.opaque(n, true, s) }

func (r *reader) opaque(n *ir.Node, isTruth bool, s scope) (relation.Form, bool) {
	compiled, ok := r.machine.Number(n)
	if !ok || !s.fixes(n) {
		return relation.Form{}, false
	}
	order := slices.Clone(r.order)
	key := opaqueKey{node: n, isTruth: isTruth}
	var term relation.Term
	for c, source := range order {
		key.inputs = append(key.inputs, int64(source))
		term.Reads[source] = r.known.readBy(n).has(c) && !r.known.set.has(c)
	}
	for _, slot := range n.Vars {
		key.inputs = append(key.inputs, s[slot].Constant)
	}
	for _, other := range r.opaqueKeys {
		if other.node == n && other.isTruth == isTruth && slices.Equal(other.inputs, key.inputs) {
			return other.term, true
		}
	}

	machine := r.machine
	values := key.inputs[len(order):]
	arranged := make([]int64, r.Length)
	term.Opaque = func(p []int64) (int64, error) {
		for c, source := range order {
			arranged[c] = p[source]
		}
		machine.Begin(arranged)
		for i, slot := range n.Vars {
			machine.Assign(slot, values[i])
		}
		value := compiled.Of(machine)
		if isTruth {
			value = number.Truth(value != 0)
		}
		return value, machine.End()
	}
	key.term, ok = r.addTerm(term)
	if ok {
		r.opaqueKeys = append(r.opaqueKeys, key)
	}
	return key.term, ok
}

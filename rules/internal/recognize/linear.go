package recognize

import (
	"maps"
	"slices"

	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// maxVisits bounds the work of reading, as looking through names can double it at each one.
	maxVisits = 200_000
	// constantSteps bounds the evaluation of a constant; a rule is bound in microseconds otherwise.
	constantSteps = 100_000
	// maxNamedTerms is more than a move that a person writes has.
	maxNamedTerms = 17
	// firstNamedSlot lies above all slots of a rule.
	firstNamedSlot = 1 << 30
)

// A form is constant + Σ terms[slot]·slot, plus, if it is opaque, something
// that is not linear but does not depend on the position.
type form struct {
	constant int64
	terms    map[int]int64
	opaque   bool
}

func unit(slot int) form { return form{terms: map[int]int64{slot: 1}} }

// isFixed reports whether the form is a known number.
func (f form) isFixed() bool { return len(f.terms) == 0 && !f.opaque }

// An algebra reads expressions as linear forms, with the parameters' values
// filled in. What it cannot read sets failed.
type algebra struct {
	rule    *ir.Rule
	machine *eval.Machine
	known   *knownCoordinates
	vars    map[int]form // variables that stand for something else
	failed  bool
	visits  int

	// With a speller, what is not linear is a term like any other, so that k·k
	// cancels k·k. Term i is named[i], and has the slot firstNamedSlot+i.
	speller   *ir.Speller
	spellings []string
	named     []*ir.Node
}

func (r *recognizer) newAlgebra() *algebra {
	return &algebra{rule: r.Rule, machine: r.machine, known: r.known, vars: map[int]form{}}
}

// require makes the reading fail unless a condition holds.
func (a *algebra) require(condition bool) {
	if !condition {
		a.failed = true
	}
}

// visit counts one more node, and reports whether reading may go on.
func (a *algebra) visit() bool {
	a.visits++
	a.require(a.visits <= maxVisits)
	return !a.failed
}

// plus is f + k·g.
func (a *algebra) plus(f form, k int64, g form) form {
	addMultiple := func(x, y int64) int64 {
		product, productFits := number.Multiply(k, y)
		sum, sumFits := number.Add(x, product)
		a.require(productFits && sumFits)
		return sum
	}
	sum := form{constant: addMultiple(f.constant, g.constant), terms: map[int]int64{}, opaque: f.opaque || g.opaque}
	maps.Copy(sum.terms, f.terms)
	for slot, coefficient := range g.terms {
		sum.terms[slot] = addMultiple(sum.terms[slot], coefficient)
		if sum.terms[slot] == 0 {
			delete(sum.terms, slot)
		}
	}
	return sum
}

func (a *algebra) minus(f, g form) form { return a.plus(f, -1, g) }

// readsPosition reports whether a form has a term in a coordinate.
func (a *algebra) readsPosition(f form) bool {
	for slot := range f.terms {
		if slot < a.rule.Length {
			return true
		}
	}
	return false
}

// isFree reports whether a node does not depend on the position.
func (a *algebra) isFree(n *ir.Node) bool {
	return a.known.decide(n) && all(n.Vars, func(slot int) bool { return !a.readsPosition(a.vars[slot]) })
}

// isKnown reports whether a node can be evaluated without a position.
func (a *algebra) isKnown(n *ir.Node) bool {
	return a.known.decide(n) && all(n.Vars, func(slot int) bool {
		f, ok := a.vars[slot]
		return ok && f.isFixed()
	})
}

func (a *algebra) form(n *ir.Node) form {
	n = n.Plain()
	if !a.visit() {
		return form{}
	}
	if n.Form == ir.Coordinate || n.Form == ir.Variable {
		return a.slot(n.Slot)
	}
	if compiled, ok := a.machine.Number(n); ok && a.isKnown(n) {
		var f form
		a.require(a.machine.Probe(constantSteps, func() { f.constant = compiled.Of(a.machine) }))
		return f
	}
	switch {
	case n.Is(op.Add):
		return a.plus(a.form(n.Args[0]), 1, a.form(n.Args[1]))
	case n.Is(op.Subtract):
		return a.minus(a.form(n.Args[0]), a.form(n.Args[1]))
	case n.Is(op.Negate):
		return a.minus(form{}, a.form(n.Args[0]))
	case n.Is(op.Multiply) && slices.ContainsFunc(n.Args, a.isKnown):
		factor := a.form(n.Args[0])
		other := a.form(n.Args[1])
		if !factor.isFixed() {
			factor, other = other, factor
		}
		return a.plus(form{}, factor.constant, other)
	}
	return a.term(n)
}

// slot is the form of a coordinate or a variable.
func (a *algebra) slot(slot int) form {
	if f, ok := a.vars[slot]; ok {
		return f
	}
	if value, ok := a.known.value(slot); ok {
		return form{constant: value}
	}
	return unit(slot)
}

// term is the form of a node that is not linear.
func (a *algebra) term(n *ir.Node) form {
	a.require(a.isFree(n))
	if a.speller == nil || a.failed || len(a.named) >= maxNamedTerms {
		return form{opaque: true}
	}
	if n.Is(op.Power) && n.Args[1].Form == ir.Const && n.Args[1].Value == 2 {
		n = a.square(n.Args[0])
	}
	spelling := a.speller.Spell(n)
	if !slices.Contains(a.spellings, spelling) {
		a.spellings = append(a.spellings, spelling)
		a.named = append(a.named, n)
	}
	return unit(firstNamedSlot + slices.Index(a.spellings, spelling))
}

func (a *algebra) square(n *ir.Node) *ir.Node {
	return ir.NewApply(n.At, a.rule.Ops.Named(op.Multiply), n, n)
}

// taken is what a take or a move takes from each coordinate that it names.
func (a *algebra) taken(move *ir.Move) []form {
	amounts := make([]form, len(move.Entries))
	for c, entry := range move.Entries {
		amounts[c] = a.form(entry)
		if move.Verb == syntax.Move {
			amounts[c] = a.minus(a.slot(c), amounts[c])
		}
	}
	return amounts
}

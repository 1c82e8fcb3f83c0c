package law

import (
	"fmt"

	"github.com/sprague/sprague/grundy/formula"
)

// Descent says that a heap either has a value that no smaller one has, or repeats that of a heap some way below.
// The heap is the first coordinate, and any others are parameters.
type Descent struct {
	Coordinates int
	// IsNew holds where the value is Value. Elsewhere it is that of the heap less Step.
	IsNew, Value, Step *formula.Expr
	// Start is the value of heap 0.
	Start int64
}

// Kind is KindRecurrence.
func (d Descent) Kind() Kind { return KindRecurrence }

// Length counts the operators and operands.
func (d Descent) Length() int {
	return Nodes(formula.Func{{If: d.IsNew, Then: d.Value}, {Then: d.Step}})
}

// Func is a function of the heap and the parameters.
func (d Descent) Func() formula.Func {
	next := arguments(d.Coordinates)
	next[0] = apply("-", next[0], d.leap())
	return formula.Func{
		{If: apply("<=", argument(0), number(0)), Then: number(d.Start)},
		{If: d.IsNew, Then: d.Value},
		{Then: apply("again", next...)},
	}
}

// leap is the step, or many at once where that changes nothing: if the new values lie at the multiples of some
// k, and the step depends on ⌊n/k⌋ alone, then it stays the same until the multiple below is reached or passed.
func (d Descent) leap() *formula.Expr {
	n := argument(0)
	rest := d.IsNew.Args[0]
	if d.IsNew.Op != "==" || rest.Op != "%" || !isSame(rest.Args[0], n) || !isSame(d.IsNew.Args[1], number(0)) {
		return d.Step
	}
	block := apply("/", n, rest.Args[1])
	readsHeap := false
	replaceAll(formula.Func{{If: rest.Args[1], Then: d.Step}}, func(e *formula.Expr) *formula.Expr {
		readsHeap = readsHeap || isSame(e, n)
		if isSame(e, block) {
			return e
		}
		return nil
	})
	if readsHeap {
		return d.Step
	}
	return apply("*", RatioUp(rest, d.Step), d.Step)
}

// Sentence names the form.
func (d Descent) Sentence(of Subject) string {
	return of.entries() + " follow a recurrence: each is new, or that of a smaller heap."
}

// Symbols gives the two cases, and the start.
func (d Descent) Symbols(of Subject) string {
	w := writer{Subject: of}
	earlier := append([]string{w.text(lessBy(argument(0), d.Step))}, of.Coordinates[1:]...)
	start := append([]string{"0"}, of.Coordinates[1:]...)
	return fmt.Sprintf("%s = %s if %s, else %s; %s = %d", of.callAt(of.Coordinates...),
		w.text(d.Value), w.condition(d.IsNew), of.callAt(earlier...), of.callAt(start...), d.Start)
}

// lessBy takes the terms of a sum away one by one.
func lessBy(x, sum *formula.Expr) *formula.Expr {
	if sum.Op == "+" {
		return lessBy(lessBy(x, sum.Args[0]), sum.Args[1])
	}
	return apply("-", x, sum)
}

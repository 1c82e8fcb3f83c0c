package law

import (
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// A Formula is a law that needs no table: an expression, or a few, each for a case.
type Formula struct {
	// Cases may read a list of heaps. Among outcomes, all but the last have the same entry.
	Cases formula.Func
	// Heaps, unless it is 0, says that the list is the first so many coordinates.
	Heaps int
	// Orders, for outcomes, has rotations and reflections of the coordinates, in each of which a case may hold too.
	Orders     [][]int
	Exceptions []Exception
	// OneHeap is the law that the cases call, if they do.
	OneHeap Law
	// Restates, if set, is a longer law with the same entries, which has a form with a name.
	Restates Law
}

// Kind is KindFormula, or that of the law that is restated.
func (f Formula) Kind() Kind {
	if f.Restates != nil {
		return f.Restates.Kind()
	}
	return KindFormula
}

// Length counts the operators and operands, and the exceptions.
func (f Formula) Length() int {
	length := Nodes(f.Cases)
	for _, e := range f.Exceptions {
		length += len(e.At) + 1
	}
	return length
}

// Func reads a list only if Heaps is 0.
func (f Formula) Func() formula.Func {
	var all formula.Func
	for _, e := range f.Exceptions {
		all = append(all, formula.Case{If: e.test(), Then: number(e.Entry)})
	}
	cases := replaceAll(f.Cases, func(e *formula.Expr) *formula.Expr { return SpelledOut(e, f.Heaps) })
	guarded, last := cases[:len(cases)-1], cases[len(cases)-1]
	all = append(all, guarded...)
	for _, order := range f.Orders {
		var moved []*formula.Expr
		for _, source := range order {
			moved = append(moved, argument(source))
		}
		all = append(all, Applied(guarded, moved...)...)
	}
	return append(all, last)
}

// Sentence names the form.
func (f Formula) Sentence(of Subject) string {
	if f.Kind() == KindCone {
		return f.Restates.Sentence(of)
	}
	if of.AnyLength {
		return of.entries() + " follow a formula, for any number of heaps."
	}
	return of.entries() + " follow a formula."
}

// Symbols gives the cases, and then the exceptions.
func (f Formula) Symbols(of Subject) string {
	w := writer{Subject: of, heaps: f.Heaps}
	var text string
	if of.Outcomes {
		text = w.outcomes(f.Cases)
	} else {
		text = of.Call() + " = " + w.cases(f.Cases)
	}
	switch {
	case len(f.Orders) >= len(of.Coordinates) && f.Orders != nil:
		text += ", for some rotation or reflection of " + tupleText(of.Coordinates)
	case len(f.Orders) == 1:
		text += ", for " + tupleText(of.Coordinates) + " or a reflection of it"
	case f.Orders != nil:
		text += ", for some rotation of " + tupleText(of.Coordinates)
	}
	if f.OneHeap != nil && Uses(f.Cases, "call") {
		text += ", where " + f.OneHeap.Symbols(Subject{Coordinates: []string{"n"}, Function: calledName})
	}
	return text + exceptionsText(of, f.Exceptions, false)
}

func (w writer) cases(f formula.Func) string {
	var parts []string
	for _, c := range f {
		part := w.text(c.Then)
		if c.If != nil {
			part += " if " + w.condition(c.If)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", else ")
}

func (w writer) outcomes(f formula.Func) string {
	listed := entryText(w.Subject, f[0].Then.Value)
	if len(f) == 1 {
		return "always " + listed
	}
	var conditions []string
	for _, c := range f[:len(f)-1] {
		conditions = append(conditions, w.condition(c.If))
	}
	or := " or "
	if Uses(f, "and") {
		or = ", or "
	}
	return listed + " ⇔ " + strings.Join(conditions, or)
}

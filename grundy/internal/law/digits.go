package law

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Longer lists than these are not read by people, and the code has them all.
const (
	mostRelationsShown     = 12
	mostInitialValuesShown = 24
)

// A Class is the positions Modulus·q + Residue, for all vectors q.
type Class struct {
	Modulus int64
	Residue []int64
}

// A Relation gives the entries of one class from those of another. For all q,
//
//	g(Class at q) = Factor·g(From at q) + Slope·q + Constant.
//
// With Factor 1 and nothing added, it is a transition of an automaton that
// reads the digits of a position from the last.
type Relation struct {
	Class, From      Class
	Factor, Constant int64
	Slope            []int64
}

// Digits is a recurrence on the digits of a position, such as g(2n) = n and
// g(2n + 1) = g(n).
type Digits struct {
	Base int64
	// Relations have classes that hold each position once, with powers of Base
	// for their moduli. Outside Initial, each leads to a smaller position.
	Relations []Relation
	Initial   Corner
}

// Kind is KindDigits.
func (d Digits) Kind() Kind { return KindDigits }

// Length counts the base, the start, and the two sides of each relation.
func (d Digits) Length() int { return 2 + 2*len(d.Relations) }

// Func is a function of all the coordinates, which may call itself.
func (d Digits) Func() formula.Func {
	var f formula.Func
	for _, r := range d.Relations {
		f = append(f, formula.Case{If: r.Class.test(), Then: r.expr()})
	}
	f[len(f)-1].If = nil // no other class is left
	return d.Initial.before(f, len(d.Relations[0].Slope))
}

// Sentence names the base.
func (d Digits) Sentence(of Subject) string {
	return fmt.Sprintf("%s follow a recurrence on the digits in base %d.", of.entries(), d.Base)
}

// Symbols gives the relations, and the initial values.
func (d Digits) Symbols(of Subject) string {
	var equations []string
	for _, r := range d.Relations[:min(len(d.Relations), mostRelationsShown)] {
		equations = append(equations, r.equation(of))
	}
	if more := len(d.Relations) - len(equations); more > 0 {
		equations = append(equations, fmt.Sprintf("and %d more", more))
	}
	text := fmt.Sprintf("%s, for arguments from %d on", strings.Join(equations, ", "), d.Initial.Side)
	switch {
	case of.Outcomes && of.Value > 0:
		text += fmt.Sprintf(", where differs is 0 at the value %d and else 1", of.Value)
	case of.Outcomes && of.Loopy:
		text += ", where differs is 0 at the " + of.Members() + " and else 1"
	case of.Outcomes:
		text += ", where wins is 0 for a loss and else 1"
	}
	start := entriesText(d.Initial.Entries, mostInitialValuesShown)
	if len(of.Coordinates) > 1 {
		start = "with the rows " + rowsText(d.Initial.Entries, int(d.Initial.Side))
	}
	return fmt.Sprintf("%s; %s starts %s", text, of.function(), start)
}

// test says whether the arguments are in the class.
func (c Class) test() *formula.Expr {
	var all *formula.Expr
	for i, residue := range c.Residue {
		one := apply("==", remainder(argument(i), c.Modulus), number(residue))
		if all == nil {
			all = one
		} else {
			all = apply("and", all, one)
		}
	}
	return all
}

// entryText writes the entry of a member, such as "g(2n + 1)".
func (c Class) entryText(of Subject) string {
	var args []string
	for i, residue := range c.Residue {
		args = append(args, linearText(c.Modulus, of.Coordinates[i], residue))
	}
	return of.callAt(args...)
}

// expr is the right side of the relation, for arguments in its class.
func (r Relation) expr() *formula.Expr {
	var q, source []*formula.Expr
	for i, residue := range r.From.Residue {
		q = append(q, quotient(argument(i), r.Class.Modulus))
		source = append(source, plus(times(r.From.Modulus, q[i]), residue))
	}
	sum := times(r.Factor, apply("self", source...))
	for i, slope := range r.Slope {
		sum = plusTimes(sum, slope, q[i])
	}
	return plus(sum, r.Constant)
}

func (r Relation) equation(of Subject) string {
	sum := plusTimesText("", r.Factor, r.From.entryText(of))
	for i, slope := range r.Slope {
		sum = plusTimesText(sum, slope, of.Coordinates[i])
	}
	if sum == "" && r.Constant == Outside {
		return r.Class.entryText(of) + " is not in the game"
	}
	return r.Class.entryText(of) + " = " + cmp.Or(plusText(sum, r.Constant), "0")
}

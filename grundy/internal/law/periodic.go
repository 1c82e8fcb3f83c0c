package law

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// Longer lists than these would fill several lines, and the code has them all.
const (
	mostResiduesShown   = 40
	mostExceptionsShown = 50
)

// Periodic says that g(n + Period) = g(n) + Saltus for all n from Preperiod on.
type Periodic struct {
	Period, Preperiod, Saltus int64
	// Terms are the first Preperiod + Period entries.
	Terms []int64
}

// Kind is KindPeriod.
func (p Periodic) Kind() Kind { return KindPeriod }

// Length counts the terms.
func (p Periodic) Length() int { return len(p.Terms) }

// Func is a function of one coordinate.
func (p Periodic) Func() formula.Func { return p.funcOf(argument(0)) }

// Sentence gives the period, the preperiod and any saltus.
func (p Periodic) Sentence(of Subject) string {
	text := fmt.Sprintf("%s have period %d from %s = %d", of.entries(), p.Period, of.Coordinates[0], p.Preperiod)
	if p.Saltus != 0 {
		text += fmt.Sprintf(", with saltus %d", p.Saltus)
	}
	return text + "."
}

// Symbols gives the repeating part and its exceptions.
func (p Periodic) Symbols(of Subject) string { return p.symbolsIn(of, of.Coordinates[0]) }

// Residues is the table for which, from Preperiod on,
// g(n) = table[n mod Period] + Saltus·⌊n/Period⌋.
func (p Periodic) Residues() []int64 {
	table := make([]int64, p.Period)
	for n := p.Preperiod; n < p.Preperiod+p.Period; n++ {
		table[n%p.Period] = p.Terms[n] - p.Saltus*(n/p.Period)
	}
	return table
}

// Exceptions lists the positions of the game that do not follow Residues.
func (p Periodic) Exceptions() []int64 {
	table := p.Residues()
	var exceptions []int64
	for n := range p.Preperiod {
		regular := table[n%p.Period] + p.Saltus*(n/p.Period)
		if p.Terms[n] > Outside && p.Terms[n] != regular {
			exceptions = append(exceptions, n)
		}
	}
	return exceptions
}

// funcOf is the function that gives term number x.
func (p Periodic) funcOf(x *formula.Expr) formula.Func {
	repeating := formula.Case{Then: p.repeatingExpr(x)}
	if p.Preperiod == 0 {
		return formula.Func{repeating}
	}
	early := formula.Case{If: apply("<", x, number(p.Preperiod)), Then: lookUp(p.Terms[:p.Preperiod], x)}
	return formula.Func{early, repeating}
}

// stairWidth is the w for which table[r] = ⌊r/w⌋, which is the length of the
// table if that is all 0. It is 0 if there is none.
func stairWidth(table []int64) int64 {
	width := slices.IndexFunc(table, func(entry int64) bool { return entry != 0 })
	if width < 0 {
		return int64(len(table))
	}
	for r, entry := range table {
		if width == 0 || entry != int64(r/width) {
			return 0
		}
	}
	return int64(width)
}

// repeatingExpr is term x from Preperiod on, without a table if it can be.
func (p Periodic) repeatingExpr(x *formula.Expr) *formula.Expr {
	table := p.Residues()
	if p.Period == 1 {
		return plus(times(p.Saltus, x), table[0])
	}
	residue := remainder(x, p.Period)
	var within *formula.Expr
	switch width := stairWidth(table); width {
	case 0:
		within = &formula.Expr{Op: "at", Args: []*formula.Expr{residue}, Table: table}
	case p.Period:
		within = number(0)
	default:
		within = quotient(residue, width)
	}
	return plusTimes(within, p.Saltus, quotient(x, p.Period))
}

// repeatingText is repeatingExpr for people.
func (p Periodic) repeatingText(x string) string {
	table := p.Residues()
	if p.Period == 1 {
		return cmp.Or(linearText(p.Saltus, x, table[0]), "0")
	}
	residue := fmt.Sprintf("%s mod %d", x, p.Period)
	var within string
	switch width := stairWidth(table); width {
	case 0:
		list := entriesText(table, mostResiduesShown)
		if p.Saltus != 0 { // the saltus is taken off, so that −1 is a number like any other
			list = ListText(table, mostResiduesShown)
		}
		within = fmt.Sprintf("[%s] at %s", list, residue)
	case p.Period:
		within = ""
	case 1:
		within = residue
	default:
		within = fmt.Sprintf("⌊(%s)/%d⌋", residue, width)
	}
	if p.Saltus != 0 && within != "" {
		within = "(" + within + ")"
	}
	return cmp.Or(plusTimesText(within, p.Saltus, fmt.Sprintf("⌊%s/%d⌋", x, p.Period)), "0")
}

// symbolsIn states the law with x for the number of the term.
func (p Periodic) symbolsIn(of Subject, x string) string {
	if of.Outcomes && p.Period == 1 {
		return constantOutcomeText(of, x, p.Residues()[0] == 0, runsText(p.Exceptions(), mostExceptionsShown))
	}
	exceptions := ListText(p.Exceptions(), mostExceptionsShown)
	text := of.Call() + " = " + p.repeatingText(x)
	if of.Outcomes {
		text = fmt.Sprintf("%s ⇔ %s mod %d %s", of.member(), x, p.Period, amongText(p.losingResidues()))
	}
	if exceptions != "" {
		text += fmt.Sprintf(", except at %s = %s", x, exceptions)
	}
	if exceptions != "" && !of.Outcomes {
		var values []int64
		for _, n := range p.Exceptions() {
			values = append(values, p.Terms[n])
		}
		text += ", where it is " + ListText(values, mostExceptionsShown)
	}
	return text
}

// amongText writes "= 2" or "∈ {0, 2}".
func amongText(numbers []int64) string {
	if len(numbers) == 1 {
		return fmt.Sprint("= ", numbers[0])
	}
	return "∈ {" + ListText(numbers, mostResiduesShown) + "}"
}

func (p Periodic) losingResidues() []int64 {
	var losing []int64
	for r, entry := range p.Residues() {
		if entry == 0 {
			losing = append(losing, int64(r))
		}
	}
	return losing
}

// constantOutcomeText states an outcome that is the same for all x but some.
func constantOutcomeText(of Subject, x string, losing bool, exceptions string) string {
	switch {
	case losing && exceptions == "":
		return "always " + of.member()
	case losing:
		return fmt.Sprintf("%s ⇔ %s ∉ {%s}", of.member(), x, exceptions)
	case exceptions == "":
		return "never " + of.member()
	}
	if !strings.ContainsAny(exceptions, ",.") {
		return fmt.Sprintf("%s ⇔ %s = %s", of.member(), x, exceptions)
	}
	return fmt.Sprintf("%s ⇔ %s ∈ {%s}", of.member(), x, exceptions)
}

// Finite says that the losing positions come to an end. It is the period 1 of
// outcomes in which every position from Preperiod on is a win.
type Finite struct {
	Periodic
	// Certain says that they do not only seem to.
	Certain bool
}

// Kind is KindFinite.
func (f Finite) Kind() Kind { return KindFinite }

// Sentence says where the losing positions end.
func (f Finite) Sentence(of Subject) string {
	last := f.Preperiod - 1
	verb := "seem to end"
	if f.Certain {
		verb = "end"
	}
	return fmt.Sprintf("The %s %s: there is none beyond %s = %d.", of.Members(), verb, of.Coordinates[0], last)
}

package law

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// Saltuses says that g(n + p) = g(n) + Saltus[n mod p] from Preperiod on, where p is the length of Saltus.
type Saltuses struct {
	Saltus    []int64
	Preperiod int64
	// Terms are the first Preperiod + p entries.
	Terms []int64
}

// Kind is KindPeriod.
func (s Saltuses) Kind() Kind { return KindPeriod }

// Length counts the terms and the saltuses.
func (s Saltuses) Length() int { return len(s.Terms) + len(s.Saltus) }

func (s Saltuses) period() int64 { return int64(len(s.Saltus)) }

// starts is the table for which g(n) = starts[n mod p] + Saltus[n mod p]·⌊n/p⌋.
func (s Saltuses) starts() []int64 {
	p := s.period()
	table := make([]int64, p)
	for n := s.Preperiod; n < s.Preperiod+p; n++ {
		table[n%p] = s.Terms[n] - s.Saltus[n%p]*(n/p)
	}
	return table
}

// Func is a function of one coordinate.
func (s Saltuses) Func() formula.Func {
	n := argument(0)
	at := func(table []int64) *formula.Expr {
		return &formula.Expr{Op: "at", Args: []*formula.Expr{remainder(n, s.period())}, Table: table}
	}
	// There is a case for each saltus, so that every product has a constant factor.
	var f formula.Func
	for _, saltus := range slices.Compact(slices.Sorted(slices.Values(s.Saltus))) {
		entry := plusTimes(at(s.starts()), saltus, quotient(n, s.period()))
		f = append(f, formula.Case{If: apply("==", at(s.Saltus), number(saltus)), Then: entry})
	}
	f[len(f)-1].If = nil
	return Corner{Side: s.Preperiod, Entries: s.Terms[:s.Preperiod]}.before(f, 1)
}

// Sentence gives the period.
func (s Saltuses) Sentence(of Subject) string {
	const form = "%s have period %d from %s = %d, with a saltus that differs by residue."
	return fmt.Sprintf(form, of.entries(), s.period(), of.Coordinates[0], s.Preperiod)
}

// Symbols gives the two tables, and the entries before the period.
func (s Saltuses) Symbols(of Subject) string {
	n := of.Coordinates[0]
	text := fmt.Sprintf("%s = c + s·⌊%s/%d⌋, where at %[2]s mod %[3]d, c is [%s] and s is [%s]",
		of.Call(), n, s.period(), ListText(s.starts(), mostResiduesShown), ListText(s.Saltus, mostResiduesShown))
	if slices.Max(append(s.Terms[:s.Preperiod:s.Preperiod], Outside)) > Outside {
		text += fmt.Sprintf("; below %d it is %s", s.Preperiod, entriesText(s.Terms[:s.Preperiod], mostExceptionsShown))
	}
	return text
}

// AsCases is the law as a formula with a line for each residue, if the slopes are whole and there is no preperiod.
func (s Saltuses) AsCases() (Formula, bool) {
	p := s.period()
	n := argument(0)
	var lines []*formula.Expr
	for residue, start := range s.starts() {
		slope := s.Saltus[residue] / p
		if slope*p != s.Saltus[residue] {
			return Formula{}, false
		}
		lines = append(lines, plus(times(slope, n), start-slope*int64(residue)))
	}
	var f formula.Func
	usual := lines[len(lines)-1]
	for residue, line := range lines {
		if !isSame(line, usual) {
			f = append(f, formula.Case{If: apply("==", remainder(n, p), number(int64(residue))), Then: line})
		}
	}
	hasExceptions := slices.ContainsFunc(s.Terms[:s.Preperiod], func(entry int64) bool { return entry > Outside })
	return Formula{Cases: append(f, formula.Case{Then: usual})}, !hasExceptions
}

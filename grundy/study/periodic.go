package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/repeat"
)

// A cycle is terms that repeat, with a saltus, from Start on.
type cycle struct {
	repeat.Arithmetic
	terms []int64 // up to the end of the first period
}

// findCycle finds a cycle that is seen at least three times. Short sequences
// get a plain search.
func findCycle(terms []int64) (cycle, bool) {
	a, ok := repeat.Observe(terms)
	for p := 1; !ok && len(terms) < 64 && 3*p+1 < len(terms); p++ {
		a = repeat.Arithmetic{Period: p, Start: len(terms) - 1 - p, Saltus: terms[len(terms)-1] - terms[len(terms)-1-p]}
		for a.Start > 0 && terms[a.Start-1+p]-terms[a.Start-1] == a.Saltus {
			a.Start--
		}
		ok = a.Start <= len(terms)/4 && a.Saltus >= 0
	}
	if !ok || a.Saltus > 8*int64(a.Period) { // which would outgrow 64 bits
		return cycle{}, false
	}
	return cycle{a, terms[:a.Start+a.Period]}, true
}

// residues gives the repeating part as saltus·⌊x/period⌋ + table[x mod period].
func (c cycle) residues() []int64 {
	table := make([]int64, c.Period)
	for x := c.Start; x < len(c.terms); x++ {
		table[x%c.Period] = c.terms[x] - c.Saltus*int64(x/c.Period)
	}
	return table
}

// closed writes the repeating part as a function of x, briefly if it can.
func (c cycle) closed(x expr, name string) (expr, string) {
	table, p := c.residues(), int64(c.Period)
	residue, residueText := divide("%", x, p), fmt.Sprintf("%s mod %d", name, p)
	whole, wholeText := divide("/", x, p), fmt.Sprintf("⌊%s/%d⌋", name, p)
	if p == 1 {
		return plus(plus(nil, c.Saltus, x), table[0], num(1)), cmp.Or(plusText(plusText("", c.Saltus, name), table[0], ""), "0")
	}
	run := int64(slices.IndexFunc(table, func(v int64) bool { return v != 0 }))
	stairs := run > 0
	for r, v := range table {
		stairs = stairs && v == int64(r)/run
	}
	inner, text := &formula.Expr{Op: "at", Args: []expr{residue}, Table: table}, fmt.Sprintf("[%s] at %s", listText(table, 40), residueText)
	switch {
	case run < 0:
		inner, text = num(0), ""
	case stairs && run == 1:
		inner, text = residue, residueText
	case stairs:
		inner, text = divide("/", residue, run), fmt.Sprintf("⌊(%s)/%d⌋", residueText, run)
	}
	if c.Saltus != 0 && text != "" {
		text = "(" + text + ")"
	}
	return plus(inner, c.Saltus, whole), plusText(text, c.Saltus, wholeText)
}

// cases is the function x ↦ term x.
func (c cycle) cases(x expr) formula.Func {
	tail, _ := c.closed(x, "")
	if c.Start == 0 {
		return formula.Func{{Then: tail}}
	}
	return formula.Func{{If: op("<", x, num(int64(c.Start))), Then: lookUp(c.terms[:c.Start], x)}, {Then: tail}}
}

// describe states the cycle as a formula of name, with its exceptions.
func (c cycle) describe(s *sample, name string) string {
	table := c.residues()
	var zeros, exceptions []int64
	for r, v := range table {
		if v == 0 {
			zeros = append(zeros, int64(r))
		}
	}
	for x, v := range c.terms[:c.Start] {
		if v >= 0 && v != table[x%c.Period]+c.Saltus*int64(x/c.Period) {
			exceptions = append(exceptions, int64(x))
		}
	}
	_, text := c.closed(arg(0), name)
	switch {
	case !s.outcomes:
		text = s.call() + " = " + text
	case c.Period > 1:
		text = fmt.Sprintf("losing ⇔ %s mod %d ∈ {%s}", name, c.Period, listText(zeros, 40))
	case exceptions != nil && zeros != nil:
		return fmt.Sprintf("losing ⇔ %s ∉ {%s}", name, listText(exceptions, 50))
	case exceptions != nil:
		return fmt.Sprintf("losing ⇔ %s ∈ {%s}", name, listText(exceptions, 50))
	case zeros != nil:
		text = "always losing"
	default:
		text = "never losing"
	}
	if exceptions != nil {
		text += fmt.Sprintf(", except at %s = %s", name, listText(exceptions, 50))
	}
	return text
}

func (c cycle) law(s *sample) law {
	text := fmt.Sprintf("%s have period %d from %s = %d", s.subject(), c.Period, s.names[0], c.Start)
	if c.Saltus != 0 {
		text += fmt.Sprint(", with saltus ", c.Saltus)
	}
	return law{"period", text + ".", c.describe(s, s.names[0]), c.cases(arg(0)), len(c.terms)}
}

// periodicLaws proposes a period of one coordinate, or one in each of two.
func periodicLaws(s *sample) []law {
	if len(s.names) == 1 {
		c, ok := findCycle(s.entries)
		if !ok || len(s.entries) < 16 {
			return nil
		}
		found := c.law(s)
		if s.outcomes && c.Period == 1 && c.terms[c.Start] == 1 && c.Start > 0 {
			found.kind, found.text = "finite", fmt.Sprintf("The losing positions seem to end: none follows %s = %d.", s.names[0], c.Start-1)
		}
		return []law{found}
	}
	// Rows and columns repeat as their hashes do.
	hashes := [2][]int64{make([]int64, s.size[0]), make([]int64, s.size[1])}
	for i, entry := range s.entries {
		for c, x := range [2]int64{int64(i) / s.size[1], int64(i) % s.size[1]} {
			hashes[c][x] = (hashes[c][x]*1_000_003 + entry + 2) % (1<<40 + 15)
		}
	}
	across, ok := findCycle(hashes[0])
	up, alsoOK := findCycle(hashes[1])
	if !ok || !alsoOK || across.Saltus != 0 || up.Saltus != 0 || len(across.terms)*len(up.terms) > 1<<14 {
		return nil
	}
	var table []int64
	for x := range across.terms {
		table = append(table, s.entries[int64(x)*s.size[1]:][:len(up.terms)]...)
	}
	reduce := func(c cycle, x expr) expr {
		if start := int64(c.Start); start > 0 {
			return op("min", x, plus(divide("%", op("abs", plus(x, -start, num(1))), int64(c.Period)), start, num(1)))
		}
		return divide("%", x, int64(c.Period))
	}
	a, b, g := s.names[0], s.names[1], s.symbol()
	text := fmt.Sprintf("%s have period %d in %s from %d, and period %d in %s from %d.", s.subject(), across.Period, a, across.Start, up.Period, b, up.Start)
	short := fmt.Sprintf("%s(%s + %d, %s) = %[1]s(%[2]s, %[4]s + %d) = %s, from the rows %.200v", g, a, across.Period, b, up.Period, s.call(), fmt.Sprint(slices.Collect(slices.Chunk(table, len(up.terms)))))
	index := plus(plus(nil, int64(len(up.terms)), reduce(across, arg(0))), 1, reduce(up, arg(1)))
	return []law{{"period", text, short, formula.Func{{Then: lookUp(table, index)}}, len(table)}}
}

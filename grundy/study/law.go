package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
)

// A sample is a table of one or two coordinates from 0, as plain numbers. An
// entry is -1 outside the game.
type sample struct {
	name     string // of the entries, if they are not values or outcomes
	names    []string
	size     [2]int64 // the second is 1 for one coordinate
	entries  []int64
	outcomes bool // whether the entries are 0 and 1 for a loss and a win
}

func newSample(t *grundy.Table, outcomes bool) (*sample, error) {
	s, free := &sample{size: [2]int64{1, 1}, outcomes: outcomes}, t.Box.Free()
	for i, c := range free {
		s.names, s.size[i] = append(s.names, t.Box[c].Name), t.Box[c].Max+1
	}
	s.entries = slices.Repeat([]int64{-1}, int(s.size[0]*s.size[1]))
	err := t.Each(func(p grundy.Position, entry int64) bool {
		i := p[free[0]] * s.size[1]
		if len(free) == 2 {
			i += p[free[1]]
		}
		if s.entries[i] = entry; outcomes {
			s.entries[i] = min(entry, 1)
		}
		return true
	})
	// What lies beyond the end of the game could confirm nothing.
	for len(free) == 1 && len(s.entries) > 1 && s.entries[len(s.entries)-1] < 0 {
		s.entries, s.size[0] = s.entries[:len(s.entries)-1], s.size[0]-1
	}
	return s, err
}

func (s *sample) at(x, y int64) int64 { return s.entries[x*s.size[1]+y] }

// head is the part that laws are fitted to: an eighth of one coordinate, or a
// third of each of two. The rest confirms or refutes them.
func (s *sample) head() *sample {
	h := &sample{names: s.names, size: [2]int64{s.size[0] / 8, 1}, outcomes: s.outcomes}
	if len(s.names) == 2 {
		h.size = [2]int64{s.size[0] / 3, s.size[1] / 3}
	}
	for x := range h.size[0] {
		h.entries = append(h.entries, s.entries[x*s.size[1]:][:h.size[1]]...)
	}
	return h
}

// obeys tests a law on every entry.
func (s *sample) obeys(f formula.Func) bool {
	args := make([]int64, 2)
	for i, entry := range s.entries {
		args[0], args[1] = int64(i)/s.size[1], int64(i)%s.size[1]
		if entry >= 0 && f.Eval(args...) != entry {
			return false
		}
	}
	return true
}

// symbol is what a law of the sample calls its function.
func (s *sample) symbol() string {
	if s.outcomes {
		return "wins"
	}
	return cmp.Or(s.name, "g")
}

func (s *sample) call() string { return s.symbol() + "(" + strings.Join(s.names, ", ") + ")" }

func (s *sample) subject() string {
	if s.outcomes {
		return "The outcomes"
	}
	return "The values"
}

// A law is a detector's proposal. The shortest that the whole sample obeys wins.
type law struct {
	kind, text, short string
	f                 formula.Func
	length            int
}

type expr = *formula.Expr

func num(x int64) expr                  { return &formula.Expr{Op: "number", Value: x} }
func arg(i int) expr                    { return &formula.Expr{Op: "argument", Value: int64(i)} }
func op(name string, args ...expr) expr { return &formula.Expr{Op: name, Args: args} }

// lookUp reads a table, in which positions outside the game may have any value.
func lookUp(table []int64, index expr) expr {
	table = slices.Clone(table)
	for i := range table {
		table[i] = max(table[i], 0)
	}
	if slices.Max(table) == slices.Min(table) {
		return num(table[0])
	}
	return &formula.Expr{Op: "at", Args: []expr{index}, Table: table}
}

// divide is x / k or x % k.
func divide(name string, x expr, k int64) expr {
	if k == 1 && name == "/" {
		return x
	} else if k == 1 {
		return num(0)
	}
	return op(name, x, num(k))
}

// plus is sum + k·x, where sum may be nil.
func plus(sum expr, k int64, x expr) expr {
	if x.Op == "number" {
		k, x = k*x.Value, nil
	}
	if sum != nil && sum.Op == "number" && sum.Value == 0 {
		sum = nil
	}
	name := "+"
	if k < 0 && sum != nil {
		name, k = "-", -k
	}
	switch {
	case k == 0 && sum != nil:
		return sum
	case k == 0 || x == nil:
		x = num(k)
	case k != 1:
		x = op("*", num(k), x)
	}
	if sum == nil {
		return x
	}
	return op(name, sum, x)
}

// plusText is plus for people: "2n + 1".
func plusText(sum string, k int64, x string) string {
	if k == 0 {
		return sum
	}
	sign, factor := map[bool]string{false: " + ", true: " − "}[k < 0], fmt.Sprint(max(k, -k))
	if factor == "1" && x != "" {
		factor = ""
	} else if len(x) > 1 {
		factor += "·"
	}
	if sum == "" {
		sign = strings.Trim(sign, " +")
	}
	return sum + sign + factor + x
}

// listText writes numbers, at most so many.
func listText(numbers []int64, most int) string {
	words := make([]string, 0, most+1)
	for _, x := range numbers[:min(len(numbers), most)] {
		words = append(words, fmt.Sprint(x))
	}
	if len(numbers) > most {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}

// corner is the case that gives the entries with both coordinates below n.
func (s *sample) corner(n int64) formula.Case {
	if len(s.names) == 1 {
		return formula.Case{If: op("<", arg(0), num(n)), Then: lookUp(s.entries[:n], arg(0))}
	}
	var table []int64
	for x := range n {
		table = append(table, s.entries[x*s.size[1]:][:n]...)
	}
	return formula.Case{If: op("<", op("max", arg(0), arg(1)), num(n)), Then: lookUp(table, plus(plus(nil, n, arg(0)), 1, arg(1)))}
}

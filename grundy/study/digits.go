package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// A class is the positions modulus·q + residue, for all q.
type class struct {
	modulus int64
	residue [2]int64
}

// A relation says that on a class, g = factor·g(from) + slope·q + constant.
// With factor 1 and nothing else it is a transition of an automaton on digits.
type relation struct {
	class
	from             class
	factor, constant int64
	slope            [2]int64
}

const mostClasses = 300

// digitLaws proposes, for each base, relations that cover every position: a
// class that no coarser one explains is split by its next digit.
func digitLaws(s *sample) (laws []law) {
	for _, base := range []int64{2, 3, 5, 6, 7, 10} {
		if relations := explainClasses(s, base); relations != nil {
			laws = append(laws, digitLaw(s, base, relations))
		}
	}
	return laws
}

func explainClasses(s *sample, base int64) (relations []relation) {
	split := []class{{modulus: 1}}
	two := int64(len(s.names) - 1)
	for i := 0; i < len(split); i++ {
		parent := split[i]
		for digits := range base * max(base*two, 1) {
			c := class{parent.modulus * base, [2]int64{parent.residue[0] + digits%base*parent.modulus, parent.residue[1] + digits/base*parent.modulus}}
			// Too few members would let chance explain the class.
			if s.size[0]/c.modulus < 16-10*two || two == 1 && s.size[1]/c.modulus < 6 || len(split)+len(relations) > mostClasses {
				return nil
			}
			sources := slices.DeleteFunc(slices.Clone(split), func(from class) bool { return from.modulus == c.modulus })
			if two == 0 {
				sources = append(sources, class{1, [2]int64{1}}, class{1, [2]int64{-1}})
			}
			if r, ok := relate(s, c, sources); ok {
				relations = append(relations, r)
			} else {
				split = append(split, c)
			}
		}
	}
	return relations
}

func (c class) entry(s *sample, q [2]int64) int64 {
	return s.at(c.modulus*q[0]+c.residue[0], c.modulus*q[1]+c.residue[1])
}

// relate finds the simplest relation for a class. It may fail at q = 0, and for
// one coordinate, at q = 1.
func relate(s *sample, c class, sources []class) (relation, bool) {
	two := int64(len(s.names) - 1)
	for _, factor := range []int64{0, 1, -1, 2, 3, 4, 5, 10} {
		for _, from := range sources {
			r := relation{class: c, from: from, factor: factor}
			rest := func(x, y int64) int64 { return c.entry(s, [2]int64{x, y}) - factor*from.entry(s, [2]int64{x, y}) }
			r.slope = [2]int64{rest(3, two) - rest(2, two), rest(2, 2*two) - rest(2, two)}
			r.constant = rest(2, two) - 2*r.slope[0] - two*r.slope[1]
			// Faster growth than this would leave 64 bits.
			holds := factor*from.modulus <= c.modulus && max(r.slope[0], -r.slope[0])+max(r.slope[1], -r.slope[1]) <= 4*c.modulus
			for x := 2 - 2*two; holds && x < s.size[0]/c.modulus; x++ {
				for y := int64(0); holds && y < max(s.size[1]/c.modulus, 1); y++ {
					holds = x+y == 0 || c.entry(s, [2]int64{x, y}) < 0 || rest(x, y) == r.slope[0]*x+r.slope[1]*y+r.constant
				}
			}
			if holds {
				return r, true
			} else if factor == 0 {
				break
			}
		}
	}
	return relation{}, false
}

func digitLaw(s *sample, base int64, relations []relation) law {
	var f formula.Func
	var equations []string
	var start int64 // where the relations take over from the table
	for _, r := range relations {
		var c formula.Case
		var source []expr
		var left, right []string
		for i, name := range s.names {
			is := op("==", divide("%", arg(i), r.modulus), num(r.residue[i]))
			if c.If != nil {
				is = op("and", c.If, is)
			}
			c.If, source = is, append(source, plus(plus(nil, r.from.modulus, divide("/", arg(i), r.modulus)), r.from.residue[i], num(1)))
			left = append(left, plusText(plusText("", r.modulus, name), r.residue[i], ""))
			right = append(right, plusText(plusText("", r.from.modulus, name), r.from.residue[i], ""))
		}
		c.Then = plus(nil, r.factor, op("self", source...))
		text := plusText("", r.factor, s.symbol()+"("+strings.Join(right, ", ")+")")
		for i, name := range s.names {
			c.Then, text = plus(c.Then, r.slope[i], divide("/", arg(i), r.modulus)), plusText(text, r.slope[i], name)
		}
		c.Then, text = plus(c.Then, r.constant, num(1)), plusText(text, r.constant, "")
		f, equations = append(f, c), append(equations, fmt.Sprintf("%s(%s) = %s", s.symbol(), strings.Join(left, ", "), cmp.Or(text, "0")))
		start = max(start, r.validFrom(s))
	}
	f[len(f)-1].If = nil
	short := strings.Join(equations[:min(len(equations), 24)], ", ")
	if len(equations) > 24 {
		short += ", …"
	}
	short += fmt.Sprintf(", for arguments from %d on", start)
	if s.outcomes {
		short += ", where wins is 0 for a loss and else 1"
	}
	if len(s.names) == 1 {
		short += fmt.Sprintf("; %s starts %s", s.symbol(), listText(s.entries[:start], 24))
	}
	return law{"digits", fmt.Sprintf("%s follow a recurrence on the digits in base %d.", s.subject(), base), short, append(formula.Func{s.corner(start)}, f...), 2 + 2*len(relations)}
}

// validFrom is a position from which the relation holds and leads downwards.
func (r relation) validFrom(s *sample) int64 {
	if len(s.names) == 2 {
		return r.modulus
	}
	for q := int64(1); q >= 0; q-- {
		n, source := r.modulus*q+r.residue[0], r.from.modulus*q+r.from.residue[0]
		if r.factor != 0 && (source < 0 || source >= n || s.entries[source] < 0) || s.entries[n] != r.factor*s.entries[max(source, 0)]+r.slope[0]*q+r.constant {
			return n + 1
		}
	}
	return 1
}

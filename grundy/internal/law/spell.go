package law

import (
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// mostSorted bounds the heaps that are sorted by min and max, since that takes one term for each subset.
const mostSorted = 6

// SpelledOut writes what is made of a list, which is so many coordinates, as an expression of those.
// It is nil if the operator takes no list, or cannot be written so.
func SpelledOut(e *formula.Expr, heaps int) *formula.Expr {
	if heaps == 0 || len(e.Args) == 0 {
		return nil
	}
	members := membersOf(e.Args[0], heaps)
	if len(members) == 0 {
		return nil
	}
	folds := map[string]string{"sum": "+", "nimsum": "xor", "least": "min", "largest": "max"}
	switch {
	case folds[e.Op] != "":
		return fold(folds[e.Op], members)
	case e.Op == "item" && e.Value < int64(len(members)):
		return members[e.Value]
	case e.Op == "columns":
		return &formula.Expr{Op: "call", Args: append(members, e.Args[1]), Func: columnsOf(len(members))}
	case e.Op == "count":
		left := number(int64(len(members)))
		for _, member := range members {
			left = apply("-", left, apply("min", number(1), apply("abs", apply("-", member, e.Args[1]))))
		}
		return left
	}
	return nil
}

// IsReadSpelledOut reports whether people are shown the result of SpelledOut, and not words.
func IsReadSpelledOut(e *formula.Expr) bool {
	return !Uses(formula.Func{{Then: e}}, "sorted", "columns", "count")
}

// membersOf is nil for what is no list, or has a length that depends on the position.
func membersOf(list *formula.Expr, heaps int) []*formula.Expr {
	if list.Op == "list" {
		return arguments(heaps)
	}
	if !slices.Contains([]string{"sorted", "reversed", "gaps", "alternate", "each"}, list.Op) {
		return nil
	}
	source := membersOf(list.Args[0], heaps)
	if list.Op == "sorted" && len(source) > mostSorted {
		return nil
	}
	var members []*formula.Expr
	for i, member := range source {
		switch {
		case list.Op == "sorted":
			member = nthLeast(source, i)
		case list.Op == "reversed":
			member = source[len(source)-1-i]
		case list.Op == "gaps" && i > 0:
			member = apply("-", member, source[i-1])
		case list.Op == "alternate" && int64(i)%2 != list.Value:
			continue
		case list.Op == "each":
			member = imageOf(list.Args[1], member, i+1)
		}
		members = append(members, member)
	}
	return members
}

func imageOf(image, member *formula.Expr, place int) *formula.Expr {
	meanings := map[string]*formula.Expr{"member": member, "place": number(int64(place))}
	return replace(image, func(e *formula.Expr) *formula.Expr { return meanings[e.Op] })
}

// nthLeast counts from 0. It is the least maximum of any n + 1 of the members.
func nthLeast(members []*formula.Expr, n int) *formula.Expr {
	var maxima []*formula.Expr
	for subset := range 1 << len(members) {
		var chosen []*formula.Expr
		for i, member := range members {
			if subset>>i&1 != 0 {
				chosen = append(chosen, member)
			}
		}
		if len(chosen) == n+1 {
			maxima = append(maxima, fold("max", chosen))
		}
	}
	return fold("min", maxima)
}

// columnsOf is the operator columns as a function of so many numbers and the modulus.
func columnsOf(count int) formula.Func {
	var ones, halves []*formula.Expr
	for _, x := range arguments(count) {
		ones = append(ones, remainder(x, 2))
		halves = append(halves, quotient(x, 2))
	}
	modulus := argument(count)
	lowest := apply("min", number(1), apply("%", fold("+", ones), modulus))
	return formula.Func{
		{If: apply("==", fold("max", arguments(count)), number(0)), Then: number(0)},
		{Then: plusTimes(lowest, 2, apply("self", append(halves, modulus)...))},
	}
}

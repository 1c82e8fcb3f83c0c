package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// A recurrence says that a(i) = near·a(i−1) + far·a(i−lag) + constant.
type recurrence struct {
	near, far, constant int64
	lag                 int
}

func (r recurrence) next(terms []int64) int64 {
	return r.near*terms[len(terms)-1] + r.far*terms[len(terms)-r.lag] + r.constant
}

const mostTerms = 5000

// findRecurrence finds the simplest recurrence that gives the last four terms
// or more, and at least a third of them all.
func findRecurrence(terms []int64) (recurrence, bool) {
	n := len(terms)
	for lag := 1; lag <= 100 && lag+4 <= n; lag++ {
		for _, near := range []int64{0, 1, 2, 3, 4, -1} {
			r := recurrence{near: near, lag: lag}
			rest := func(i int) int64 { return terms[i] - near*terms[i-1] }
			r.far = (rest(n-1) - rest(n-2)) / (terms[n-1-lag] - terms[n-2-lag])
			r.constant = rest(n-1) - r.far*terms[n-1-lag]
			from := n
			for from > lag && r.next(terms[:from-1]) == terms[from-1] {
				from--
			}
			if n-from >= max(4, n/3) && max(r.far, -r.far, r.constant, -r.constant) < 1000 {
				return r, true
			}
		}
	}
	return recurrence{}, false
}

// extend carries the terms beyond the reach of a formula, if few do that.
func (r recurrence) extend(terms []int64) ([]int64, bool) {
	for terms = slices.Clone(terms); len(terms) < mostTerms; terms = append(terms, r.next(terms)) {
		last := terms[len(terms)-1]
		if size := float64(r.near)*float64(last) + float64(r.far)*float64(terms[len(terms)-r.lag]); size > math.MaxInt64/2 {
			return terms, true
		} else if r.next(terms) <= last {
			break
		}
	}
	return nil, false
}

// recurrenceLaws proposes a recurrence for the losing positions, for the
// winning ones, or for the places at which the outcome changes.
func recurrenceLaws(s *sample) (laws []law) {
	if !s.outcomes || len(s.names) > 1 {
		return nil
	}
	var lists [3][]int64
	previous := int64(0)
	for n, entry := range s.entries {
		if entry >= 0 {
			if lists[entry] = append(lists[entry], int64(n)); entry != previous {
				lists[2], previous = append(lists[2], int64(n)), entry
			}
		}
	}
	for i, what := range []string{"The losing positions", "The winning positions", "The positions at which the outcome changes, from a loss at first,"} {
		r, ok := findRecurrence(lists[i][:min(len(lists[i]), mostTerms)])
		if !ok {
			continue
		}
		terms, ok := r.extend(lists[i])
		if !ok {
			continue
		}
		rank := func(x expr) expr { return &formula.Expr{Op: "rank", Args: []expr{x}, Table: terms} }
		f := formula.Func{{If: op("==", rank(arg(0)), rank(plus(arg(0), -1, num(1)))), Then: num(int64(1 - i))}, {Then: num(int64(i))}}
		if i == 2 {
			f = formula.Func{{Then: divide("%", rank(arg(0)), 2)}}
		}
		equation := plusText(plusText(plusText("", r.near, "a(i−1)"), r.far, fmt.Sprintf("a(i−%d)", r.lag)), r.constant, "")
		laws = append(laws, law{"recurrence", what + " follow a linear recurrence.", fmt.Sprintf("%s, where in the end a(i) = %s", listText(terms, 12+r.lag), equation), f, 3 + r.lag + i})
	}
	return laws
}

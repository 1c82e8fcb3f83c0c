package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
)

// A recurrence says that a(i) = ⌊(near·a(i−1) + far·a(i−lag) + constant) / divisor⌋.
// Where the divisor is not 1, near is 0 and lag is 1.
type recurrence struct {
	near, far, constant, divisor int64
	lag                          int
}

func (r recurrence) next(terms []int64) int64 {
	far := terms[len(terms)-r.lag] // divided first, so that nothing overflows
	return r.near*terms[len(terms)-1] + far/r.divisor*r.far + (far%r.divisor*r.far+r.constant)/r.divisor
}

func (r recurrence) String() string {
	text := plusText(plusText(plusText("", r.near, "a(i−1)"), r.far, fmt.Sprintf("a(i−%d)", r.lag)), r.constant, "")
	if r.divisor > 1 {
		return fmt.Sprintf("⌊(%s)/%d⌋", text, r.divisor)
	}
	return text
}

// explains reports whether r gives so many of the last terms, and at least a
// third of them all.
func (r recurrence) explains(terms []int64, least int) bool {
	from := len(terms)
	for from > r.lag && r.next(terms[:from-1]) == terms[from-1] {
		from--
	}
	return len(terms)-from >= max(least, len(terms)/3) && max(r.far, -r.far, r.constant, -r.constant) < 1000
}

const mostTerms = 5000

// findRecurrence finds the simplest recurrence for ascending terms.
func findRecurrence(terms []int64) (recurrence, bool) {
	n := len(terms)
	for lag := 1; lag <= 100 && lag+4 <= n; lag++ {
		for _, near := range []int64{0, 1, 2, 3, 4, -1} {
			r := recurrence{near: near, lag: lag, divisor: 1}
			rest := func(i int) int64 { return terms[i] - near*terms[i-1] }
			r.far = (rest(n-1) - rest(n-2)) / (terms[n-1-lag] - terms[n-2-lag])
			if r.constant = rest(n-1) - r.far*terms[n-1-lag]; r.explains(terms, 4) {
				return r, true
			}
		}
	}
	// Rounding hides the constant, so every residue must have been seen.
	for divisor := int64(2); divisor <= 12 && n >= 10; divisor++ {
		var fitting []recurrence
		for constant := range 4 * divisor {
			r := recurrence{far: (divisor*terms[n-1] + terms[n-2]/2) / terms[n-2], constant: constant, divisor: divisor, lag: 1}
			if r.far > divisor && r.explains(terms, 8) {
				fitting = append(fitting, r)
			}
		}
		if len(fitting) == 1 {
			return fitting[0], true
		}
	}
	return recurrence{}, false
}

// extend carries the terms beyond the reach of a formula, if few do that.
func (r recurrence) extend(terms []int64) ([]int64, bool) {
	for terms = slices.Clone(terms); len(terms) < mostTerms; terms = append(terms, r.next(terms)) {
		last := terms[len(terms)-1]
		if size := float64(r.near)*float64(last) + float64(r.far)*float64(terms[len(terms)-r.lag])/float64(r.divisor); size > math.MaxInt64/2 {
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
		laws = append(laws, law{"recurrence", what + " follow a recurrence.", fmt.Sprintf("%s, where in the end a(i) = %v", listText(terms, 12+r.lag), r), f, 3 + r.lag + i})
	}
	return laws
}

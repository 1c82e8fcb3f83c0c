package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// fits reports whether side(p·x + …, q·x + …, d) stays within 64 bits, and its
// squares within 128, for any x up to the reach of a formula.
func fits(p, q float64, d int64) bool {
	return p*formula.Reach < 9e18 && q*formula.Reach < 9e18 && q*q*float64(d) < 330
}

// beattyLaws proposes that, apart from a few small ones, the losing positions
// are (⌊kα + γ⌋, ⌊kα + γ⌋ + tk + c) and their mirror images.
func beattyLaws(s *sample) []law {
	if !s.outcomes || len(s.names) < 2 {
		return nil
	}
	var lower, gaps []int64
	for i, entry := range s.entries {
		if x, y := int64(i)/s.size[1], int64(i)%s.size[1]; entry == 0 && x <= y && y < s.size[0] {
			lower, gaps = append(lower, x), append(gaps, y-x)
		}
	}
	n := len(lower)
	if n < 8 || gaps[n-1] <= gaps[n-2] {
		return nil
	}
	t := gaps[n-1] - gaps[n-2]
	c, skip := gaps[n-1]%t, min(n/4, 4)
	lower, gaps = lower[skip:], gaps[skip:]
	// Two sequences of slopes α and α+t hold each number once if 1/α + 1/(α+t) = 1.
	slopes := []Slope{Slope{2 - t, 1, t*t + 4, 2}.reduced()}
	rise, run := float64(lower[len(lower)-1]-lower[0]), float64(len(lower)-1)
	if alpha, ok := nameSlope((rise-1)/run, (rise+1)/run); ok {
		slopes = append(slopes, alpha)
	}
	var laws []law
	for _, alpha := range slopes {
		lo, hi := math.Inf(-1), math.Inf(1)
		for i, x := range lower {
			miss := float64(x) - alpha.Value()*float64(gaps[i]/t)
			lo, hi = max(lo, miss), min(hi, miss+1)
		}
		if gamma, ok := nameOffset(alpha, lo, hi); ok {
			laws = append(laws, beattyLaw(s, alpha, gamma, t, c)...)
		}
	}
	return laws
}

// nameOffset finds the simplest number of α's field from lo up to hi, if the
// interval is so narrow that this is unlikely to be chance.
func nameOffset(alpha Slope, lo, hi float64) (Slope, bool) {
	for h := int64(0); h <= 6 && lo < hi && (h <= 1 || float64(h)*(hi-lo) < 0.25); h++ {
		for _, w := range []int64{alpha.W, 2 * alpha.W} {
			for _, v := range []int64{h, -h} {
				u := int64(math.Ceil(lo*float64(w) - float64(v)*math.Sqrt(float64(alpha.D)) - 1e-9))
				if gamma := (Slope{u, v, alpha.D, w}); gamma.Value() < hi-1e-9 {
					return gamma, true
				}
			}
		}
	}
	return Slope{}, false
}

func beattyLaw(s *sample, alpha, gamma Slope, t, c int64) []law {
	scale := gamma.W / alpha.W
	p, q := alpha.U*scale, alpha.V*scale
	if !fits(float64(gamma.W)+math.Abs(float64(p))/float64(t), math.Abs(float64(q))/float64(t), alpha.D) {
		return nil
	}
	gap := op("abs", op("-", arg(0), arg(1)))
	k := divide("/", gap, t)
	// side compares the smaller coordinate, plus more, with kα + γ.
	side := func(more int64) expr {
		left := plus(plus(plus(nil, gamma.W, op("min", arg(0), arg(1))), -p, k), more*gamma.W-gamma.U, num(1))
		return op("side", left, plus(plus(nil, q, k), gamma.V, num(1)), num(alpha.D))
	}
	f := formula.Func{{If: op("and", op("<", side(0), num(1)), op("<", num(0), side(1))), Then: num(0)}, {Then: num(1)}}
	if t > 1 {
		f = append(formula.Func{{If: op("!=", divide("%", gap, t), num(c)), Then: num(1)}}, f...)
	}
	floor := "⌊" + alpha.times("k") + "⌋"
	if gamma.U != 0 || gamma.V != 0 {
		floor = fmt.Sprintf("⌊%s + (%v)⌋", alpha.times("k"), gamma.reduced())
	}
	short := fmt.Sprintf("losing ⇔ {%s} = {%s, %s} for some k ≥ 0", strings.Join(s.names, ", "), floor, plusText(plusText(floor, t, "k"), c, ""))
	var small int64 // the exceptions lie below this
	for i, entry := range s.entries {
		if x, y := int64(i)/s.size[1], int64(i)%s.size[1]; max(x, y) < min(s.size[0], s.size[1], 64)/4 && entry >= 0 && f.Eval(x, y) != entry {
			small = max(small, x+1, y+1)
		}
	}
	if small > 0 {
		f, short = append(formula.Func{s.corner(small)}, f...), fmt.Sprintf("%s, with exceptions where both are below %d", short, small)
	}
	return []law{{"beatty", "The losing positions are a pair of Beatty sequences.", short, f, 6 + int(small*small)}}
}

// coneLaws proposes that the outcome changes only at the axes and the edges.
func coneLaws(s *sample, edges []Line) []law {
	if !s.outcomes || len(edges) == 0 || !edges[0].Edge {
		return nil
	}
	x, y := arg(0), arg(1)
	tests := []expr{op("==", op("max", x, y), num(0)), op("==", x, num(0)), op("==", y, num(0))}
	var names []string
	for _, edge := range edges {
		e := edge.Exact
		if e.W == 0 || !fits(float64(e.W)+math.Abs(float64(e.U)), math.Abs(float64(e.V)), e.D) {
			return nil
		}
		side := op("side", plus(plus(nil, e.W, y), -e.U, x), plus(nil, e.V, x), num(e.D))
		if tests, names = append(tests, op("<", num(0), side)), append(names, e.String()); e.V == 0 {
			tests = append(tests, op("==", side, num(0)))
		}
	}
	// Number the regions, then read the outcome of each from the sample.
	var f formula.Func
	for i, test := range append(tests, nil) {
		f = append(f, formula.Case{If: test, Then: num(int64(i))})
	}
	outcomes := make([]int64, len(f))
	for i, entry := range s.entries {
		outcomes[f.Eval(int64(i)/s.size[1], int64(i)%s.size[1])] |= max(entry, 0)
	}
	for i := range f {
		f[i].Then = num(outcomes[i])
	}
	return []law{{"cone", "The losing positions fill cones: the outcome depends on the ratio alone.", coneText(s, edges, names, outcomes), f, 4 + len(f)}}
}

func coneText(s *sample, edges []Line, names []string, outcomes []int64) string {
	ratio := s.names[1] + "/" + s.names[0]
	regions := []string{"both are 0", s.names[0] + " = 0", s.names[1] + " = 0"}
	above := ""
	for i, name := range names {
		if regions, above = append(regions, name+" < "+ratio+above), " < "+name; edges[i].Exact.V == 0 {
			regions = append(regions, ratio+" = "+name)
		}
	}
	regions = append(regions, "0 < "+ratio+above)
	for i := range regions {
		if outcomes[i] != 0 || i == 0 && outcomes[1] == 0 {
			regions[i] = ""
		}
	}
	return "losing ⇔ " + strings.Join(slices.DeleteFunc(regions, func(r string) bool { return r == "" }), " or ")
}

package logic

import (
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/shape/relation"
)

// Each quantifier keeps its variable below side, so that all its values can be tried.
const (
	side      = 7
	variables = 3
)

func randomFormula(random *rand.Rand, depth int) Formula {
	if depth == 0 {
		f := relation.Constant(random.Int64N(13) - 6)
		for range 2 {
			f = f.Plus(random.Int64N(5)-2, relation.Unknown(random.IntN(variables)))
		}
		return []Formula{AtLeastZero(f), Zero(f)}[random.IntN(2)]
	}
	f, g := randomFormula(random, depth-1), randomFormula(random, depth-1)
	u, v := random.IntN(variables), random.IntN(variables)
	isSmall := func(u int) Formula { return AtLeastZero(relation.Constant(side - 1).Minus(relation.Unknown(u))) }
	switch random.IntN(5) {
	case 0:
		return And(f, g)
	case 1:
		return Or(f, g)
	case 2:
		return Not(f)
	case 3:
		return Define("", []int{0, 1, 2}, f).Of(u, v, random.IntN(variables))
	}
	return Exists([]int{u, v}, isSmall(u), isSmall(v), f, g)
}

func holds(f Formula, point [variables]int64) bool {
	count := 0
	for _, part := range f.Parts {
		if f.Kind != Quantifies && holds(part, point) {
			count++
		}
	}
	value := f.Form.Constant
	for u, multiple := range f.Form.Unknowns() {
		value += multiple * point[u]
	}
	switch f.Kind {
	case IsAtLeastZero:
		return value >= 0
	case IsZero:
		return value == 0
	case Calls:
		return holds(*f.Predicate.Body, [variables]int64{point[f.Variables[0]], point[f.Variables[1]], point[f.Variables[2]]})
	case AllOf:
		return count == len(f.Parts)
	case AnyOf:
		return count > 0
	case Negates:
		return count == 0
	}
	for i := range int64(side * side) {
		point[f.Variables[0]] = i / side
		point[f.Variables[1]] = i % side
		if holds(f.Parts[0], point) {
			return true
		}
	}
	return false
}

func TestFormulasAreDecidedAsByTryingAllValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, system := range []numeration.System{numeration.Base(2), numeration.Rising(1, 1), numeration.Falling(3)} {
		a := &automaton.Algebra{System: system, Meter: testkit.Meter(1), MostCells: 1 << 24}
		for range 40 {
			f := randomFormula(random, 3)
			d := Define("", []int{0, 1, 2}, f).Automaton(a)
			testkit.Must(t, a.Err)
			for range 30 {
				point := [variables]int64{random.Int64N(side), random.Int64N(2 * side), random.Int64N(side)}
				if a.Accepts(d, point[:]) != holds(f, point) {
					t.Fatalf("in %s, %+v is decided wrongly at %v", system.Name(), f, point)
				}
			}
		}
	}
}

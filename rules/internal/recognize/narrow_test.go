package recognize

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/shape/relation"
)

// side bounds the variables of the random moves.
const side = 6

func valueOf(f relation.Form, point []int64) int64 {
	value := f.Constant
	for u, coefficient := range f.Unknowns() {
		value += coefficient * point[u]
	}
	return value
}

func holds(r relation.Region, point []int64) bool {
	return !slices.ContainsFunc(r, func(f relation.Form) bool { return valueOf(f, point) < 0 })
}

func randomForm(random *rand.Rand, unknowns ...int) relation.Form {
	f := relation.Constant(random.Int64N(15) - 5)
	for _, u := range unknowns {
		f = f.Plus(random.Int64N(7)-3, relation.Unknown(u))
	}
	return f
}

// randomRegion lies where each unknown is from 0 up to but not including side.
func randomRegion(random *rand.Rand, unknowns ...int) (r relation.Region) {
	for _, u := range unknowns {
		r = r.And(relation.Unknown(u), relation.Constant(side-1).Minus(relation.Unknown(u)))
	}
	for range random.IntN(4) {
		r = r.And(randomForm(random, unknowns...))
	}
	return r
}

// optionsOf lists what some moves give from a position, where the variables lie within reach.
func optionsOf(moves []relation.Move, heap int64) (options [][2]int64) {
	const reach = 40
	point := make([]int64, relation.FirstTerm)
	point[0] = heap
	for _, m := range moves {
		for i := range int64(4 * reach * reach) {
			point[relation.FirstVariable] = i%(2*reach) - reach
			point[relation.FirstVariable+1] = i/(2*reach) - reach
			option := [2]int64{valueOf(m.Option[0], point), valueOf(m.Option[1], point)}
			if holds(m.Region, point) && !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
	}
	slices.SortFunc(options, func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) })
	return options
}

func TestNarrowingAndSplittingKeepTheOptions(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	const i, j = relation.FirstVariable, relation.FirstVariable + 1
	fewer := 0
	for range 60 {
		m := relation.Move{Region: randomRegion(random, i, j).And(randomForm(random, 0, i, j))}
		m.Option = []relation.Form{randomForm(random, 0, i, j), relation.Unknown(i).Plus(random.Int64N(2), relation.Unknown(j))}
		narrowed, ok := narrow(m, 2, side, 100)
		if !ok {
			t.Fatalf("%v has too many cases", m)
		}
		if len(narrowed) > 0 && len(narrowed[0].Variables()) < 2 {
			fewer++
		}
		heap := random.Int64N(side)
		want := optionsOf([]relation.Move{m}, heap)
		for _, moves := range [][]relation.Move{narrowed, splitBy(m, 1, nil, 2*side)} {
			if got := optionsOf(moves, heap); !slices.Equal(got, want) {
				t.Fatalf("%v gives %v, but %v gives %v", m, want, moves, got)
			}
		}
	}
	if fewer < 30 {
		t.Errorf("only %d moves lost a variable", fewer)
	}
}

package relation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// side bounds the unknowns of the random regions, so that their points can be listed.
const side = 6

func valueOf(f Form, point []int64) int64 {
	value := f.Constant
	for u, coefficient := range f.Unknowns() {
		value += coefficient * point[u]
	}
	return value
}

func holds(r Region, point []int64) bool {
	return !slices.ContainsFunc(r, func(f Form) bool { return valueOf(f, point) < 0 })
}

func randomForm(random *rand.Rand, unknowns ...int) Form {
	f := Constant(random.Int64N(15) - 5)
	for _, u := range unknowns {
		f = f.Plus(random.Int64N(7)-3, Unknown(u))
	}
	return f
}

// randomRegion lies where each unknown is from 0 up to but not including side.
func randomRegion(random *rand.Rand, unknowns ...int) (r Region) {
	for _, u := range unknowns {
		r = r.And(Unknown(u), Constant(side-1).Minus(Unknown(u)))
	}
	for range random.IntN(4) {
		r = r.And(randomForm(random, unknowns...))
	}
	return r
}

// pointsOf lists those of a region whose unknowns lie below side.
func pointsOf(r Region, unknowns ...int) [][]int64 {
	points := [][]int64{make([]int64, FirstTerm)}
	for _, u := range unknowns {
		for _, point := range points {
			for x := int64(1); x < side; x++ {
				other := slices.Clone(point)
				other[u] = x
				points = append(points, other)
			}
		}
	}
	return slices.DeleteFunc(points, func(point []int64) bool { return !holds(r, point) })
}

func TestWhatIsSaidOfARegionIsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var empty, seenEmpty, covered int
	for range 2000 {
		r := randomRegion(random, 0, 1, 2)
		f := randomForm(random, 0, 1, 2)
		others := []Region{{randomForm(random, 0, 1)}, {randomForm(random, 1, 2), randomForm(random, 0)}}
		points := pointsOf(r, 0, 1, 2)
		if len(points) == 0 {
			empty++
		}
		if r.IsEmpty() {
			seenEmpty++
		}
		most, bounded := r.Most(f)
		isCovered := r.IsCoveredBy(others)
		if isCovered && len(points) > 0 {
			covered++
		}
		for _, point := range points {
			switch {
			case r.IsEmpty():
				t.Fatalf("%v has %v", r, point)
			case !bounded || valueOf(f, point) > most:
				t.Fatalf("%v is above %d at %v of %v", f, most, point, r)
			case r.Implies(f) && valueOf(f, point) < 0:
				t.Fatalf("%v is negative at %v of %v", f, point, r)
			case isCovered && !holds(others[0], point) && !holds(others[1], point):
				t.Fatalf("%v of %v is not in %v", point, r, others)
			}
		}
		cube := r[:2*3]
		if kept := pointsOf(r.Given(cube), 0, 1, 2); len(kept) != len(points) {
			t.Fatalf("%v has %d points, but %d without what follows from its cube", r, len(points), len(kept))
		}
	}
	if seenEmpty < empty*9/10 || covered < 100 {
		t.Errorf("%d of %d empty regions are seen to be, and %d others covered", seenEmpty, empty, covered)
	}
}

func TestAnOverflowProvesNothing(t *testing.T) {
	huge := Unknown(0).Times(math.MaxInt64 / 4).Times(8)
	if huge.IsModest() || huge.Minus(huge).IsConstant() || (Region{huge, huge.Not()}).IsEmpty() {
		t.Errorf("%v passes for exact", huge)
	}
}

// optionsOf lists what some moves give from a position, where the variables lie within reach.
func optionsOf(moves []Move, heap int64) (options [][2]int64) {
	const reach = 40
	point := make([]int64, FirstTerm)
	point[0] = heap
	for _, m := range moves {
		for i := range int64(4 * reach * reach) {
			point[FirstVariable] = i%(2*reach) - reach
			point[FirstVariable+1] = i/(2*reach) - reach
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
	const i, j = FirstVariable, FirstVariable + 1
	fewer := 0
	for range 60 {
		m := Move{Region: randomRegion(random, i, j).And(randomForm(random, 0, i, j))}
		m.Option = []Form{randomForm(random, 0, i, j), Unknown(i).Plus(random.Int64N(2), Unknown(j))}
		narrowed, ok := m.Narrow(2, side, 100)
		if !ok {
			t.Fatalf("%v has too many cases", m)
		}
		if len(narrowed) > 0 && len(narrowed[0].Variables()) < 2 {
			fewer++
		}
		heap := random.Int64N(side)
		want := optionsOf([]Move{m}, heap)
		for _, moves := range [][]Move{narrowed, m.SplitBy(1, nil, 2*side)} {
			if got := optionsOf(moves, heap); !slices.Equal(got, want) {
				t.Fatalf("%v gives %v, but %v gives %v", m, want, moves, got)
			}
		}
	}
	if fewer < 30 {
		t.Errorf("only %d moves lost a variable", fewer)
	}
}

// withTerms is a position with the values of a layer's terms.
func withTerms(l *Layer, position ...int64) []int64 {
	point := make([]int64, FirstTerm+len(l.Terms))
	copy(point, position)
	for i, term := range l.Terms {
		if term.Opaque != nil {
			point[FirstTerm+i], _ = term.Opaque(position)
		} else {
			point[FirstTerm+i] = FloorDivide(valueOf(term.Dividend, point), term.Divisor)
		}
	}
	return point
}

func randomTerms(random *rand.Rand) []Term {
	return []Term{
		{Dividend: randomForm(random, 0, 1), Divisor: 1 + random.Int64N(6)},
		{Dividend: randomForm(random, 0, FirstTerm), Divisor: 1 + random.Int64N(6)},
		{Opaque: func(p []int64) (int64, error) { return p[1] * p[1], nil }, Reads: [MaxCoordinates]bool{1: true}},
	}
}

func TestAFormDriftsEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		l := &Layer{Terms: randomTerms(random)}
		f := randomForm(random, 0, 1, FirstTerm, FirstTerm+1).Plus(1, Unknown(FirstTerm+2))
		period, drift, ok := l.Drift(f, 0)
		if _, _, isEven := l.Drift(f, 1); !ok || isEven {
			t.Fatalf("only the second coordinate of %v is read by an opaque term", f)
		}
		for x := range int64(40) {
			if valueOf(f, withTerms(l, x+period, 5))-valueOf(f, withTerms(l, x, 5)) != drift {
				t.Fatalf("%v does not drift by %d from %d to %d", f, drift, x, x+period)
			}
		}
	}
}

func TestOtherCoordinatesKeepTheMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	frame := Frame{{Index: 1, Sign: -1, Offset: 9}, {Index: 0, Sign: 1}}
	shear := Shear{Heap: 1, Weights: []int64{2, 1}}
	change := func(p ...int64) []int64 {
		shear.Apply(p)
		changed := make([]int64, len(p))
		frame.New(p, changed)
		return changed
	}
	for range 100 {
		form := func() Form { return randomForm(random, 0, 1, FirstTerm, FirstTerm+1, FirstTerm+2) }
		l := &Layer{Terms: randomTerms(random), Moves: []Move{{Region: Region{form()}, Option: []Form{form(), form()}}}}
		changed := l.Sheared(shear).In(frame)
		a, b := random.Int64N(9), random.Int64N(9)
		before := withTerms(l, a, b)
		after := withTerms(changed, change(a, b)...)
		option := func(l *Layer, point []int64) []int64 {
			return []int64{valueOf(l.Moves[0].Option[0], point), valueOf(l.Moves[0].Option[1], point)}
		}
		sameGuard := holds(l.Moves[0].Region, before) == holds(changed.Moves[0].Region, after)
		if !sameGuard || !slices.Equal(change(option(l, before)...), option(changed, after)) {
			t.Fatalf("%v and %v differ at (%d, %d)", l, changed, a, b)
		}
	}
}

func TestAnIntervalHasNoGapAndNoGuard(t *testing.T) {
	heap, k := Unknown(0), Unknown(FirstVariable)
	run := func(least, most int64, guard ...Form) Move {
		region := Region{k.Shift(-least), Constant(most).Minus(k), heap.Minus(k)}
		return Move{Region: region.And(guard...), Option: []Form{heap.Minus(k)}}
	}
	for _, c := range []struct {
		moves []Move
		want  bool
	}{
		{moves: []Move{run(2, 5), run(6, 9)}, want: true},
		{moves: []Move{run(2, 5), run(7, 9)}},
		{moves: []Move{run(2, 9, heap.Shift(-30))}},
	} {
		r := Relation{Read: func([]int64) (*Layer, error) { return &Layer{Moves: c.moves}, nil }}
		got, ok := r.AsInterval()
		if ok != c.want || ok && (got.Least != 2 || got.Most != 9) {
			t.Errorf("%v: got %v, %t", c.moves, got, ok)
		}
	}
}

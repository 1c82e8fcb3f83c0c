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

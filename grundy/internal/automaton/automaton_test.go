package automaton

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func eachAlgebra(t *testing.T, test func(t *testing.T, a *Algebra, random *rand.Rand)) {
	for i, s := range []numeration.System{
		numeration.Base(2), numeration.Base(3), numeration.Base(6), numeration.Rising(1, 1), numeration.Rising(2, 1),
		numeration.Rising(3, 1), numeration.Rising(2, 2), numeration.Rising(3, 2), numeration.Falling(3), numeration.Falling(4),
	} {
		t.Run(s.Name(), func(t *testing.T) {
			t.Parallel()
			a := &Algebra{System: s, Meter: testkit.Meter(1), MostCells: 1 << 24}
			test(t, a, rand.New(rand.NewPCG(uint64(i), 1)))
			testkit.Must(t, a.Err)
		})
	}
}

// A constraint is on two numbers.
type constraint struct {
	x, y, constant int64
	isEquation     bool
}

func randomConstraint(random *rand.Rand) constraint {
	multiple := func() int64 { return (1 + random.Int64N(3)) * (2*random.Int64N(2) - 1) }
	return constraint{x: multiple(), y: multiple(), constant: random.Int64N(61) - 30, isEquation: random.IntN(3) == 0}
}

func (c constraint) holds(x, y int64) bool {
	sum := c.x*x + c.y*y + c.constant
	return sum == 0 || sum > 0 && !c.isEquation
}

func (c constraint) on(a *Algebra, x, y int) *DFA {
	return a.Rename(a.Linear([]int{0, 1}, []int64{c.x, c.y}, c.constant, c.isEquation), []int{x, y})
}

func TestAdditionIsThatOfNumbersOfAnySize(t *testing.T) {
	eachAlgebra(t, func(t *testing.T, a *Algebra, random *rand.Rand) {
		const far = 3e12
		adder := a.Linear([]int{0, 1, 2}, []int64{1, 1, -1}, 0, true)
		beyond := a.Linear([]int{0}, []int64{1}, -far, false)
		for range 2000 {
			x := random.Int64N(math.MaxInt64/4) >> random.IntN(62)
			y := random.Int64N(math.MaxInt64/4) >> random.IntN(62)
			near := far + random.Int64N(5) - 2
			sum, found := a.Image(adder, []int64{x, y})
			if !found || sum != x+y || a.Accepts(adder, []int64{x, y, x + y + 1 + random.Int64N(9)}) {
				t.Fatalf("%d + %d is %d (%t)", x, y, sum, found)
			}
			if a.Accepts(beyond, []int64{x}) != (x >= far) || a.Accepts(beyond, []int64{near}) != (near >= far) {
				t.Fatalf("%d or %d lies on the wrong side", x, near)
			}
		}
		if sum, found := a.Image(adder, []int64{math.MaxInt64, 1}); found {
			t.Errorf("the largest number and 1 make %d", sum)
		}
	})
}

func TestOperationsAreThoseOfLogic(t *testing.T) {
	const side = 25
	eachAlgebra(t, func(t *testing.T, a *Algebra, random *rand.Rand) {
		for range 12 {
			c, d := randomConstraint(random), randomConstraint(random)
			both := a.And(c.on(a, 0, 2), d.on(a, 2, 1))
			either := a.Or(c.on(a, 0, 2), a.Not(d.on(a, 2, 1)))
			some := a.Exists(both, 2)
			diagonal := c.on(a, 0, 0)
			for i := range int64(side * side) {
				x, y := i/side, i%side
				hasWitness := false
				for z := range int64(3*side + 33) { // beyond which nothing changes
					hasWitness = hasWitness || c.holds(x, z) && d.holds(z, y)
				}
				z := random.Int64N(side)
				got := []bool{a.Accepts(either, []int64{x, y, z}), a.Accepts(some, []int64{x, y}), a.Accepts(diagonal, []int64{x})}
				if want := []bool{c.holds(x, z) || !d.holds(z, y), hasWitness, c.holds(x, x)}; !slices.Equal(got, want) {
					t.Fatalf("%+v and %+v at (%d, %d, %d): got %v, want %v", c, d, x, y, z, got, want)
				}
			}
			if !a.Not(a.Not(either)).Equal(either) || !a.And(some, a.Not(some)).IsEmpty() {
				t.Fatalf("%+v and %+v break a law of logic", c, d)
			}
		}
	})
}

func TestTuplesAreListedAndCounted(t *testing.T) {
	eachAlgebra(t, func(t *testing.T, a *Algebra, random *rand.Rand) {
		for range 10 {
			c := randomConstraint(random)
			least := []int64{random.Int64N(9), random.Int64N(9)}
			most := []int64{9 + random.Int64N(9), 9 + random.Int64N(30)}
			var want [][2]int64
			var sum int64
			for x := most[0]; x >= least[0]; x-- {
				for y := most[1]; y >= least[1]; y-- {
					if c.holds(x, y) {
						want = append(want, [2]int64{x, y})
						sum += y
					}
				}
			}
			d := c.on(a, 0, 1)
			if got := a.Count(d, least, most); got.Count.Int64() != int64(len(want)) || got.Sum.Int64() != sum {
				t.Fatalf("%+v has %v from %v to %v, want %d and %d", c, got, least, most, len(want), sum)
			}
			for track := range 2 {
				d = a.And(d, a.Linear([]int{track}, []int64{1}, -least[track], false))
				d = a.And(d, a.Linear([]int{track}, []int64{-1}, most[track], false))
			}
			var got [][2]int64
			a.Each(d, []int64{Free, Free}, Descending, func(tuple []int64) bool {
				got = append(got, [2]int64(tuple))
				return true
			})
			testkit.Equal(t, "the tuples", got, want)
		}
	})
}

func TestDigitsGiveXorAndPowers(t *testing.T) {
	a := &Algebra{System: numeration.Base(2), Meter: testkit.Meter(1), MostCells: 1 << 10}
	xor := a.Digitwise(func(x, y int) int { return x ^ y })
	eights := a.Powers(3)
	for x := range int64(600) {
		if got, _ := a.Image(xor, []int64{x, 1e18}); got != x^1e18 {
			t.Fatalf("%d xor 10^18 is %d", x, got)
		}
		if a.Accepts(eights, []int64{x}) != slices.Contains([]int64{1, 8, 64, 512}, x) {
			t.Fatalf("%d is taken for a power of 8, or is not", x)
		}
	}
}

// What a machine accepts only at some lengths is no set of numbers.
func TestAMachineThatMindsZerosIsEmpty(t *testing.T) {
	a := &Algebra{System: numeration.Base(2), Meter: testkit.Meter(1), MostCells: 1 << 10}
	m := Machine{Tracks: []int{0}, Start: []int32{0}, Accept: func(state []int32) bool { return state[0] == 0 }}
	m.Step = func(state []int32, _ int, next []int32) ([]int32, bool) { return append(next, 1-state[0]), true }
	if d := a.Build(m); !d.IsEmpty() || a.Err != nil {
		t.Errorf("got %+v (%v)", d, a.Err)
	}
}

func TestTooLargeAnAutomatonIsALimit(t *testing.T) {
	a := &Algebra{System: numeration.Base(2), Meter: testkit.Meter(1), MostCells: 1000}
	a.Not(a.Linear([]int{0, 1}, []int64{100_003, -1}, 0, true))
	if !meter.IsLimit(a.Err) {
		t.Errorf("got %v", a.Err)
	}
}

package linear

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/internal/integer"
)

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

// withTerms is a position with the values of a layer's terms.
func withTerms(l *relation.Layer, position ...int64) []int64 {
	point := make([]int64, relation.FirstTerm+len(l.Terms))
	copy(point, position)
	for i, term := range l.Terms {
		if term.Opaque != nil {
			point[relation.FirstTerm+i], _ = term.Opaque(position)
		} else {
			point[relation.FirstTerm+i] = integer.FloorDivide(valueOf(term.Dividend, point), term.Divisor)
		}
	}
	return point
}

func randomTerms(random *rand.Rand) []relation.Term {
	return []relation.Term{
		{Dividend: randomForm(random, 0, 1), Divisor: 1 + random.Int64N(6)},
		{Dividend: randomForm(random, 0, relation.FirstTerm), Divisor: 1 + random.Int64N(6)},
		{Opaque: func(p []int64) (int64, error) { return p[1] * p[1], nil }, Reads: [relation.MaxCoordinates]bool{1: true}},
	}
}

func TestAFormDriftsEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		l := &relation.Layer{Terms: randomTerms(random)}
		f := randomForm(random, 0, 1, relation.FirstTerm, relation.FirstTerm+1).Plus(1, relation.Unknown(relation.FirstTerm+2))
		period, drift, ok := Drift(l, f, 0)
		if _, _, isEven := Drift(l, f, 1); !ok || isEven {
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
		form := func() relation.Form {
			return randomForm(random, 0, 1, relation.FirstTerm, relation.FirstTerm+1, relation.FirstTerm+2)
		}
		l := &relation.Layer{Terms: randomTerms(random), Moves: []relation.Move{{Region: relation.Region{form()}, Option: []relation.Form{form(), form()}}}}
		changed := In(Sheared(l, shear), frame)
		a, b := random.Int64N(9), random.Int64N(9)
		before := withTerms(l, a, b)
		after := withTerms(changed, change(a, b)...)
		option := func(l *relation.Layer, point []int64) []int64 {
			return []int64{valueOf(l.Moves[0].Option[0], point), valueOf(l.Moves[0].Option[1], point)}
		}
		sameGuard := holds(l.Moves[0].Region, before) == holds(changed.Moves[0].Region, after)
		if !sameGuard || !slices.Equal(change(option(l, before)...), option(changed, after)) {
			t.Fatalf("%v and %v differ at (%d, %d)", l, changed, a, b)
		}
	}
}

func TestAnIntervalHasNoGapAndNoGuard(t *testing.T) {
	heap, k := relation.Unknown(0), relation.Unknown(relation.FirstVariable)
	run := func(least, most int64, guard ...relation.Form) relation.Move {
		region := relation.Region{k.Shift(-least), relation.Constant(most).Minus(k), heap.Minus(k)}
		return relation.Move{Region: region.And(guard...), Option: []relation.Form{heap.Minus(k)}}
	}
	for _, c := range []struct {
		moves []relation.Move
		want  bool
	}{
		{moves: []relation.Move{run(2, 5), run(6, 9)}, want: true},
		{moves: []relation.Move{run(2, 5), run(7, 9)}},
		{moves: []relation.Move{run(2, 9, heap.Shift(-30))}},
	} {
		r := relation.Relation{Read: func([]int64) (*relation.Layer, error) { return &relation.Layer{Moves: c.moves}, nil }}
		got, ok := AsInterval(r)
		if ok != c.want || ok && (got.Least != 2 || got.Most != 9) {
			t.Errorf("%v: got %v, %t", c.moves, got, ok)
		}
	}
}

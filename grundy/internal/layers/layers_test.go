package layers

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/shape/relation"
)

func systemOf(l relation.Layer, size ...int) (*System, error) {
	g := gametest.Describe(gametest.New(len(size), nil), func([]int64) *relation.Layer { return &l })
	return NewReader(g).System(size, game.Box{})
}

func runs(vectors ...[]int64) (l relation.Layer) {
	for _, vector := range vectors {
		l.Moves = append(l.Moves, gametest.Run(vector))
	}
	return l
}

// Each option of a position in the box must lie in the table, and come before it.
func TestATableHasItsOptionsFirst(t *testing.T) {
	const side = 7
	random := rand.New(rand.NewPCG(1, 1))
	var ordered, ownAxes int
	for range 400 {
		vector := func() []int64 { return []int64{random.Int64N(6) - 2, random.Int64N(6) - 2} }
		vectors := [][]int64{vector(), vector()}
		s, err := systemOf(runs(vectors...), side, side)
		if _, isObstacle := errors.AsType[*relation.Obstacle](err); isObstacle {
			continue
		}
		ordered++
		if s.HasOwnAxes() {
			ownAxes++
		}
		place := func(position ...int64) []int64 {
			p := make([]int64, len(position))
			s.Locate(position, p)
			return p
		}
		for i := range int64(side * side) {
			a, b := i/side, i%side
			for _, v := range vectors {
				if a < v[0] || b < v[1] {
					continue
				}
				option := place(a-v[0], b-v[1])
				if !Within(place(a, b), s.Size) || !Within(option, s.Size) || slices.Compare(option, place(a, b)) >= 0 {
					t.Fatalf("%v in %v: (%d, %d) lies at %v, and an option at %v", vectors, s.Size, a, b, place(a, b), option)
				}
			}
		}
	}
	if ordered < 100 || ownAxes < 20 {
		t.Errorf("%d games have a table, %d of them with axes of its own", ordered, ownAxes)
	}
}

func TestMovesThatMayNeverEndAreAnObstacle(t *testing.T) {
	for _, l := range []relation.Layer{runs([]int64{1, -1}, []int64{-1, 1}), runs([]int64{0, -1}), runs([]int64{0, 0})} {
		if s, err := systemOf(l, 9, 9); err == nil {
			t.Errorf("%v has the table %v", l, s.Size)
		}
	}
}

// remainder is that of the first term, which divides a form.
func remainder(l *relation.Layer, dividend relation.Form, divisor int64) relation.Form {
	l.Terms = append(l.Terms, relation.Term{Dividend: dividend, Divisor: divisor})
	return dividend.Plus(-divisor, relation.Unknown(relation.FirstTerm+len(l.Terms)-1))
}

func TestAStatusAgreesWithItsRegions(t *testing.T) {
	const width = 300
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		modulus := []int64{2, 7, 70, 5000}[random.IntN(4)]
		slope := random.Int64N(5) - 2
		bound := random.Int64N(width)
		l := &relation.Layer{}
		periodic := remainder(l, gametest.Linear(0, 1, 3), modulus).Times(-1)
		square := func(p []int64) (int64, error) { return p[1] * p[1] % 11, nil }
		l.Terms = append(l.Terms, relation.Term{Opaque: square, Reads: [relation.MaxCoordinates]bool{1: true}})
		l.Outside = []relation.Region{{gametest.Linear(-bound, 1, slope)}, {periodic, gametest.Linear(200, 0, -1)}}
		l.Stops = []relation.Region{{relation.Unknown(relation.FirstTerm + 1).Shift(-5)}, {gametest.Linear(9, 0, -1)}}
		status := NewStatus(&Layer{Layer: l}, 2)
		for _, a := range []int64{0, 1, 150} {
			status.Bind([]int64{a}, 0, width)
			count := 0
			for column := range width {
				b := int64(column)
				inside := a+slope*b < bound && ((a+3*b)%modulus != 0 || b > 200)
				moving := inside && b*b%11 < 5 && b > 9
				word := status.Inside(column >> 6)
				got := []bool{status.IsInside(column), word>>(column&63)&1 != 0, status.Moving(column>>6, word)>>(column&63)&1 != 0}
				if !slices.Equal(got, []bool{inside, inside, moving}) || inside && status.IsStopped(column) == moving {
					t.Fatalf("%v at (%d, %d): got %v", l, a, b, got)
				}
				if inside {
					count++
				}
			}
			if got := status.CountInside(0, width); got != count {
				t.Fatalf("%v has %d positions in row %d, want %d", l, got, a, count)
			}
		}
	}
}

func TestAHorizonNeedsShortMovesAndGuardsThatRepeatOrEnd(t *testing.T) {
	k := relation.Unknown(relation.FirstVariable)
	short := relation.Constant(4).Minus(k)
	everyFifth := relation.Layer{}
	everyFifth.Moves = []relation.Move{gametest.Run([]int64{2}, short, remainder(&everyFifth, gametest.Linear(0, 1), 5).Shift(-1))}
	opaque := relation.Layer{Terms: []relation.Term{{Opaque: func([]int64) (int64, error) { return 0, nil }}}}
	opaque.Terms[0].Reads[0] = true
	opaque.Moves = []relation.Move{gametest.Run([]int64{1}, short, relation.Unknown(relation.FirstTerm))}
	for name, c := range map[string]struct {
		layer relation.Layer
		want  *Horizon
	}{
		"a periodic guard": {layer: everyFifth, want: &Horizon{From: 8, Take: 8, Modulus: 10}},
		"a long move that ends": {
			layer: relation.Layer{Moves: []relation.Move{gametest.Run([]int64{1}, gametest.Linear(99, -1))}},
			want:  &Horizon{From: 100, Take: 1, Modulus: 1},
		},
		"a long move":     {layer: runs([]int64{1})},
		"an opaque guard": {layer: opaque},
	} {
		s, err := systemOf(c.layer, 10)
		if err != nil {
			t.Fatal(err)
		}
		got, ok := s.Horizon()
		if ok != (c.want != nil) || ok && (got.From < c.want.From || got.Take != c.want.Take || c.want.Modulus%got.Modulus != 0) {
			t.Errorf("%s: got %+v, %t", name, got, ok)
		}
	}
}

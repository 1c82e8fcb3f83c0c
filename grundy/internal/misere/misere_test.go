package misere

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/search"
	"github.com/sprague/sprague/grundy/internal/tally"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func randomCode(random *rand.Rand) *game.Game {
	g := gametest.Octal(0, uint8(random.IntN(8)), uint8(random.IntN(8)), uint8(random.IntN(8)))
	g.Misere = true
	return g
}

func randomSum(random *rand.Rand) []game.Position {
	return []game.Position{{random.Int64N(10)}, {random.Int64N(6)}, {random.Int64N(4)}}
}

func valuesOf(e *search.Engine, sum []game.Position) (values []int64, err error) {
	for _, p := range sum {
		value, err := e.Value(p)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func TestTameSumsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var tame, wild int
	for range 200 {
		g := randomCode(random)
		sum := randomSum(random)
		codes, err := valuesOf(NewGenusEngine(g, testkit.Meter(1)), sum)
		if errors.Is(err, ErrWild) {
			wild++
			continue
		}
		testkit.Must(t, err)
		tame++
		var total TameSum
		for _, code := range codes {
			total.Add(DecodeGenus(code))
		}
		player := gametest.NewPlayer(g)
		rest := total.Without(DecodeGenus(codes[0]))
		if total.Genus().Misere() != player.Value(sum...) || rest.Misere() != player.Value(sum[1:]...) {
			t.Fatalf("%v at %v: got the genus %v, and %v without the first part", g.Shape, sum, total.Genus(), rest)
		}
	}
	if tame < 100 || wild < 5 {
		t.Errorf("%d sums were tame and %d wild, which tests too little", tame, wild)
	}
}

func TestFormsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	forms := NewForms(testkit.Meter(1)) // shared by all the games
	for range 60 {
		g := randomCode(random)
		sum := randomSum(random)
		numbers, err := valuesOf(forms.Engine(g), sum)
		testkit.Must(t, err)
		restored := NewForms(testkit.Meter(1))
		testkit.Must(t, restored.Restore(forms.Saved()))
		value, err := restored.Value(numbers...)
		if want := gametest.NewPlayer(g).Value(sum...); value != want || err != nil {
			t.Fatalf("%v at %v: got the value %d (%v), want %d", g.Shape, sum, value, err, want)
		}
		g.Misere = random.IntN(2) == 0
		length, err := forms.Remoteness(g.Misere, numbers...)
		if want := gametest.NewPlayer(g).Remoteness(sum...); length != want || err != nil {
			t.Fatalf("%v at %v: got the remoteness %d (%v), want %d", g.Shape, sum, length, err, want)
		}
	}
}

func TestDamagedFormsAreRefused(t *testing.T) {
	for name, list := range map[string][]int64{
		"cut short":      {0, 1, 0, 1, 1},
		"its own option": {0, 1, 0, 1, 1, 2},
		"given twice":    {0, 1, 0, 1, 0},
		"negative":       {0, -1},
	} {
		if err := NewForms(testkit.Meter(1)).Restore(list); !errors.Is(err, checkpoint.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Of the 4³ sums of Nim heaps below 4, 16 have the xor 0. Among the 8 of heaps
// below 2, the 4 with an odd number of ones lose in place of the other 4.
func TestCountOfMisereNim(t *testing.T) {
	all, fickle := OfNimHeaps(tally.Counts{1, 1, 1, 1})
	sums, losing, err := CountTame(tally.Counter{Meter: testkit.Meter(1), Parts: 3}, all, fickle)
	if err != nil || sums.Int64() != 64 || losing.Int64() != 16 {
		t.Errorf("got %v of %v (%v)", losing, sums, err)
	}
	// With heaps 1 and 2 alone, 1 + 1 + 1 loses, though its xor is not 0, and no other sum does.
	all, fickle = OfNimHeaps(tally.Counts{1, 0, 1})
	sums, losing, err = CountTame(tally.Counter{Meter: testkit.Meter(1), Parts: 3}, all, fickle)
	if err != nil || sums.Int64() != 8 || losing.Int64() != 1 {
		t.Errorf("got %v of %v (%v)", losing, sums, err)
	}
}

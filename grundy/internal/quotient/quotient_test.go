package quotient

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// ofCode takes in the heaps of a code up to one, as far as some steps go.
func ofCode(t testing.TB, digits []uint8, nim int, heap, steps int64, isBounded bool) (*game.Game, *Heaps) {
	t.Helper()
	g := gametest.Octal(digits...)
	var bound *theorem.Bound
	if own, _ := theorem.BoundFor(g); isBounded {
		bound = &own
	}
	g.Misere = true
	m := meter.New(context.Background(), 1<<30, steps)
	h, err := New(g, m, nim, bound)
	testkit.Must(t, err)
	if err := m.Within(steps, func() error { return h.Extend(heap) }); err != nil && !meter.IsLimit(err) {
		t.Fatal(err)
	}
	return g, h
}

func randomCode(random *rand.Rand) []uint8 {
	digits := []uint8{uint8(random.IntN(6) / 5 * game.LeavesTwo)}
	for range 2 + random.IntN(3) {
		digits = append(digits, uint8(random.IntN(8+random.IntN(8)/7*8)))
	}
	return digits
}

func TestSumsAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 5))
	for trial := range 80 {
		digits := randomCode(random)
		g, h := ofCode(t, digits, trial%2*4, 14, 5e6, false)
		player := gametest.NewPlayer(g)
		for range 25 {
			var sum []game.Position
			class := Identity
			for left := int64(18); left > 0 && h.Largest() > 0; {
				heap := 1 + random.Int64N(min(h.Largest(), left))
				left -= heap
				sum = append(sum, game.Position{heap})
				own, _ := h.ClassOf(heap)
				class = h.Times(class, own)
			}
			want := player.Value(sum...)
			got, isKnown := h.Value(class)
			if isKnown != (want < int64(max(h.nim, 1))) || isKnown && got != want {
				t.Fatalf("code %v, sum %v: got %d, %t, want %d", digits, sum, got, isKnown, want)
			}
		}
	}
}

func TestNoTwoClassesPlayAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 6))
	for range 60 {
		digits := randomCode(random)
		_, h := ofCode(t, digits, 0, 25, 5e6, false)
		isMet := map[string]bool{}
		for _, partners := range h.partners {
			isMet[fmt.Sprint(partners)] = true
		}
		if len(isMet) != h.Order() || len(h.Present().Order) != h.Order() {
			t.Fatalf("code %v: of %d classes, %d differ", digits, h.Order(), len(isMet))
		}
	}
}

func TestProvedPeriodsGoOn(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 7))
	proved := 0
	for range 150 {
		digits := randomCode(random)
		_, h := ofCode(t, digits, 0, 100, 3e6, true)
		if h.Period == nil {
			continue
		}
		proved++
		far := 3 * h.Largest()
		_, plain := ofCode(t, digits, 0, far, 1e9, false)
		for heap := range far + 1 {
			got, _ := h.ClassOf(heap)
			if want, _ := plain.ClassOf(heap); got != want || h.Order() != plain.Order() {
				t.Fatalf("code %v, %+v: heap %d is in class %d, not %d", digits, h.Period, heap, want, got)
			}
		}
	}
	if proved < 20 {
		t.Errorf("only %d periods were proved", proved)
	}
}

// A candidate in which one class has the other outcome must be refuted, at a position that it gets wrong.
func TestChangedCandidatesAreRefuted(t *testing.T) {
	for _, digits := range [][]uint8{{0, 7, 7}, {0, 1, 2, 3}, {0, 3, 4}} {
		g, h := ofCode(t, digits, 0, 9, 1e9, false)
		player := gametest.NewPlayer(g)
		for class := 1; class < h.Order(); class++ {
			loses := slices.Clone(h.loses)
			loses[class] = !loses[class]
			changed := candidate{Monoid: newMonoid(h.products, loses), classes: h.classes}
			wrong, _, err := h.verify(changed)
			testkit.Must(t, err)
			var sum []game.Position
			for heap, count := range wrong {
				sum = append(sum, slices.Repeat([]game.Position{{int64(heap)}}, int(count))...)
			}
			if wrong == nil || changed.Loses(changed.classOf(wrong)) == (player.Value(sum...) == 0) {
				t.Errorf("code %v, class %d: refuted by %v", digits, class, wrong)
			}
		}
	}
}

// The figures for 0.75, 0.34 and 0.123 are Plambeck and Siegel's (arXiv:0705.2404), as is Kayles' order.
func TestKnownQuotients(t *testing.T) {
	for _, test := range []struct {
		digits []uint8
		want   string
	}{
		{digits: []uint8{0, 7, 5}, want: "8 2 8"},
		{digits: []uint8{0, 3, 4}, want: "12 8 7"},
		{digits: []uint8{0, 1, 2, 3}, want: "20 5 5"},
		{digits: []uint8{0, 7, 7}, want: "40 12 71"},
	} {
		_, h := ofCode(t, test.digits, 0, 1000, 1e9, true)
		if got := fmt.Sprint(h.Order(), h.Period.Length, h.Period.Preperiod); got != test.want {
			t.Errorf("code %v: got %s, want %s", test.digits, got, test.want)
		}
	}
}

// The relations must hold, and must join every word of a box to the least word of its class.
func TestPresentations(t *testing.T) {
	for _, digits := range [][]uint8{{0, 7, 5}, {0, 3, 4}, {0, 1, 2, 3}, {0, 7, 2}} {
		_, h := ofCode(t, digits, 0, 1000, 1e9, true)
		p := h.Present()
		classOf := func(word Word) Class {
			return candidate{Monoid: h.Monoid, classes: p.Generators}.classOf(position(word))
		}
		for _, r := range p.Relations {
			if classOf(r.Left) != classOf(r.Right) {
				t.Errorf("code %v: %v does not hold", digits, r)
			}
		}
		for class, word := range p.Words {
			if classOf(word) != Class(class) {
				t.Errorf("code %v: %v is not of class %d", digits, word, class)
			}
			for generator := range word {
				longer := slices.Clone(word)
				longer[generator]++
				if !isJoined(Relation{Left: longer, Right: p.Words[classOf(longer)]}, p.Relations, 1e5) {
					t.Errorf("code %v: the relations do not reduce %v", digits, longer)
				}
			}
		}
	}
}

func BenchmarkQuotient(b *testing.B) {
	for name, digits := range map[string][]uint8{"0.77": {0, 7, 7}, "0.4107": {0, 4, 1, 0, 7}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ofCode(b, digits, 0, 1000, 1e10, true)
			}
		})
	}
}

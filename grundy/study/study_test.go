package study

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func load(text string) (*grundy.Game, error) {
	rule, err := rules.Load(text)
	if err != nil {
		return nil, err
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		return nil, err
	}
	return g.Game, nil
}

func TestKindsOfLaw(t *testing.T) {
	for text, want := range map[string]string{
		"kayles": "period", "position a, b; take (1, 0), (0, 2)": "period", "take divisors(n) except n": "digits", "position a, b; take (1.., 0), (0, 1..)": "digits",
		"first take 1..n-1; take 1..3*last": "recurrence", "take 1..n/3": "recurrence", "wythoff": "beatty", "euclid": "cone", "maharaja-nim": "lines",
		"subtract-a-square": "none", "prime-take": "none", "take factorials": "none",
	} {
		g, err := load(text)
		if err != nil {
			t.Fatal(err)
		}
		a, err := Analyze(t.Context(), g, g.Box([]int64{30_000, 400}[g.Heaps()-1]), grundy.Options{Effort: 100_000_000})
		if err != nil {
			t.Fatal(err)
		} else if got := a.Findings[0]; got.Kind != want {
			t.Errorf("%s: got %s (%s), want %s", text, got.Kind, got.Formula, want)
		}
	}
}

func TestNoLawInNoiseOrAfterALateBreak(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 600 {
		s := &sample{names: []string{"n"}, size: [2]int64{256 << random.IntN(4), 1}, outcomes: i%2 == 0}
		if i%3 == 0 {
			s.names, s.size = []string{"a", "b"}, [2]int64{60, 60}
		}
		n, period := int(s.size[0]*s.size[1]), 1+random.IntN(6)
		for j := range n {
			if s.entries = append(s.entries, random.Int64N(int64(2+i%2*3))); i%5 < 2 && j >= period {
				s.entries[j] = s.entries[j-period]
			}
		}
		s.entries[n-1-random.IntN(n/2)] ^= 1
		if law := observedLaw(t.Context(), s, nil); law != nil {
			t.Errorf("table %d has the false law %s", i, law.Formula)
		}
	}
}

func TestSweepKeepsOrderAndGoesOnAfterAFailure(t *testing.T) {
	members := func(yield func(Member) bool) {
		for n := int64(0); n < 500 && yield(Member{n, func() (Task, error) {
			g, err := load([]string{"take 1, 2", "take 2, 3, 7", "take"}[n%3])
			if err != nil {
				return Task{}, err
			}
			return Task{Game: g, Box: g.Box(1000)}, nil
		}}); n++ {
		}
	}
	var next int64
	err := Sweep(t.Context(), members, grundy.Options{Workers: 3}, func(r Row) error {
		if next++; r.Number != next-1 || r.Period.Length != []int64{3, 5, 0}[r.Number%3] || (r.Err != nil) != (r.Number%3 == 2) {
			return errors.New("a wrong row")
		}
		return nil
	})
	if err != nil || next != 500 {
		t.Errorf("after %d rows: %v", next, err)
	}
}

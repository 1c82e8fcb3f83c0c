package exhaustive

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func TestEveryMethodAgreesWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	box := game.HeapsUpTo(11)
	methods := map[string]int{}
	for trial := range 90 {
		g := gametest.Octal(0, uint8(random.IntN(8)), uint8(random.IntN(8)), uint8(random.IntN(8)))
		g.Misere = trial%3 > 0
		if trial%5 == 0 {
			g.Legal = func(p game.Position) (bool, error) { return p[0] != 4, nil }
		}
		player := gametest.NewPlayer(g)
		for _, content := range []game.Content{game.Values, game.Remoteness} {
			s := New(g, testkit.Meter(1), false)
			table, method, err := s.Fill(box, content)
			testkit.Must(t, err)
			methods[method]++
			resumed := withoutMoves(t, s).Prepare(content, box.Most, 0)
			for heap := range box.Most[0] + 1 {
				p := game.Position{heap}
				got, err := table.At(p)
				if want := player.Entry(content, p); got != want || err != nil {
					t.Fatalf("%v by %s: heap %d has %d (%v), want %d", g.Shape, method, heap, got, err, want)
				}
				if again, err := resumed(p); !s.Splits() && (again != got || err != nil) {
					t.Fatalf("%v: heap %d is restored as %d (%v), want %d", g.Shape, heap, again, err, got)
				}
			}
		}
	}
	for _, method := range []string{PlainMethod, GenusMethod, SumsMethod} {
		if methods[method] == 0 {
			t.Errorf("no game took %s", method)
		}
	}
}

// withoutMoves is a search that can answer only from what s has saved.
func withoutMoves(t *testing.T, s *Search) *Search {
	g := *s.game
	g.Moves = func(game.Position, game.Moves) error { return errors.New("the moves were asked for") }
	restored := New(&g, testkit.Meter(1), false)
	for _, table := range s.Saved() {
		if own, err := restored.Restore(table); !own || err != nil {
			t.Fatalf("the table of %s is not restored (%v)", table.Kind, err)
		}
	}
	return restored
}

func TestReferenceUsesNoGenusTheory(t *testing.T) {
	g := gametest.Octal(0, 7) // tame: each move takes one, so the length of play is fixed
	g.Misere = true
	for reference, want := range map[bool]string{false: GenusMethod, true: SumsMethod} {
		_, method, err := New(g, testkit.Meter(1), reference).Fill(game.HeapsUpTo(8), game.Values)
		if method != want || err != nil {
			t.Errorf("got %q (%v), want %q", method, err, want)
		}
	}
}

func TestSavedValuesAndOutcomesServeForOutcomes(t *testing.T) {
	g := gametest.Amounts(1, 3, 4)
	player := gametest.NewPlayer(g)
	box := game.HeapsUpTo(30)
	for _, saved := range []game.Content{game.Values, game.Outcomes} {
		s := New(g, testkit.Meter(1), false)
		_, _, err := s.Fill(box, saved)
		testkit.Must(t, err)
		table, _, err := withoutMoves(t, s).Fill(box, game.Outcomes)
		testkit.Must(t, err)
		testkit.Must(t, table.Each(box, game.Outcomes, func(p game.Position, entry int64) bool {
			if want := player.Entry(game.Outcomes, p); entry != want {
				t.Errorf("heap %v has %d, want %d", p, entry, want)
			}
			return true
		}))
	}
}

package search

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/game/gametest"
	"github.com/sprague/sprague/grundy/internal/testkit"
)

func TestOutcomesAgreeWithPlayingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for trial := range 24 {
		for _, s := range gametest.Samples(random) {
			if s.Splits {
				continue
			}
			s.Misere = trial%2 == 1
			if trial%4 >= 2 {
				s.Legal = func(p game.Position) (bool, error) { return p[0]%5 != 3, nil }
			}
			e := NewOutcomes(s.Game, testkit.Meter(1), int64(trial%3)*1000) // some turn hasty on the way
			if trial >= 8 {
				e.Reserve(gametest.Box(s.Game, trial/2, false).Most, 0)
			}
			player := gametest.NewPlayer(s.Game)
			box := gametest.Box(s.Game, 12, false)
			want := func(p game.Position) int64 { return player.Entry(game.Outcomes, p) }
			agree(t, s.Name, e, box, want)
		}
	}
}

func TestHastySearchStopsAtTheFirstLosingOption(t *testing.T) {
	listed := 0
	g := gametest.New(1, func(p game.Position, to game.Moves) {
		listed++
		if p[0] > 0 {
			to.To(game.Position{p[0] - 1})
			to.To(game.Position{0})
		}
	})
	e := NewOutcomes(g, testkit.Meter(1), 0)
	if entry, err := e.Value(game.Position{1e18}); entry == 0 || err != nil || listed != 2 {
		t.Errorf("got %d (%v) after %d listings", entry, err, listed)
	}
}

func TestOutcomesRefuseASplit(t *testing.T) {
	e := NewOutcomes(gametest.Octal(0, 7, 7), testkit.Meter(1), ThoroughSteps)
	if _, err := e.Value(game.Position{5}); !errors.Is(err, ErrSplits) {
		t.Errorf("got %v", err)
	}
}

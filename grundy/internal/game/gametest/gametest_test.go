package gametest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
)

func TestPlayerKnowsSmallGames(t *testing.T) {
	misereNim := Interval(1, 0)
	misereNim.Misere = true
	for _, c := range []struct {
		name    string
		game    *game.Game
		content game.Content
		want    []int64
	}{
		// Kayles is A002186 in the OEIS (CC BY-SA 4.0).
		{name: "Kayles", game: Octal(0, 7, 7), content: game.Values, want: []int64{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6}},
		{name: "misère Nim", game: misereNim, content: game.Values, want: []int64{1, 0, 2, 3}},
		{name: "take 1, 2", game: Amounts(1, 2), content: game.Remoteness, want: []int64{0, 1, 1, 2, 3, 3, 4}},
	} {
		player := NewPlayer(c.game)
		var got []int64
		for heap := range int64(len(c.want)) {
			got = append(got, player.Entry(c.content, game.Position{heap}))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestSamplesHaveUsableShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		for _, s := range Samples(random) {
			if err := game.ValidateShape(s.Shape, s.Heaps); err != nil || s.Shaped().Shape == nil {
				t.Fatalf("%s has no usable shape (%v)", s.Name, err)
			}
		}
	}
}

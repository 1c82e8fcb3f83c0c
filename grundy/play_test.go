package grundy_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// optionKey writes parts as Options gives them.
func optionKey(parts []grundy.Part) string {
	var shown []grundy.Position
	for _, part := range parts {
		shown = append(shown, part.Shown())
	}
	slices.SortFunc(shown, func(a, b grundy.Position) int { return slices.Compare(b, a) })
	return grundy.SumText(shown)
}

func TestOptionsAndPlayAgreeWithTheMoves(t *testing.T) {
	eachRule(t, 4, func(t *testing.T, _ family, text string, random *rand.Rand) {
		g := game(t, text, rules.Settings{})
		heaps := make([]int64, g.Heaps())
		for c := range heaps {
			heaps[c] = random.Int64N(int64(30 / len(heaps)))
		}
		part := grundy.Part{Game: g, Position: g.Position(heaps...)}
		want := map[string]bool{}
		plain := grundy.Part{Game: game(t, text, rules.Settings{Reference: true}), Position: part.Position}
		new(naive).moves(t, []grundy.Part{plain}, func(_ int, _ []grundy.Position, after []grundy.Part) {
			want[optionKey(after)] = true
		})

		solver := grundy.NewSolver(grundy.Options{})
		options, isAll, err := solver.Options(t.Context(), part, 10000)
		if err != nil || !isAll {
			t.Fatalf("%v: all is %v, error %v", part.Position, isAll, err)
		}
		got := map[string]bool{}
		for _, option := range options {
			left := must(solver.Play(t.Context(), part, option))(t)
			if optionKey(left) != grundy.SumText(option) {
				t.Errorf("the move from %v to %v leaves %s", part.Position, option, optionKey(left))
			}
			got[grundy.SumText(option)] = true
		}
		if !maps.Equal(got, want) {
			t.Errorf("from %v: got %v, want %v", part.Position, got, want)
		}

		for range 20 {
			near := part
			near.Position = slices.Clone(part.Position)
			near.Position[random.IntN(len(heaps))] = random.Int64N(30)
			if g.Unordered {
				slices.Sort(near.Position[:len(heaps)])
			}
			_, err := solver.Play(t.Context(), part, []grundy.Position{near.Shown()})
			if isMove := want[near.Shown().String()]; isMove != (err == nil) || !isMove && !errors.Is(err, grundy.ErrNoMove) {
				t.Errorf("from %v to %v: a move is %v, error %v", part.Position, near.Shown(), isMove, err)
			}
		}
	})
}

func TestPlayFindsOneOfVeryManyOptions(t *testing.T) {
	const far = 1_000_000_000_000_000_000
	part := grundy.Part{Game: load(t, "wythoff"), Position: grundy.Position{far, far + 5}}
	solver := grundy.NewSolver(grundy.Options{})
	options, isAll, err := solver.Options(t.Context(), part, 50)
	if err != nil || isAll || len(options) == 0 || len(options) > 50 {
		t.Errorf("%d options, all is %v, error %v", len(options), isAll, err)
	}
	left := must(solver.Play(t.Context(), part, []grundy.Position{{8, 13}}))(t)
	if got := fmt.Sprint(left[0].Position); got != "(8, 13)" {
		t.Errorf("the move leaves %s", got)
	}
	if _, err := solver.Play(t.Context(), part, []grundy.Position{{8, 14}}); !errors.Is(err, grundy.ErrNoMove) {
		t.Errorf("a move off the diagonal gives %v", err)
	}
}
